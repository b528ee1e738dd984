import { escaped, type Node } from "../../engines/ooxml/node.js";
import { textOf } from "../../engines/ooxml/runs.js";
import { revisions } from "../../engines/ooxml/vocabulary.js";
import { contentOf, isBlock, isRemovable, nearestBelow } from "./cuts.js";
import { DocumentReducer } from "./document-reducer.js";
import { localName } from "./editable-package.js";
import type { Search } from "./search.js";

/** Hierarchical delta debugging, from the parts of the package down to single characters. */
export async function shrinkDocument(search: Search): Promise<void> {
  const bench = new DocumentReducer(search);
  await jump(bench);
  await byLevels(bench, isBlock);
  await bench.removeMost(looseParts(bench));
  await unwrap(bench, isBlock);
  await byLevels(bench, isRemovable);
  await unwrap(bench, () => true);
  await cutText(bench);
  await cutSaveMarks(bench);
}

/** Most faults need only the paragraph that is edited, or the one that differs. */
async function jump(bench: DocumentReducer): Promise<void> {
  const { editable, anchors, references } = bench;
  const { own, following } = anchors.targets;
  const differing = differingBlocks(bench);
  const guesses = [[...own, ...following], ...(differing.length > 0 ? [[...own, ...following, ...differing]] : [])];
  const revised = editable.root.descendants().filter(({ name }) => revisions.has(name));
  if (own.length === 0 && revised.length > 0) guesses.push(revised);

  for (const guess of guesses) {
    const kept = references.supporting(guess);
    const others = nearestBelow(
      [editable.root],
      (node) => isBlock(node) && !kept.has(node) && !within(node, differing),
    );
    const spare = guess.includes(differing[0] as Node) ? others : [...others, ...differing.filter((n) => !kept.has(n))];
    if (spare.length > 0 && (await bench.tryCut(() => editable.remove(spare)))) return;
  }
}

function within(node: Node, holders: readonly Node[]): boolean {
  return node.ancestors().some((ancestor) => holders.includes(ancestor));
}

/** The block of the body that the violation names, and its neighbours, since an edit shifts the count. */
function differingBlocks({ editable, search }: DocumentReducer): Node[] {
  const [story, step = ""] = search.violation.path;
  const [, kind, number] = /^(paragraph|table) (\d+)$/.exec(step) ?? [];
  const main = search.read(search.best.source)?.view.parts[0]?.name;
  const part = editable.root.children.find(({ tag }) => tag === main);
  if (story !== "body" || !part || !kind) return [];
  const all = nearestBelow([part], ({ name }) => name === "w:p" || name === "w:tbl");
  const named = all.filter(({ name }) => name === (kind === "table" ? "w:tbl" : "w:p"))[Number(number) - 1];
  const index = named ? all.indexOf(named) : all.length - 1;
  return all.slice(Math.max(0, index - 1), index + 2);
}

async function byLevels(bench: DocumentReducer, isCut: (node: Node) => boolean): Promise<void> {
  const { editable, anchors, references } = bench;
  for (let level = nearestBelow([editable.root], isCut); level.length > 0; level = nearestBelow(level, isCut)) {
    const needed = references.supporting(anchors.targets.own);
    await bench.removeMost(level.filter((node) => !needed.has(node)));
    level = level.filter((node) => editable.holds(node));
  }
}

/** A part goes with the last relationship that leads to it. One that none leads to is removed by itself. */
function looseParts({ editable, anchors, references, search }: DocumentReducer): Node[] {
  const main = search.read(search.best.source)?.view.parts[0]?.name;
  const parts = editable.root.children;
  const needed = references.supporting([...anchors.targets.own, ...parts.filter(({ tag }) => tag === main)]);
  const external = nearestBelow(parts, (node) => localName(node) === "Relationship").filter(
    ({ attributes }) => attributes.TargetMode === "External",
  );
  const others = parts.filter(({ tag }) => !/(^|\/)_rels\/|^\[content_types]/i.test(tag));
  return [...others, ...external].filter((node) => !needed.has(node));
}

async function unwrap(bench: DocumentReducer, isWanted: (node: Node) => boolean): Promise<void> {
  const { editable } = bench;
  const wrappers = editable.root.descendants().filter((node) => contentOf(node) && isWanted(node));
  await bench.cutMost(wrappers, (some) => {
    for (const node of some) if (editable.holds(node)) editable.replace(node, contentOf(node) ?? []);
  });
}

/** Each text keeps one character, of an edit's range if it has any. Dropping a text whole has been tried. */
async function cutText(bench: DocumentReducer): Promise<void> {
  const { editable, anchors } = bench;
  const texts = editable.root.descendants().filter(({ name }) => /^(w:t|w:delText|m:t)$/.test(name));
  const lines = texts.map((node) => {
    const letters = [...textOf(node)].map((character, index) => ({
      node,
      character,
      offset: anchors.offsets.get(node)?.[index] ?? -1,
      worth: 2 * Number(anchors.isInRange(node, index)) + Number(/\S/.test(character)),
      isGone: false,
    }));
    return letters;
  });
  type Letter = (typeof lines)[number][number];
  const cut = (letters: readonly Letter[]): void => {
    for (const letter of letters) letter.isGone = true;
    const earlier = new Map(anchors.offsets);
    editable.onUndo(() => {
      for (const letter of letters) letter.isGone = false;
      for (const [node, offsets] of earlier) anchors.offsets.set(node, offsets);
    });
    for (const node of new Set(letters.map((letter) => letter.node))) {
      const left = (lines[texts.indexOf(node)] ?? []).filter(({ isGone }) => !isGone);
      const text = left.map(({ character }) => character).join("");
      editable.setContent(node, escaped(text));
      if (text.trim() !== text) editable.setAttributes(node, { ...node.attributes, "xml:space": "preserve" });
      const offsets = left.map(({ offset }) => offset);
      if (earlier.has(node)) anchors.offsets.set(node, offsets);
    }
  };

  const keepers = lines.map((letters) => letters.toSorted((a, b) => b.worth - a.worth)[0]);
  const spare = lines.flatMap((letters, index) => letters.filter((letter) => letter !== keepers[index]));
  await bench.cutMost(spare, cut);
  const outlasted = keepers.filter((_, index) => (lines[index] ?? []).filter(({ isGone }) => !isGone).length > 1);
  await bench.cutMost(outlasted as Letter[], cut);
}

/** Save ids and paragraph ids make the XML of a case hard to read. */
async function cutSaveMarks(bench: DocumentReducer): Promise<void> {
  const { editable } = bench;
  const isMark = (key: string): boolean => /:(rsid\w*|paraId|textId)$/.test(key);
  const marked = editable.root
    .descendants()
    .filter(({ name, attributes }) => name.startsWith("w:") && Object.keys(attributes).some(isMark))
    .filter((node) => node.parent?.name !== "w:comment");
  if (marked.length === 0) return;
  await bench.tryCut(() => {
    for (const node of marked)
      editable.setAttributes(node, Object.fromEntries(Object.entries(node.attributes).filter(([key]) => !isMark(key))));
  });
}
