import { Trace } from "../boundaries/trace.js";
import type { Memo, XmlElement } from "../package/nodes.js";
import { childNamed } from "../package/xml.js";
import { type Canonical, type Lifted, liveNames, mergeAttributes, slotOfElement } from "./canonical.js";
import { element, noAttributes, noElements } from "./element.js";
import { markInsertedFields } from "./inserted-fields.js";
import type { Lookup } from "./references.js";
import { combined, contentKinds, isDeletion, kindOfElement, noRevisions, type Revision } from "./revision.js";
import { closing, format, noFormat, type Slot, type Token, token } from "./token.js";

interface Surroundings {
  readonly level: "block" | "inline";
  /** The revisions of the wrappers around, up to the nearest text box. */
  readonly revisions: readonly Revision[];
  readonly deleted: boolean;
}

interface Tokenized {
  readonly part: string;
  readonly lookups: readonly Lookup[];
  readonly tokens: readonly Token[];
  readonly trace: Trace;
}

/** What an element's own properties come to, and its other children. */
interface Split extends Pick<Token, "format" | "revisions"> {
  readonly attributes: Lifted["attributes"];
  readonly content: readonly XmlElement[];
}

const wrappers = new Set<string>(contentKinds.map((kind) => `w:${kind}`));
const texts = new Set(["w:t", "w:instrText", "w:delText", "w:delInstrText", "m:t"]);
const marker = /^w:(bookmark|commentRange|perm|move\w+Range|customXml\w+Range)(?:Start|End)$/;
const referrers = new Map([
  ["w:footnoteReference", "footnote"],
  ["w:endnoteReference", "endnote"],
  ["w:commentReference", "comment"],
]);
const misplaced = element("misplaced");
const runStart = element("w:r");

/** Flattens the XML of a part into tokens. Whatever it does not know, it keeps. */
export class Tokenizer {
  private tokens: Token[] = [];
  private readonly rangeStarts = new Map<string, Revision>();
  private rangeEnds = 0;

  /** `part` tells apart the parts of a package, which must not share revisions. */
  constructor(
    readonly canonical: Canonical,
    private readonly part: string,
    private readonly joining: string | undefined,
    private trace: Trace,
  ) {}

  story(root: XmlElement, ...omittedAttributes: string[]): Token[] {
    this.tokens = [];
    this.container(root, { level: "block", revisions: noRevisions, deleted: false }, omittedAttributes);
    return this.tokens;
  }

  private any(source: XmlElement, around: Surroundings): void {
    const isFree = around.level === "block" && !around.deleted && around.revisions.length === 0;
    if (source.memo?.of === "block" && isFree) this.block(source, source.memo, around);
    else this.byName(source, around);
  }

  private block(source: XmlElement, memo: Memo, around: Surroundings): void {
    const { canonical, part } = this;
    let known = memo.tokenized as Tokenized | undefined;
    if (known?.part === part && canonical.answersAlike(known.lookups))
      for (const each of known.tokens) this.tokens.push(each);
    else {
      const [outer, start, ranges] = [this.trace, this.tokens.length, this.rangeEnds];
      const asked = canonical.lookups.length;
      this.trace = new Trace();
      this.byName(source, around);
      known = { part, lookups: canonical.lookups.slice(asked), tokens: this.tokens.slice(start), trace: this.trace };
      this.trace = outer;
      // The two ends of a range share their revision, and may lie in different blocks.
      if (this.rangeEnds === ranges) memo.tokenized = known;
    }
    this.trace.add(known.trace);
  }

  private byName(source: XmlElement, around: Surroundings): void {
    const { name } = source;
    if (name === "w:r" || name === "m:r") {
      if (around.level === "inline") this.run(source, around);
      else this.inside(token("open", "block", misplaced), () => this.run(source, around));
    } else if (name === "w:p") {
      if (around.level === "block") this.paragraph(source, around);
      else
        this.inside(token("open", "inline", misplaced, noFormat, around.revisions), () =>
          this.paragraph(source, around),
        );
    } else if (wrappers.has(name)) this.wrapper(source, around);
    else if (name === "w:sectPr") this.finalSection(source);
    else if (marker.test(name)) this.marker(source, around);
    else this.container(source, around);
  }

  private inside(open: Token, fill: () => void): void {
    this.tokens.push(open);
    fill();
    this.tokens.push(closing(open));
  }

  private split(source: XmlElement, omitted: string[] = []): Split {
    const attributes = this.canonical.attributes(source, ...omitted);
    const { children } = source;
    const content = children.some(slotOf) ? children.filter((child) => !slotOf(child)) : children;
    const [first] = children;
    const slot = first && content.length === children.length - 1 ? slotOf(first) : undefined;
    const shared = content === children ? noFormat : first && slot && this.canonical.sharedFormat(first, slot);
    if (shared) return { format: shared, revisions: noRevisions, attributes, content };

    const lifted: Lifted = { slots: {}, revisions: [], attributes };
    for (const child of children) {
      const own = slotOf(child);
      if (own) this.canonical.lift(child, own, lifted, source.name);
    }
    return { format: format(lifted.slots), revisions: lifted.revisions, attributes: lifted.attributes, content };
  }

  private paragraph(source: XmlElement, { deleted }: Surroundings): void {
    const lifted = this.split(source);
    const within: Surroundings = { level: "inline", revisions: noRevisions, deleted };
    const first = this.tokens.length;
    for (const child of lifted.content) this.any(child, within);
    if (lifted.content.some(({ name }) => name !== "w:r")) markInsertedFields(this.tokens, first);
    const mark = element("w:p", lifted.attributes, noElements, source.text);
    this.tokens.push(token("mark", "block", mark, lifted.format, combined(noRevisions, lifted.revisions)));
  }

