import type { Address } from "docx-laws";
import type { Anchor, DocxSession, Span } from "docxodus/core";
import { Declined } from "./declined.ts";

export interface Target {
  readonly paragraph: string;
  /** The engine's offset of each code point of the address's text, and of its end. */
  readonly offsets: readonly number[];
}

/** In document order, and each before what it holds. */
export function anchorsOf(session: DocxSession, { part }: Address): Anchor[] {
  return Object.entries(session.project().anchorIndex)
    .filter(([, { partUri }]) => partUri.replace(/^\//, "") === part.replace(/^\//, ""))
    .map(([id, { kind, unid }]) => ({ id, kind, unid }));
}

export function isParagraph({ kind }: Anchor): boolean {
  return ["p", "h", "li"].includes(kind);
}

function storyParagraphs(session: DocxSession, at: Address): Anchor[] {
  const anchors = anchorsOf(session, at);
  if (at.note === undefined) return anchors.filter(isParagraph);
  const note = anchors
    .filter(({ kind }) => ["fn", "en", "cmt"].includes(kind))
    .map(({ id }) => session.raw.getXml(id))
    .find((xml) => /^<[^>]*:id="([^"]*)"/.exec(xml)?.[1] === at.note);
  return anchors.filter((anchor) => isParagraph(anchor) && note?.includes(anchor.unid));
}

/** The engine also counts the paragraphs of text boxes, which follow the paragraph that holds them. */
function paragraphAt(session: DocxSession, at: Address): string {
  let host = "";
  let index = 0;
  for (const { id, unid } of storyParagraphs(session, at)) {
    if (host.includes(unid)) continue;
    if (index++ === at.paragraph) return id;
    host = session.raw.getXml(id);
  }
  throw new Declined("refused", `the engine lists no paragraph ${at.paragraph} in ${at.part}`);
}

// The engine's offsets count the UTF-16 units of w:t alone, so characters that are elements have no width.
const elementCharacters = "\t\n\u2011\u00ad";

export function locate(session: DocxSession, at: Address): Target {
  const paragraph = paragraphAt(session, at);
  const text = session
    .listInlineSpans(paragraph)
    .map((span) => span.text)
    .join("");
  const offsets = [0];
  let offset = 0;
  for (const character of at.paragraphText) {
    if (text.startsWith(character, offset)) offset += character.length;
    else if (!elementCharacters.includes(character)) throw new Declined("refused", "the paragraph has other text");
    offsets.push(offset);
  }
  if (offset < text.length) throw new Declined("unsupported", "the engine reads more text in the paragraph");
  return { paragraph, offsets };
}

export function spanOf({ offsets }: Target, { start, end }: Address): Span {
  const [from, to] = [offsets[start], offsets[end]];
  if (from === undefined || to === undefined) throw new Declined("refused", "the range lies outside the paragraph");
  const touched = start === end ? offsets.slice(Math.max(start - 1, 0), end + 2) : offsets.slice(start, end + 1);
  if (new Set(touched).size < touched.length) {
    throw new Declined("unsupported", "a span cannot hold a tab or break, nor name one side of it");
  }
  return { start: from, length: to - from };
}

/** The innermost cell or table is the last that holds the paragraph. */
export function enclosing(session: DocxSession, { paragraph }: Target, at: Address, wanted: "tc" | "tbl"): string {
  const anchors = anchorsOf(session, at);
  const index = anchors.findIndex(({ id }) => id === paragraph);
  const { unid } = anchors[index] as Anchor;
  const holder = anchors
    .slice(0, index)
    .findLast(({ id, kind }) => kind === wanted && session.raw.getXml(id).includes(unid));
  if (!holder) throw new Declined("refused", "the paragraph is in no table");
  return holder.id;
}
