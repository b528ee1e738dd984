import { escaped, type Node } from "../../engines/ooxml/node.js";
import { textOf } from "../../engines/ooxml/runs.js";
import { revisions } from "../../engines/ooxml/vocabulary.js";
import { contentOf, isBlock, isRemovable, nearestBelow } from "./cuts.js";
import { localName } from "./draft.js";
import type { Search } from "./search.js";
import { Workbench } from "./workbench.js";

/** Hierarchical delta debugging, from the parts of the package down to single characters. */
export async function shrinkDocument(search: Search): Promise<void> {
  const bench = new Workbench(search);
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
async function jump(bench: Workbench): Promise<void> {
  const { draft, anchors, ties } = bench;
  const { own, following } = anchors.targets;
  const differing = differingBlocks(bench);
  const guesses = [[...own, ...following], ...(differing.length > 0 ? [[...own, ...following, ...differing]] : [])];
  const revised = draft.root.descendants().filter(({ name }) => revisions.has(name));
  if (own.length === 0 && revised.length > 0) guesses.push(revised);

  for (const guess of guesses) {
    const kept = ties.supporting(guess);
    const others = nearestBelow([draft.root], (node) => isBlock(node) && !kept.has(node) && !within(node, differing));
    const spare = guess.includes(differing[0] as Node) ? others : [...others, ...differing.filter((n) => !kept.has(n))];
    if (spare.length > 0 && (await bench.tryCut(() => draft.remove(spare)))) return;
  }
}

function within(node: Node, holders: readonly Node[]): boolean {
  return node.ancestors().some((ancestor) => holders.includes(ancestor));
}

/** The block of the body that the violation names, and its neighbours, since an edit shifts the count. */
function differingBlocks({ draft, search }: Workbench): Node[] {
  const [story, step = ""] = search.violation.path;
  const [, kind, number] = /^(paragraph|table) (\d+)$/.exec(step) ?? [];
  const main = search.read(search.best.source)?.view.parts[0]?.name;
  const part = draft.root.children.find(({ tag }) => tag === main);
  if (story !== "body" || !part || !kind) return [];
  const all = nearestBelow([part], ({ name }) => name === "w:p" || name === "w:tbl");
  const named = all.filter(({ name }) => name === (kind === "table" ? "w:tbl" : "w:p"))[Number(number) - 1];
  const index = named ? all.indexOf(named) : all.length - 1;
  return all.slice(Math.max(0, index - 1), index + 2);
}

async function byLevels(bench: Workbench, isCut: (node: Node) => boolean): Promise<void> {
  const { draft, anchors, ties } = bench;
  for (let level = nearestBelow([draft.root], isCut); level.length > 0; level = nearestBelow(level, isCut)) {
    const needed = ties.supporting(anchors.targets.own);
    await bench.removeMost(level.filter((node) => !needed.has(node)));
    level = level.filter((node) => draft.holds(node));
  }
}

/** A part goes with the last relationship that leads to it. One that none leads to is removed by itself. */
function looseParts({ draft, anchors, ties, search }: Workbench): Node[] {
  const main = search.read(search.best.source)?.view.parts[0]?.name;
  const parts = draft.root.children;
  const needed = ties.supporting([...anchors.targets.own, ...parts.filter(({ tag }) => tag === main)]);
  const external = nearestBelow(parts, (node) => localName(node) === "Relationship").filter(
    ({ attributes }) => attributes.TargetMode === "External",
  );
  const others = parts.filter(({ tag }) => !/(^|\/)_rels\/|^\[content_types]/i.test(tag));
  return [...others, ...external].filter((node) => !needed.has(node));
}

async function unwrap(bench: Workbench, isWanted: (node: Node) => boolean): Promise<void> {
  const { draft } = bench;
  const wrappers = draft.root.descendants().filter((node) => contentOf(node) && isWanted(node));
  await bench.cutMost(wrappers, (some) => {
    for (const node of some) if (draft.holds(node)) draft.replace(node, contentOf(node) ?? []);
  });
}

/** Each text keeps one character, of an edit's range if it has any. Dropping a text whole has been tried. */
async function cutText(bench: Workbench): Promise<void> {
  const { draft, anchors } = bench;
  const texts = draft.root.descendants().filter(({ name }) => /^(w:t|w:delText|m:t)$/.test(name));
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
    draft.onUndo(() => {
      for (const letter of letters) letter.isGone = false;
      for (const [node, offsets] of earlier) anchors.offsets.set(node, offsets);
    });
    for (const node of new Set(letters.map((letter) => letter.node))) {
      const left = (lines[texts.indexOf(node)] ?? []).filter(({ isGone }) => !isGone);
      const text = left.map(({ character }) => character).join("");
      draft.setContent(node, escaped(text));
      if (text.trim() !== text) draft.setAttributes(node, { ...node.attributes, "xml:space": "preserve" });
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
async function cutSaveMarks(bench: Workbench): Promise<void> {
  const { draft } = bench;
  const isMark = (key: string): boolean => /:(rsid\w*|paraId|textId)$/.test(key);
  const marked = draft.root
    .descendants()
    .filter(({ name, attributes }) => name.startsWith("w:") && Object.keys(attributes).some(isMark))
    .filter((node) => node.parent?.name !== "w:comment");
  if (marked.length === 0) return;
  await bench.tryCut(() => {
    for (const node of marked)
      draft.setAttributes(node, Object.fromEntries(Object.entries(node.attributes).filter(([key]) => !isMark(key))));
  });
}
