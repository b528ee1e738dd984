import { valueTypeNamed } from "../grammar/grammar.js";
import { branchRead, holdsDrawing, textIn } from "../package/alternatives.js";
import type { XmlDocument, XmlElement } from "../package/nodes.js";
import { isRelationshipAttribute } from "../view/references.js";
import { contentKinds, isChange, kindOfElement, type RevisionKind } from "../view/revision.js";
import { checkGrammar } from "./conformance.js";
import type { Flaw } from "./defects.js";
import { Flaws, placeWhere, type Report } from "./flaws.js";
import type { Identifier } from "./identifiers.js";
import { checkStructure, structural } from "./structure.js";

export interface RevisionMarkup {
  readonly kind: RevisionKind;
  readonly author: string;
}

/** What one pass over a part finds: its own flaws, and what the rules that span parts need to know. */
export interface MarkupFacts {
  readonly flaws: Flaw[];
  readonly revisions: RevisionMarkup[];
  readonly relationshipIds: Set<string>;
  /** The ids of revisions and bookmarks, which share one space (§17.13.5). */
  readonly annotationIds: { readonly id: string; readonly isBookmark: boolean }[];
  /** The ids that each kind of note or comment element carries, by element name. */
  readonly ids: Map<string, Set<string>>;
  readonly commentParagraphs: Map<string, string>;
  /** The relationships that markup uses for a certain type of part, as `rId7 header`. */
  readonly typedUses: Set<string>;
  /** The text of the branches around text that Word does not read, where it is not that of the branch that Word reads. */
  readonly unreadText: string[];
  /** Inserted text, as it was written, that loses a space at its edge. */
  readonly trimmedInsertions: string[];
  identifiers: readonly Identifier[];
}

interface Position {
  readonly holder: string;
  /** The revision wrappers around, up to the nearest text box. */
  readonly wrappers: readonly string[];
  readonly deleted: boolean;
  /** Inside a snapshot or an `mc:Fallback`, where ids are repeated by design. */
  readonly echo: boolean;
  readonly snapshot: boolean;
}

const wrapperNames = new Set<string>(contentKinds.map((kind) => `w:${kind}`));
const collected =
  /^w:((foot|end)note(Reference)?|comment(Reference)?|(bookmark|commentRange|perm|\w+Range)(Start|End))$/;
const typeWanted: Readonly<Record<string, string>> = {
  "w:headerReference": "header",
  "w:footerReference": "footer",
  "w:hyperlink": "hyperlink",
  "a:blip": "image",
};

export function scanMarkup({ root, undeclaredPrefixes, trimmed }: XmlDocument): MarkupFacts {
  const flaws = new Flaws();
  const facts: MarkupFacts = {
    flaws: flaws.found,
    typedUses: new Set(),
    unreadText: [],
    trimmedInsertions: [],
    identifiers: [],
    revisions: [],
    relationshipIds: new Set(),
    annotationIds: [],
    ids: new Map(),
    commentParagraphs: new Map(),
  };
  const { report, trail } = flaws;
  /** Counts all else that is noted, so that a block with nothing to note need not be visited again. */
  let noted = 0;
  const isWord = root.name.startsWith("w:");
  let openFields = 0;
  let comments = 0;

  const visit = (element: XmlElement, parent: XmlElement, at: Position): void => {
    const { name, attributes, memo } = element;
    if (memo?.isPlain && comments === 0) return;
    const notedBefore = noted + flaws.count;
    trail.push(element);
    for (const attribute in attributes) {
      if (!attributes[attribute] || !isRelationshipAttribute(attribute)) continue;
      facts.relationshipIds.add(attributes[attribute]);
      if (typeWanted[name]) facts.typedUses.add(`${attributes[attribute]} ${typeWanted[name]}`);
      noted++;
    }
    if (name === "mc:AlternateContent" && !holdsDrawing(element)) {
      const read = branchRead(element);
      for (const text of element.children.map(textIn))
        if (text && text !== (read && textIn(read))) facts.unreadText.push(text);
      noted++;
    }
    if (name === "w:t" && element.untrimmed && at.wrappers.length > 0 && !at.deleted) {
      facts.trimmedInsertions.push(element.untrimmed);
      noted++;
    }
    if (name === "w:comment") comments++;
    if (comments && attributes["w14:paraId"])
      facts.commentParagraphs.set(attributes["w14:paraId"], `comment ${comments}`);

    const id = attributes["w:id"];
    const kind = kindOfElement.get(name);
    if (id !== undefined || kind || name === "w:fldChar" || comments) noted++;
    if (
      id !== undefined &&
      collected.test(name) &&
      root.name !== "w:settings" &&
      (attributes["w:type"] ?? "normal") === "normal"
    ) {
      facts.ids.set(name, (facts.ids.get(name) ?? new Set<string>()).add(id));
    }
    if (id !== undefined && !at.echo && (kind ? !name.endsWith("End") : name === "w:bookmarkStart"))
      facts.annotationIds.push({ id, isBookmark: !kind });
    if (kind && !at.snapshot) {
      facts.revisions.push({ kind, author: attributes["w:author"] ?? "" });
      checkRevision(element, kind, parent, at, report);
    }
    if (name === "w:fldChar") {
      const type = attributes["w:fldCharType"];
      if (type !== "begin" && openFields === 0)
        report("unbalanced-field", name, `a field has its ${type} but no begin`);
      openFields = Math.max(0, openFields + Number(type === "begin") - Number(type === "end"));
    }
    checkPlacement(element, at, report);
    if (isWord) checkStructure(element, parent, at.holder, report);

    const within = element.children.length > 0 ? enter(name, kind, at) : at;
    for (const child of element.children) visit(child, element, within);
    trail.pop();
    if (memo) memo.isPlain = noted + flaws.count === notedBefore;
  };
  visit(root, root, { holder: root.name, wrappers: [], deleted: false, echo: false, snapshot: false });
  facts.identifiers = checkGrammar(root, flaws);

  if (openFields > 0) report("unbalanced-field", "w:fldChar", "a field begins and never ends");
  for (const prefix of undeclaredPrefixes) {
    report(
      "ignorable-prefix-undeclared",
      prefix,
      `markup compatibility names the prefix ${prefix}, which is not declared`,
    );
  }
  for (const name of trimmed)
    report("unpreserved-space", "xml:space", `${name} has spaces at its edge but no xml:space="preserve"`, "");
  checkRanges(root, facts.ids, flaws);
  return facts;
}