  private finalSection(source: XmlElement): void {
    const lifted: Lifted = { slots: {}, revisions: [], attributes: noAttributes };
    this.canonical.lift(source, "sectPr", lifted, "");
    this.tokens.push(
      token("object", "block", element("w:sectPr", lifted.attributes), format(lifted.slots), lifted.revisions),
    );
  }

  private container(
    source: XmlElement,
    around: Surroundings,
    omitted: string[] = [],
    level: Token["level"] = around.level,
  ): void {
    const control = source.name === "m:ctrlPr" ? this.unwrapped(source, "control") : undefined;
    const lifted = this.split(control?.bare ?? source, omitted);
    const revisions = combined(around.revisions, [...lifted.revisions, ...(control?.revisions ?? [])]);
    const open = token(
      "open",
      level,
      element(source.name, lifted.attributes, noElements, source.text),
      lifted.format,
      revisions,
    );
    this.inside(open, () => {
      for (const child of lifted.content) this.any(child, around);
    });
  }

  private wrapper(source: XmlElement, around: Surroundings): void {
    const own = this.revisionOf(source);
    const deleted = around.deleted || isDeletion(own);
    const visit = (revisions: readonly Revision[]): void => {
      for (const child of source.children) this.any(child, { level: around.level, revisions, deleted });
    };
    const holdsBlocks = around.level === "block" && source.children.some(({ name }) => !marker.test(name));
    if (holdsBlocks) this.inside(token("open", "block", element("wrapper"), noFormat, [own]), () => visit(noRevisions));
    else visit(combined(around.revisions, [own]));
  }

  private revisionOf(source: XmlElement, of?: "control"): Revision {
    return this.canonical.revision(source, kindOfElement.get(source.name) ?? "ins", of);
  }

  /** In equations the revision wrappers lie inside what they mark. */
  private unwrapped(source: XmlElement, of?: "control"): { bare: XmlElement; revisions: Revision[] } {
    const revisions: Revision[] = [];
    const open = (child: XmlElement): XmlElement[] => {
      if (!wrappers.has(child.name)) return [child];
      revisions.push(this.revisionOf(child, of));
      return child.children.flatMap(open);
    };
    return { bare: { ...source, children: source.children.flatMap(open) }, revisions };
  }

  private marker(source: XmlElement, around: Surroundings): void {
    const family = marker.exec(source.name)?.[1];
    const link = `${family === "commentRange" ? "comment" : family} ${source.attributes["w:id"]}`;
    let { revisions } = around;
    let attributes = this.canonical.attributes(source, "w:id", "w:displacedByCustomXml");
    if (kindOfElement.has(source.name)) {
      const own = (source.name.endsWith("End") && this.rangeStarts.get(link)) || this.revisionOf(source);
      this.rangeStarts.set(link, own);
      this.rangeEnds++;
      revisions = combined(revisions, [own]);
      attributes = noAttributes;
    }
    this.tokens.push(token("marker", around.level, element(source.name, attributes), noFormat, revisions, "", link));
  }

  private run(source: XmlElement, around: Surroundings): void {
    const math = source.name === "m:r" ? this.unwrapped(source) : undefined;
    const lifted = this.split(math?.bare ?? source);
    const { content, format: runFormat } = lifted;
    const revisions = combined(combined(around.revisions, math?.revisions ?? noRevisions), lifted.revisions);
    const deleted = around.deleted || revisions.some(isDeletion);
    if (this.joining) this.trace.note(this.joining, String(content.at(-1)?.text.length));
    else this.tokens.push(token("object", "run", runStart));

    for (const child of content) {
      const ownAnd = (...omitted: string[]): Readonly<Record<string, string>> =>
        mergeAttributes(this.canonical.attributes(child, ...omitted), source.name, lifted.attributes);
      const referred = referrers.get(child.name);
      if (texts.has(child.name) && child.children.length === 0) {
        const name = deleted ? (liveNames[child.name] ?? child.name) : child.name;
        if (child.text)
          this.tokens.push(token("text", "run", element(name, ownAnd()), runFormat, revisions, child.text));
      } else if (referred) {
        const link = `${referred} ${child.attributes["w:id"]}`;
        this.tokens.push(token("object", "run", element(child.name, ownAnd("w:id")), runFormat, revisions, "", link));
      } else if (wrappers.has(child.name) || holdsStory(child)) {
        const within: Surroundings = { level: "block", revisions: noRevisions, deleted };
        const isWrapper = wrappers.has(child.name);
        this.inside(
          token("open", "run", isWrapper ? misplaced : element(child.name, ownAnd()), runFormat, revisions),
          () => {
            for (const inner of isWrapper ? [child] : child.children) this.any(inner, within);
          },
        );
      } else {
        const records: Revision[] = [];
        const { name, children, text } = this.canonical.element(
          child,
          childNamed(child, "w:numberingChange") && records,
          deleted,
        );
        this.tokens.push(
          token("object", "run", element(name, ownAnd(), children, text), runFormat, combined(revisions, records)),
        );
      }
    }
  }
}

function slotOf({ name }: XmlElement): Slot | undefined {
  return name === "w:sectPr" ? undefined : slotOfElement.get(name);
}

function holdsStory({ name, children }: XmlElement): boolean {
  return name === "w:txbxContent" || name === "w:ruby" || children.some(holdsStory);
}
