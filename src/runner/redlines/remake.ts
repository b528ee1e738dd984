import type { Attach } from "../../base/protocol/edits.js";
import { outlineOf } from "../../oracles/view/outline.js";
import { childrenOf, opens, type Token } from "../../oracles/view/token.js";
import type { Change, NewParagraph, NewRow, Passage, Position } from "./change.js";
import { formatBlock, formatText } from "./formatting.js";
import { Obstacle, type ReplaySession } from "./session.js";
import { insertThing } from "./things.js";

/** Has the engine make a story's changes, which come from its end back. */
export async function remakeChanges(replay: ReplaySession, label: string, changes: readonly Change[]): Promise<void> {
  const paragraphs = (): number => outlineOf(replay.section.story).length;
  // A new table would take the address of the paragraph after it. So tables come last, and are found from the end.
  const tables: { change: Change; fromEnd: number }[] = [];
  for (const change of changes) {
    replay.turnTo(label, change.revisions);
    await replay.attempt(() =>
      change.kind === "add-table"
        ? void tables.unshift({ change, fromEnd: paragraphs() - change.paragraph })
        : remakeChange(replay, change),
    );
  }
  for (const { change, fromEnd } of tables) {
    replay.turnTo(label, change.revisions);
    await replay.attempt(() => remakeChange(replay, { ...change, paragraph: paragraphs() - fromEnd }));
  }
  await replay.flush();
}

/** One change, in as many edits as that takes. */
async function remakeChange(replay: ReplaySession, change: Change): Promise<void> {
  const { paragraph } = change;
  switch (change.kind) {
    case "write": {
      const { start, end, attach, passage } = change;
      const [at, { text }] = [replay.address(paragraph, start, end), passage];
      if (text)
        await replay.make(end > start ? { kind: "replace-text", at, text } : { kind: "insert-text", at, attach, text });
      return finishPassage(replay, paragraph, start, passage, attach);
    }
    case "strike":
      return replay.make({ kind: "delete-text", at: replay.address(paragraph, change.start, change.end) });
    case "restyle":
      return formatText(replay, paragraph, change.stretch);
    case "split": {
      const { offset, attach, mark } = change;
      await replay.make({ kind: "split-paragraph", at: replay.address(paragraph, offset, offset), attach });
      return formatBlock(replay, paragraph, mark);
    }
    case "join":
      return replay.make({ kind: "join-paragraphs", at: replay.address(paragraph) });
    case "add-paragraph":
      return addParagraph(replay, paragraph, change.position, change.added);
    case "drop-paragraph":
      return replay.make({ kind: "delete-paragraph", at: replay.address(paragraph) });
    case "add-row":
      return addRow(replay, paragraph, change.position, change.row);
    case "drop-row":
      return replay.make({ kind: "delete-row", at: replay.address(paragraph) });
    case "reshape":
      return formatBlock(replay, paragraph, change.wanted);
    case "add-table":
      return addTable(replay, paragraph, change.open, change.rows);
    case "drop-thing":
      return replay.make({ kind: change.edit, at: replay.address(paragraph), index: change.index });
    case "inexpressible":
      throw new Obstacle("inexpressible", change.what);
  }
}

/** The passage's text stands at `from`. This gives it its formats, and what else it holds. */
async function finishPassage(
  replay: ReplaySession,
  paragraph: number,
  from: number,
  { stretches, objects }: Passage,
  attach: Attach = "previous",
): Promise<void> {
  for (const { start, end, formatting } of stretches)
    await replay.attempt(() => formatText(replay, paragraph, { start: from + start, end: from + end, formatting }));
  for (const { offset, tokens } of objects.toReversed())
    await replay.attempt(() => insertThing(replay, paragraph, from + offset, offset > 0 ? "previous" : attach, tokens));
}

async function finishParagraph(replay: ReplaySession, paragraph: number, added: NewParagraph): Promise<void> {
  await replay.attempt(() => formatBlock(replay, paragraph, added.mark));
  await replay.attempt(() => finishPassage(replay, paragraph, 0, added));
}

async function addParagraph(
  replay: ReplaySession,
  anchor: number,
  position: Position,
  added: NewParagraph,
): Promise<void> {
  await replay.make({ kind: "insert-paragraph", at: replay.address(anchor), position, text: added.text });
  await finishParagraph(replay, position === "after" ? anchor + 1 : anchor, added);
}

const textsOf = ({ cells }: NewRow): string[] => cells.map(({ paragraphs }) => paragraphs.at(-1)?.text ?? "");

async function addRow(replay: ReplaySession, anchor: number, position: Position, row: NewRow): Promise<void> {
  const { story } = replay.section;
  const model = replay.paragraph(anchor).ancestors.findLast((at) => opens(replay.token(at), "w:tr")) ?? 0;
  if (childrenOf(story.tokens, model).filter((at) => opens(replay.token(at), "w:tc")).length !== row.cells.length)
    throw new Obstacle("inexpressible", "inserts a row with more or fewer cells than its neighbour");
  const inModel = outlineOf(story).filter(({ ancestors }) => ancestors.includes(model));
  const first = (inModel[0]?.number ?? 0) + (position === "after" ? inModel.length : 0);
  await replay.make({ kind: "insert-row", at: replay.address(anchor), position, cells: textsOf(row) });
  await finishRow(replay, first, row);
}

async function addTable(replay: ReplaySession, first: number, open: Token, rows: readonly NewRow[]): Promise<void> {
  if (rows.length === 0 || rows.some(({ cells }) => cells.length === 0))
    throw new Obstacle("inexpressible", "inserts a table with a row that has no cell");
  await replay.make({ kind: "insert-table", at: replay.address(first), rows: rows.map(textsOf) });
  await replay.attempt(() => formatBlock(replay, first, open));
  for (const [index, row] of [...rows.entries()].reverse())
    await finishRow(replay, first + rows.slice(0, index).flatMap(({ cells }) => cells).length, row);
}

/** The row's cells have one paragraph each, from `first` on, which becomes their last. */
async function finishRow(replay: ReplaySession, first: number, { open, cells }: NewRow): Promise<void> {
  await replay.attempt(() => formatBlock(replay, first, open));
  for (const [index, cell] of [...cells.entries()].reverse()) {
    await replay.attempt(() => formatBlock(replay, first + index, cell.open));
    const [last, ...others] = cell.paragraphs.toReversed();
    if (last) await finishParagraph(replay, first + index, last);
    for (const added of others) await replay.attempt(() => addParagraph(replay, first + index, "before", added));
  }
}
