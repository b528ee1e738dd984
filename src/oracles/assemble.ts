import type { MarkupRules } from "./boundaries/markup-rules.js";
import { Trace } from "./boundaries/trace.js";
import type { Content } from "./content.js";
import type { XmlElement } from "./package/nodes.js";
import { type Package, type PackagePart, type Relationship, requireXml } from "./package/package.js";
import { Canonical } from "./view/canonical.js";
import { compareText, element } from "./view/element.js";
import { memoized } from "./view/memoized.js";
import { listNames, type References, shortHash, styleNames, uniqueNames } from "./view/references.js";
import { storiesOf } from "./view/stories.js";
import { joinedKey, token } from "./view/token.js";
import { Tokenizer } from "./view/tokenize.js";
import type { Part, Story, View } from "./view/view.js";

type Source = PackagePart<Content>;

/** Relationships that mean something only where markup names their id. */
const usedById = new Set(
  "image hyperlink header footer oleObject package chart chartEx diagramData diagramLayout diagramQuickStyle diagramColors control aFChunk video audio media hdphoto subDocument printerSettings txbx model3d webextension font frame".split(
    " ",
  ),
);
/** Handwriting is used by id as well, though its relationship has the type of stored data. */
const ink = "application/inkml+xml";
const mustBeXml = new Set(["header", "footer", "footnotes", "endnotes", "comments", "styles", "numbering", "settings"]);

const stylesIn = memoized((content: Content) => styleNames(content.root));
const listsIn = memoized((content: Content) => listNames(content.root));
const partHash = memoized((part: Part) =>
  shortHash(part.stories.map(({ tokens }) => joinedKey(tokens)).join("\u000f")),
);
const nothing: ReadonlyMap<string, string> = new Map();

/** Walks the relationships of a package, and names every part for its role or its content. */
export class Assembly {
  private readonly parts: Part[] = [];
  private readonly leftovers: string[] = [];
  private readonly reached = new Set<Source>();
  private readonly digests = new Map<Source, string>();

  private constructor(
    private readonly source: Package<Content>,
    private readonly rules: MarkupRules,
  ) {}

  static of(
    source: Package<Content>,
    rules: MarkupRules,
  ): Pick<View, "parts" | "leftovers"> & { live: ReadonlySet<Source> } {
    const assembly = new Assembly(source, rules);
    const { main, relationships, parts } = source;
    assembly.add(main, "body", main);
    assembly.follow(
      relationships.filter(({ part }) => part !== main),
      new Set(),
      "",
      main,
    );
    const live = new Set(assembly.reached);
    for (const part of parts) {
      if (!live.has(part) && !assembly.digests.has(part))
        assembly.leftovers.push(`part ${assembly.digest(part, false)}`);
    }
    return { parts: assembly.parts, leftovers: [...new Set(assembly.leftovers)].sort(), live };
  }

  /** `owner` is the main or glossary part whose styles and lists apply. */
  private add(part: Source, role: string, owner: Source): void {
    if (this.reached.has(part)) return;
    this.reached.add(part);
    const ignoring = this.rules.ignoringPart(part.content.root);
    if (ignoring) {
      const trace = new Trace();
      trace.note(ignoring, part.content.hash);
      this.parts.push({ name: part.name, role, contentType: "", stories: [], trace });
      for (const { type, part: own } of part.relationships) if (own && type === "customXmlProps") this.reached.add(own);
      return;
    }
    const used = part.content.facts?.relationshipIds;
    this.parts.push(this.viewOf(part, role, owner, true));
    this.follow(part.relationships, used, part === this.source.main ? "" : `${role} › `, owner);
  }

  private follow(
    relationships: readonly Relationship<Content>[],
    used: ReadonlySet<string> | undefined,
    path: string,
    owner: Source,
  ): void {
    const unique = uniqueNames();
    const implicit: Relationship<Content>[] = [];
    for (const relationship of relationships) {
      const { id, type, part } = relationship;
      if (part && mustBeXml.has(type)) requireXml(part.name, part.content);
      if (used?.has(id)) {
        if (part && isPageStory(type)) this.add(part, owner === this.source.main ? type : unique(path + type), owner);
      } else if (used && (!part || usedById.has(type) || part.contentType === ink))
        this.leftovers.push(`relationship to ${this.nameOf(relationship)}`);
      else implicit.push(relationship);
    }
    const rank = (each: Relationship<Content>): string =>
      implicit.some((other) => other !== each && other.type === each.type) ? this.nameOf(each) : each.type;
    for (const relationship of implicit.sort((a, b) => compareText(rank(a), rank(b)))) {
      const { type, part } = relationship;
      if (part) this.add(part, unique(path + type), type === "glossaryDocument" ? part : owner);
      else this.leftovers.push(`relationship to ${this.nameOf(relationship)}`);
    }
  }