function enter(name: string, kind: RevisionKind | undefined, at: Position): Position {
  if (name === "w:txbxContent") return { ...at, holder: name, wrappers: [] };
  if (structural.has(name)) return { ...at, holder: name };
  if (wrapperNames.has(name))
    return { ...at, wrappers: [...at.wrappers, name], deleted: at.deleted || name === "w:del" };
  if (kind && isChange(kind)) return { ...at, echo: true, snapshot: true };
  return name === "mc:Fallback" ? { ...at, echo: true } : at;
}

function checkRevision(
  { name, attributes }: XmlElement,
  kind: RevisionKind,
  parent: XmlElement,
  at: Position,
  report: Report,
): void {
  const { "w:id": id = "", "w:author": author, "w:date": date } = attributes;
  // The halves of a revision that was split have one author and date.
  const stamp = `${author} ${date}`;
  if (!/^\s*[+-]?\d+\s*$/.test(id)) report("revision-id", name, `${name} has no whole number as its w:id`, stamp);
  if (author === undefined && kind !== "tblGridChange" && !name.endsWith("End")) {
    report("revision-without-author", name, `${name} has no w:author`, stamp);
  }
  if (date !== undefined && !valueTypeNamed("dateTime").allows(date))
    report("revision-date", date, `${name} has the date "${date}"`, stamp);
  if (!wrapperNames.has(name) || parent.name.endsWith("Pr")) return;
  if (at.holder === "w:r") report("revision-inside-run", name, `${name} lies inside a run or its drawing`, stamp);
  // An inserted equation holds runs that are marked as inserted again.
  if (at.wrappers.includes(name) && parent.name !== "m:r")
    report("same-type-nesting", name, `${name} lies inside another ${name}`, stamp);
}

function checkPlacement({ name, text }: XmlElement, { wrappers, deleted }: Position, report: Report): void {
  if ((name === "w:delText" || name === "w:delInstrText") && !deleted) {
    report("deleted-text-outside-deletion", name, `${name} lies outside any w:del`, Math.max(1, text.length));
  } else if (wrappers.length === 0) return;
  if ((name === "w:t" || name === "w:instrText") && wrappers.includes("w:del")) {
    report("live-text-in-deletion", name, `${name} lies inside a w:del`, Math.max(1, text.length));
  } else if (name === "w:hyperlink")
    report("hyperlink-inside-revision", name, `${name} lies inside ${wrappers.at(-1)}`);
}

function checkRanges(root: XmlElement, ids: MarkupFacts["ids"], flaws: Flaws): void {
  for (const [name, own] of ids) {
    const [, family, end] = /^(.*)(Start|End)$/.exec(name) ?? [];
    if (!family) continue;
    const other = `${family}${end === "Start" ? "End" : "Start"}`;
    const unpaired = [...own].filter((id) => !ids.get(other)?.has(id));
    const [id] = unpaired;
    if (id === undefined) continue;
    const place = (): string[] => placeWhere(root, (each) => each.name === name && each.attributes["w:id"] === id);
    flaws.found.push({
      rule: "unpaired-range",
      subject: name,
      message: `${name} ${id} has no ${other}`,
      extent: unpaired.length,
      place,
    });
  }
}
