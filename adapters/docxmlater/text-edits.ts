import type { Address, Edit } from "docx-laws";
import { Hyperlink, type Paragraph, Run } from "docxmlater";
import { unsupported } from "../templates/typescript/helpers.ts";
import { type Piece, piecesIn, piecesOf, rangeOf } from "./locate.ts";

export type EditOf<Kind> = Extract<Edit, { kind: Kind }>;

function rewrite({ item, start }: Piece, range: { start: number; end: number }, text: string): void {
  const from = Math.max(range.start - start, 0);
  const to = range.end - start;
  if (item instanceof Run) item.replaceText(from, to, text);
  else item.setText(item.getText().slice(0, from) + text + item.getText().slice(to));
}

function holdsOnlyText(item: object): item is Run {
  return item instanceof Run && item.getContent().every(({ type }) => type === "text");
}

export function insertText(paragraph: Paragraph, { at, attach, text }: EditOf<"insert-text">): void {
  const range = rangeOf(at);
  const touching = piecesOf(paragraph).filter(({ start, end }) => start <= range.start && range.start <= end);
  const piece = touching.at(attach === "previous" ? 0 : -1);
  if (piece) rewrite(piece, range, text);
  else if (paragraph.getContent().every(holdsOnlyText)) paragraph.addText(text);
  else unsupported("the engine cannot place text among objects that have none");
}

export function replaceText(paragraph: Paragraph, at: Address, text: string): void {
  for (const [index, piece] of piecesIn(paragraph, at).entries()) rewrite(piece, rangeOf(at), index === 0 ? text : "");
}

/** Rewriting a run without tracking leaves it where it is, so new text in an inserted run would be pending too. */
export function checkClearOfInsertions(paragraph: Paragraph, at: Address): void {
  const { start } = rangeOf(at);
  const touching = piecesOf(paragraph).filter((piece) => piece.start <= start && start <= piece.end);
  if (touching.some(({ item }) => !paragraph.getContent().includes(item))) {
    unsupported("the engine cannot put untracked text into a pending insertion");
  }
}

/** The engine formats whole runs, so its caller first cuts them at the range's ends, with tracking off. */
export function cutRuns(paragraph: Paragraph, at: Address): void {
  for (const offset of Object.values(rangeOf(at))) {
    const piece = piecesOf(paragraph).find(({ start, end }) => start < offset && offset < end);
    if (!piece) continue;
    const run = piece.item;
    const content = paragraph.getContent();
    const isPlain = holdsOnlyText(run) && !run.getPropertyChangeRevision();
    if (!isPlain || !content.includes(run)) unsupported("the engine formats whole runs, and this one cannot be cut");
    const rest = run.clone();
    rest.setText(run.getText().slice(offset - piece.start));
    run.setText(run.getText().slice(0, offset - piece.start));
    paragraph.setContent(content.flatMap((item) => (item === run ? [run, rest] : [item])));
  }
}

export function formatRuns(paragraph: Paragraph, { at, format }: EditOf<"format-run">): void {
  for (const { item } of piecesIn(paragraph, at)) {
    const run = item instanceof Hyperlink ? item.getRun() : item;
    if (format.bold !== undefined) run.setBold(format.bold);
    if (format.italic !== undefined) run.setItalic(format.italic);
    if (format.strike !== undefined) run.setStrike(format.strike);
    if (format.underline) run.setUnderline("single");
    if (format.color !== undefined) run.setColor(format.color);
    if (format.halfPoints !== undefined) run.setSize(format.halfPoints / 2);
  }
}
