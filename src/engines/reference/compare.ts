// The redline of two documents. It marks text, paragraphs, rows and formats, and declines any other difference.
import { diffArrays } from "diff";
import type { CompareRequest } from "../../base/protocol/requests.js";
import type { Archive } from "../ooxml/archive.js";
import type { Node } from "../ooxml/node.js";
import { ensure } from "../ooxml/properties.js";
import { storyTypes, wordNames } from "../ooxml/vocabulary.js";
import { writeNode } from "../ooxml/xml.js";
import { compareParagraphs, copyFormat, isPlain } from "./compare-paragraphs.js";
import { Editor } from "./editor.js";
import { FreshNames } from "./fresh-names.js";
import { Unsupported } from "./refusal.js";
import { strikeAll } from "./strike.js";

const holders = wordNames(
  "document body hdr ftr footnotes footnote endnotes endnote sdt sdtContent customXml tbl tr tc",
);
const formats: Readonly<Record<string, string>> = { "w:tbl": "tblPr", "w:tr": "trPr", "w:tc": "tcPr" };
/** A request to compare names no date. */
const date = "2025-01-01T00:00:00Z";

export async function compareDocuments(original: Archive, revised: Archive, { author }: CompareRequest): Promise<void> {
  const main = await original.main();
  const stories = [main, ...(await original.related(main.name)).filter(({ type }) => storyTypes.has(type))];
  const texts = await Promise.all(stories.map(({ name }) => original.text(name)));
  const editor = new Editor({ mode: "tracked", author, date }, new FreshNames(texts));
  for (const name of new Set([...original.names(), ...revised.names()])) {
    if (original.hasSame(name, revised)) continue;
    if (!stories.some((each) => each.name === name) || !revised.entry(name))
      throw new Unsupported("the documents differ in a part that holds no text");
    if (original.mayHaveRevisions(name) || revised.mayHaveRevisions(name))
      throw new Unsupported("a document has pending revisions");
    compareNodes(await original.edit(name), await revised.edit(name), editor);
  }
}

function compareNodes(old: Node, wanted: Node | undefined, editor: Editor): void {
  if (wanted && writeNode(old) === writeNode(wanted)) return;
  const isSameThing = old.name === wanted?.name && old.get("id") === wanted.get("id");
  if (isSameThing && old.name === "w:sectPr") copyFormat(old, wanted, editor);
  else if (isSameThing && holders.has(old.name)) compareChildren(old, wanted, editor);
  else throw new Unsupported("the documents differ in more than text, paragraphs, rows and formats");
}

function compareChildren(old: Node, wanted: Node, editor: Editor): void {
  const format = formats[old.name];
  const [ours, theirs] = [old, wanted].map((node) => groupsOf(node, `w:${format}`)) as [Node[][], Node[][]];
  if (ours.length !== theirs.length) throw new Unsupported("the documents have other blocks");
  for (const [index, group] of ours.entries()) {
    const [first, others] = [group[0] as Node, theirs[index] as Node[]];
    if (first.name === "w:p" && others[0]?.name === "w:p") compareStretch(group, others, editor);
    else if (first.name === "w:tr" && others[0]?.name === "w:tr") compareRows(group, others, editor);
    else compareNodes(first, others[0], editor);
  }
  if (format) copyFormat(ensure(old, format), ensure(wanted, format), editor);
}

/** Paragraphs that follow one another are one group, and so are rows. Any other child is a group alone. */
function groupsOf(holder: Node, leftOut: string): Node[][] {
  const groups: Node[][] = [];
  for (const child of holder.elements.filter(({ name }) => name !== leftOut)) {
    const last = groups.at(-1);
    if (last?.[0]?.name === child.name && (child.name === "w:p" || child.name === "w:tr")) last.push(child);
    else groups.push([child]);
  }
  return groups;
}

interface Hunk {
  readonly old: Node[];
  readonly wanted: Node[];
  /** The unchanged block that follows. The last hunk has none. */
  next?: Node | undefined;
}

function hunksOf(old: readonly Node[], wanted: readonly Node[]): Hunk[] {
  const hunks: Hunk[] = [{ old: [], wanted: [] }];
  const [ours, theirs] = [[...old], [...wanted]];
  for (const { added, removed, count } of diffArrays(old.map(writeNode), wanted.map(writeNode))) {
    const hunk = hunks.at(-1) as Hunk;
    const [from, to] = [ours.splice(0, added ? 0 : count), theirs.splice(0, removed ? 0 : count)];
    if (added || removed) {
      hunk.old.push(...from);
      hunk.wanted.push(...to);
    } else {
      hunk.next = from[0];
      hunks.push({ old: [], wanted: [] });
    }
  }
  return hunks;
}

/** The last mark of a stretch can neither come nor go, so the two last paragraphs are always set against each other. */
function compareStretch(old: Node[], wanted: Node[], editor: Editor): void {
  const [last, lastWanted] = [old.pop() as Node, wanted.pop() as Node];
  for (const hunk of hunksOf(old, wanted)) {
    if (!hunk.next) {
      if (hunk.old.length + hunk.wanted.length === 0 && writeNode(last) === writeNode(lastWanted)) continue;
      hunk.old.push(last);
      hunk.wanted.push(lastWanted);
    }
    (hunk.old[0] ?? hunk.next)?.before(...compareParagraphs(hunk.old, hunk.wanted, editor));
    for (const paragraph of hunk.old) paragraph.remove();
  }
}

function compareRows(old: readonly Node[], wanted: readonly Node[], editor: Editor): void {
  for (const hunk of hunksOf(old, wanted)) {
    if (hunk.old.length === hunk.wanted.length) {
      for (const [index, row] of hunk.old.entries()) compareNodes(row, hunk.wanted[index], editor);
      continue;
    }
    if (![...hunk.old, ...hunk.wanted].every(isPlain)) throw new Unsupported("a row with more than text came or went");
    for (const row of hunk.old) strikeAll(row, editor);
    const rows = hunk.wanted.map((row) => announced(row.copy(), editor));
    if (hunk.next) hunk.next.before(...rows);
    else old.at(-1)?.after(...rows);
  }
}

function announced(row: Node, editor: Editor): Node {
  for (const node of [row, ...row.descendants()]) {
    if (node.name === "w:r") editor.enclose(node, "ins");
    if (node.name !== "w:p" && node.name !== "w:tr") continue;
    // The original may have a paragraph of the same id.
    node.attributes = {};
    editor.announce(node);
  }
  return row;
}
