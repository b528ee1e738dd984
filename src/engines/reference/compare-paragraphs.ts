// Paragraphs are taken apart into words, marks and what lies between, and put together again with the changes marked.
import { diffArrays } from "diff";
import type { Node } from "../ooxml/node.js";
import { ensure } from "../ooxml/properties.js";
import { contentOf, setText, textOf } from "../ooxml/runs.js";
import { inlineContainers, markers, wordNames } from "../ooxml/vocabulary.js";
import { writeNode } from "../ooxml/xml.js";
import type { Editor } from "./editor.js";
import { outsideSnapshot, reformat, replaceAll } from "./reformat.js";
import { Unsupported } from "./refusal.js";

interface Atom {
  readonly key: string;
  readonly role: "run" | "mark" | "open" | "close" | "other";
  /** A run of one word or one child, a paragraph with its properties alone, an empty container, or anything else. */
  readonly node: Node;
}

const bound = wordNames(`fldChar instrText fldSimple hyperlink sdt smartTag customXml dir bdo sectPr drawing pict object
  ruby footnoteReference endnoteReference commentReference footnoteRef endnoteRef annotationRef`);

/** Whether it can come or go without anything elsewhere having to. */
export function isPlain(node: Node): boolean {
  return [node, ...node.descendants()].every(
    ({ name }) => !bound.has(name) && !markers.has(name) && name !== "x:AlternateContent" && !name.startsWith("m:"),
  );
}

export function copyFormat(properties: Node, wanted: Node, editor: Editor): void {
  const referencesOf = ({ elements }: Node): string =>
    elements
      .flatMap((each) => (outsideSnapshot.has(each.name) && /Reference$/.test(each.name) ? writeNode(each) : []))
      .join();
  if (referencesOf(properties) !== referencesOf(wanted))
    throw new Unsupported("a section has other headers or footers");
  reformat(properties, editor, (own) => replaceAll(own, wanted));
  if (properties.elements.length === 0 && /^w:(r|p|tr|tc)Pr$/.test(properties.name)) properties.remove();
}

function inlineAtoms(node: Node): Atom[] {
  if (node.name === "w:pPr" || node.name === "w:proofErr") return [];
  if (inlineContainers.has(node.name)) {
    const empty = node.shallowCopy();
    const key = writeNode(empty);
    return [
      { key, role: "open", node: empty },
      ...node.elements.flatMap(inlineAtoms),
      { key: `/${key}`, role: "close", node: empty },
    ];
  }
  if (node.name !== "w:r") return [{ key: writeNode(node), role: "other", node }];
  const properties = node.child("w:rPr");
  const atomOf = (key: string, child: Node): Atom => ({
    key,
    role: "run",
    node: node.shallowCopy().append(...(properties ? [properties.copy()] : []), child),
  });
  return contentOf(node).flatMap((child) =>
    child.name === "w:t"
      ? (textOf(child).match(/\s+|\S+/g) ?? []).map((word) => atomOf(`"${word}`, setText(child.shallowCopy(), word)))
      : atomOf(writeNode(child), child),
  );
}

function atomsOf(paragraph: Node): Atom[] {
  const properties = paragraph.child("w:pPr");
  const node = paragraph.shallowCopy().append(...(properties ? [properties.copy()] : []));
  return [
    ...paragraph.elements.flatMap(inlineAtoms),
    { key: properties?.child("w:sectPr") ? "§" : "¶", role: "mark", node },
  ];
}

/** Each atom of either side, with its counterpart if it has one. Where both sides have any, the last marks are a pair. */
function aligned(old: Atom[], wanted: Atom[]): [Atom | undefined, Atom | undefined][] {
  const ends: [Atom | undefined, Atom | undefined][] = old.length && wanted.length ? [[old.pop(), wanted.pop()]] : [];
  const keysOf = (atoms: Atom[]): string[] => atoms.map(({ key }) => key);
  const pairs = diffArrays(keysOf(old), keysOf(wanted)).flatMap(({ added, removed, value }) =>
    value.map((): (typeof ends)[number] => [added ? undefined : old.shift(), removed ? undefined : wanted.shift()]),
  );
  return [...pairs, ...ends];
}

/** The paragraphs that take the place of `old`. */
export function compareParagraphs(old: readonly Node[], wanted: readonly Node[], editor: Editor): Node[] {
  const paragraphs: Node[] = [];
  const open: Node[] = [];
  let content: Node[] = [];
  const changes: (() => void)[] = [];
  for (const [ours, theirs] of aligned(old.flatMap(atomsOf), wanted.flatMap(atomsOf))) {
    const { role, node, key } = (ours ?? theirs) as Atom;
    const isTrackable = (role === "run" || (role === "mark" && open.length === 0)) && isPlain(node);
    if (key !== (theirs ?? ours)?.key || (!(ours && theirs) && !isTrackable))
      throw new Unsupported("more than text or a paragraph mark came or went");
    if (role === "mark") {
      paragraphs.push(node.append(...content));
      content = [];
      changeMark(ours?.node, theirs?.node, editor);
    } else if (role === "close") open.pop();
    else {
      if (!open.at(-1)?.append(node)) content.push(node);
      if (role === "open") open.push(node);
      if (role === "run") changes.push(() => changeRun(ours?.node, theirs?.node, editor));
    }
  }
  // A run is enclosed where it stands, so it must stand somewhere first.
  for (const change of changes) change();
  return paragraphs;
}

function changeRun(old: Node | undefined, wanted: Node | undefined, editor: Editor): void {
  if (old && wanted) copyFormat(ensure(old, "rPr"), ensure(wanted, "rPr"), editor);
  else if (old) editor.strikeRun(old);
  else if (wanted) editor.enclose(wanted, "ins");
}

function changeMark(old: Node | undefined, wanted: Node | undefined, editor: Editor): void {
  if (old && wanted) {
    const [ours, theirs] = [ensure(old, "pPr"), ensure(wanted, "pPr")];
    if (ours.child("w:sectPr")) copyFormat(ensure(ours, "sectPr"), ensure(theirs, "sectPr"), editor);
    copyFormat(ensure(ours, "rPr"), ensure(theirs, "rPr"), editor);
    copyFormat(ours, theirs, editor);
  } else if (old) editor.strikeBlock(old);
  else if (wanted) {
    // The original may have a paragraph of the same id.
    wanted.attributes = {};
    editor.announce(wanted);
  }
}