  private nameOf({ type, target, external, part }: Relationship<Content>): string {
    if (external) return `${type} ${target}`;
    return part ? `${type} ${this.digest(part)}` : `${type} that is missing`;
  }

  /** A hash of a part's canonical content, with all that it leads to. */
  private digest(part: Source, remember = true): string {
    const known = this.digests.get(part);
    if (known) return known;
    this.digests.set(part, "a cycle");
    const own = part.content.root ? partHash(this.viewOf(part, "", this.source.main, false)) : part.content.hash;
    const targets = part.relationships.map((relationship) => this.nameOf(relationship)).sort();
    const digest = shortHash([part.contentType, own, ...targets].join("\n"));
    if (remember) this.digests.set(part, digest);
    else this.digests.delete(part);
    return digest;
  }

  private viewOf(part: Source, role: string, owner: Source, followsStories: boolean): Part {
    const { name, content, contentType = "" } = part;
    const related = (type: string): Content | undefined =>
      owner.relationships.find((each) => each.type === type)?.part?.content;
    const isWord = content.root?.name.startsWith("w:");
    const [styles, numbering] = isWord ? [related("styles"), related("numbering")] : [];

    const relationships = new Map<string, string>();
    const stories = new Map<string, string>();
    for (const relationship of part.relationships) {
      const { id, type, part: target } = relationship;
      if (!content.facts?.relationshipIds.has(id)) continue;
      if (followsStories && target && isPageStory(type)) stories.set(id, target.name);
      else relationships.set(id, this.nameOf(relationship));
    }
    const others = otherNames(content, related);

    const named = relationships.size + stories.size + others.size > 0;
    const names = named ? JSON.stringify([[...relationships], [...stories], [...others]]) : "";
    // XML holds no NUL, so only the entry's name could, and that comes last.
    const key = `${role}\0${contentType}\0${styles?.hash}\0${numbering?.hash}\0${names}\0${name}`;
    let view = content.views.get(key);
    if (!view) {
      const references: References = {
        relationships,
        stories,
        others,
        styles: styles ? stylesIn(styles) : nothing,
        lists: numbering ? listsIn(numbering) : nothing,
      };
      const trace = new Trace();
      trace.add(content.trace);
      const made: Story[] = content.root
        ? storiesOf(
            content.root,
            new Tokenizer(new Canonical(references), `${role}\0${name}`, this.rules.joining, trace),
            owner === this.source.main,
          )
        : [{ kind: "other", id: "", tokens: [token("object", "block", element("bytes", { hash: content.hash }))] }];
      view = { name, role, contentType, stories: this.withOptional(made, content.root, trace), trace, references };
      content.views.set(key, view);
    }
    return view;
  }

  /** A part is one story, or its root and then a story for each child. */
  private withOptional(stories: Story[], root: XmlElement | undefined, trace: Trace): Story[] {
    const elements = stories.length === 1 ? [root] : [undefined, ...(root?.children ?? [])];
    return stories.map((story, at) => {
      const boundary = elements[at] && this.rules.makingOptional(elements[at]);
      if (boundary) trace.note(boundary, story.id);
      return boundary ? { ...story, isOptional: true } : story;
    });
  }
}

function isPageStory(type: string): boolean {
  return type === "header" || type === "footer";
}

/** The settings name separator notes by id, and the parts that extend comments name them by paragraph id. */
function otherNames({ root }: Content, related: (type: string) => Content | undefined): ReadonlyMap<string, string> {
  if (root?.name === "w:settings") {
    const notes = ["footnotes", "endnotes"].flatMap((type) => related(type)?.root?.children ?? []);
    const separators = notes.filter(({ attributes }) => (attributes["w:type"] ?? "normal") !== "normal");
    return new Map(
      separators.map(({ name, attributes }) => [`${name} ${attributes["w:id"]}`, attributes["w:type"] ?? ""]),
    );
  }
  const extendsComments = root?.name === "w15:commentsEx" || root?.name === "w16cid:commentsIds";
  return (extendsComments && related("comments")?.facts?.commentParagraphs) || nothing;
}
