import type { Attach } from "../../base/protocol/edits.js";
import { outlineOf } from "../../oracles/view/outline.js";
import { childrenOf, opens, type Token } from "../../oracles/view/token.js";
import type { Change, NewParagraph, NewRow, Passage, Position } from "./change.js";
import { type Desk, Obstacle } from "./desk.js";
import { dressBlock, dressText } from "./dress.js";
import { insertThing } from "./things.js";

/** Has the engine make a story's changes, which come from its end back. */
export async function enactAll(desk: Desk, label: string, changes: readonly Change[]): Promise<void> {
  const paragraphs = (): number => outlineOf(desk.section.story).length;
  // A new table would take the address of the paragraph after it. So tables come last, and are found from the end.
  const tables: { change: Change; fromEnd: number }[] = [];
  for (const change of changes) {
    desk.turnTo(label, change.revisions);
    await desk.attempt(() =>
      change.kind === "add-table"
        ? void tables.unshift({ change, fromEnd: paragraphs() - change.paragraph })
        : enact(desk, change),
    );
  }
  for (const { change, fromEnd } of tables) {
    desk.turnTo(label, change.revisions);
    await desk.attempt(() => enact(desk, { ...change, paragraph: paragraphs() - fromEnd }));
  }
  await desk.flush();
}

/** One change, in as many edits as that takes. */
async function enact(desk: Desk, change: Change): Promise<void> {
  const { paragraph } = change;
  switch (change.kind) {
    case "write": {
      const { start, end, attach, passage } = change;
      const [at, { text }] = [desk.address(paragraph, start, end), passage];
      if (text)
        await desk.make(end > start ? { kind: "replace-text", at, text } : { kind: "insert-text", at, attach, text });
      return finishPassage(desk, paragraph, start, passage, attach);
    }
    case "strike":
      return desk.make({ kind: "delete-text", at: desk.address(paragraph, change.start, change.end) });
    case "restyle":
      return dressText(desk, paragraph, change.stretch);
    case "split": {
      const { offset, attach, mark } = change;
      await desk.make({ kind: "split-paragraph", at: desk.address(paragraph, offset, offset), attach });
      return dressBlock(desk, paragraph, mark);
    }
    case "join":
      return desk.make({ kind: "join-paragraphs", at: desk.address(paragraph) });
    case "add-paragraph":
      return addParagraph(desk, paragraph, change.position, change.added);
    case "drop-paragraph":
      return desk.make({ kind: "delete-paragraph", at: desk.address(paragraph) });
    case "add-row":
      return addRow(desk, paragraph, change.position, change.row);
    case "drop-row":
      return desk.make({ kind: "delete-row", at: desk.address(paragraph) });
    case "reshape":
      return dressBlock(desk, paragraph, change.wanted);
    case "add-table":
      return addTable(desk, paragraph, change.open, change.rows);
    case "drop-thing":
      return desk.make({ kind: change.edit, at: desk.address(paragraph), index: change.index });
    case "inexpressible":
      throw new Obstacle("inexpressible", change.what);
  }
}

/** The passage's text stands at `from`. This gives it its formats, and what else it holds. */
async function finishPassage(
  desk: Desk,
  paragraph: number,
  from: number,
  { stretches, inlays }: Passage,
  attach: Attach = "previous",
): Promise<void> {
  for (const { start, end, look } of stretches)
    await desk.attempt(() => dressText(desk, paragraph, { start: from + start, end: from + end, look }));
  for (const { offset, tokens } of inlays.toReversed())
    await desk.attempt(() => insertThing(desk, paragraph, from + offset, offset > 0 ? "previous" : attach, tokens));
}

async function finishParagraph(desk: Desk, paragraph: number, added: NewParagraph): Promise<void> {
  await desk.attempt(() => dressBlock(desk, paragraph, added.mark));
  await desk.attempt(() => finishPassage(desk, paragraph, 0, added));
}

async function addParagraph(desk: Desk, anchor: number, position: Position, added: NewParagraph): Promise<void> {
  await desk.make({ kind: "insert-paragraph", at: desk.address(anchor), position, text: added.text });
  await finishParagraph(desk, position === "after" ? anchor + 1 : anchor, added);
}

const textsOf = ({ cells }: NewRow): string[] => cells.map(({ paragraphs }) => paragraphs.at(-1)?.text ?? "");

async function addRow(desk: Desk, anchor: number, position: Position, row: NewRow): Promise<void> {
  const { story } = desk.section;
  const model = desk.paragraph(anchor).ancestors.findLast((at) => opens(desk.token(at), "w:tr")) ?? 0;
  if (childrenOf(story.tokens, model).filter((at) => opens(desk.token(at), "w:tc")).length !== row.cells.length)
    throw new Obstacle("inexpressible", "inserts a row with more or fewer cells than its neighbour");
  const inModel = outlineOf(story).filter(({ ancestors }) => ancestors.includes(model));
  const first = (inModel[0]?.number ?? 0) + (position === "after" ? inModel.length : 0);
  await desk.make({ kind: "insert-row", at: desk.address(anchor), position, cells: textsOf(row) });
  await finishRow(desk, first, row);
}

async function addTable(desk: Desk, first: number, open: Token, rows: readonly NewRow[]): Promise<void> {
  if (rows.length === 0 || rows.some(({ cells }) => cells.length === 0))
    throw new Obstacle("inexpressible", "inserts a table with a row that has no cell");
  await desk.make({ kind: "insert-table", at: desk.address(first), rows: rows.map(textsOf) });
  await desk.attempt(() => dressBlock(desk, first, open));
  for (const [index, row] of [...rows.entries()].reverse())
    await finishRow(desk, first + rows.slice(0, index).flatMap(({ cells }) => cells).length, row);
}

/** The row's cells have one paragraph each, from `first` on, which becomes their last. */
async function finishRow(desk: Desk, first: number, { open, cells }: NewRow): Promise<void> {
  await desk.attempt(() => dressBlock(desk, first, open));
  for (const [index, cell] of [...cells.entries()].reverse()) {
    await desk.attempt(() => dressBlock(desk, first + index, cell.open));
    const [last, ...others] = cell.paragraphs.toReversed();
    if (last) await finishParagraph(desk, first + index, last);
    for (const added of others) await desk.attempt(() => addParagraph(desk, first + index, "before", added));
  }
}
