import { localName } from "../../oracles/diff/show.js";
import type { Placed } from "../../oracles/proposals/streams.js";
import { named } from "../../oracles/view/element.js";
import { isDeletion, isInsertion } from "../../oracles/view/revision.js";
import { fieldCharacter, opens, type Token, textOf } from "../../oracles/view/token.js";
import type { View } from "../../oracles/view/view.js";
import { clauseNumbering } from "./clause-numbers.js";
import { type Field, isRecomputed, nameOf, thingOf } from "./fields.js";
import { hidingFormatsIn, isUnseen } from "./inherited.js";
import { type Thing, thingsAt } from "./objects.js";
import { type Spot, spotOf } from "./places.js";

/** A paragraph as a reader meets it, with nothing of its formatting. Pending deletions are still in it. */
export interface Passage {
  readonly spot: Spot;
  readonly mark: Placed;
  readonly pieces: readonly Pick<Piece, "token" | "text">[];
  /** With hidden text bracketed, and a stand-in for each note reference and each recomputed field. */
  readonly wording: string;
  /** All of its text, and the part that shows. */
  readonly text: string;
  readonly visible: string;
  /** Its pending insertions and deletions, by their place in its text. */
  readonly pending: string;
  readonly things: readonly Thing[];
  readonly recomputed: readonly string[];
}

interface Piece {
  readonly token: Token;
  readonly text: string;
  readonly field: Field | undefined;
  /** A container around it that a word processor may skip, or show in its own way. */
  readonly wrapper?: string | undefined;
}

interface Draft {
  readonly pieces: Piece[];
  readonly things: Thing[];
}

const plainHolders = new Set([
  "wrapper",
  ..."document body hdr ftr footnote endnote comment tbl tr tc sdt sdtContent customXml smartTag hyperlink fldSimple dir ruby rt rubyBase"
    .split(" ")
    .map((name) => `w:${name}`),
]);

function oddWrapper(around: readonly Token[]): string | undefined {
  const nearest = around.findLast(({ element }) => !plainHolders.has(element.name));
  return nearest && !nearest.link && !opens(nearest, "w:txbxContent")
    ? `inside ${localName(nearest.element.name)}`
    : undefined;
}

function stateOf({ revisions }: Token): number {
  return Number(revisions.some(isInsertion)) + 2 * Number(revisions.some(isDeletion));
}

export function passagesOf(view: View, stream: readonly Placed[], isLoose: boolean): Passage[] {
  const passages: Passage[] = [];
  const numberOf = clauseNumbering(view);
  // A text box or a note interrupts its paragraph, so each has a draft and fields of its own.
  const levels = new Map<Token | undefined, { draft: Draft; fields: Field[] }>();
  for (const placed of withoutEchoes(stream)) {
    const { token, around, section, at } = placed;
    const holder = around.findLast((each) => opens(each, "w:txbxContent") || each.link);
    const level = levels.get(holder) ?? { draft: { pieces: [], things: [] }, fields: [] };
    levels.set(holder, level);
    const { draft, fields } = level;
    const [type, field] = [fieldCharacter(token), fields.at(-1)];
    if (type === "begin") {
      fields.push(fieldAt(token));
      draft.pieces.push({ token, text: "", field: fields.at(-1) });
    } else if (type && field) {
      if (!field.showsResult) draft.things.push(thingOf(field));
      field.showsResult = true;
      draft.pieces.push({ token, text: "", field });
      if (type === "end") fields.pop();
    } else if (token.kind === "text" && field && !field.showsResult) {
      const isApart = token.text.trim() && stateOf(token) !== stateOf(field.start);
      field.code += token.text;
      if (isApart) field.pendingCode += token.text.replace(/\s/g, "");
    } else if (token.kind === "mark") {
      const number = numberOf(token)?.label;
      if (number && draft.pieces.length > 0) draft.things.push({ noun: "clause number", detail: number });
      passages.push(finished(view, placed, draft, isLoose));
      level.draft = { pieces: [], things: [] };
    } else {
      const text = around.some((each) => opens(each, "m:oMath")) ? "" : shownBy(token);
      if (text) draft.pieces.push({ token, text, field, wrapper: oddWrapper(around) });
      const isNested = token.element.name === "m:oMath" && around.some((each) => opens(each, "m:oMath"));
      if (!isNested) draft.things.push(...thingsAt(section.story.tokens, at));
    }
  }
  // Text may stand outside any paragraph, and a field may never end.
  for (const { draft, fields } of levels.values()) {
    draft.things.push(...fields.filter(({ showsResult }) => !showsResult).map(thingOf));
    if (draft.pieces.length + draft.things.length > 0)
      passages.push(finished(view, stream.at(-1) as Placed, draft, isLoose));
  }
  return passages;
}

function fieldAt(start: Token): Field {
  const { attributes, children } = start.element;
  const form = named(children, "w:ffData")?.children;
  const [box, list] = [named(form, "w:checkBox")?.children, named(form, "w:ddList")?.children];
  const tick = named(box, "w:checked") ?? named(box, "w:default");
  const entries = list?.filter(({ name }) => name === "w:listEntry");
  const choice = entries?.[Number((named(list, "w:result") ?? named(list, "w:default"))?.attributes["w:val"] ?? 0)];
  const isTicked = tick && !["0", "false", "off"].includes(tick.attributes["w:val"] ?? "");
  const state = isTicked ? "(ticked)" : (choice?.attributes["w:val"] ?? "");
  return { start, code: "", pendingCode: "", showsResult: false, isLocked: attributes["w:fldLock"] === "1", state };
}

function shownBy(token: Token): string {
  const { name, attributes } = token.element;
  if (token.kind === "text") return name === "w:instrText" ? `[code ${token.text}]` : token.text;
  if (token.kind !== "object") return "";
  if (name === "w:sym") return String.fromCharCode(Number.parseInt(attributes["w:char"] ?? "", 16));
  if (name.endsWith("noteReference")) return `[${name.slice(2, -"Reference".length)}]`;
  return name === "w:ptab" ? "\t" : textOf(token);
}

/** Drops each `mc:Fallback` that says what its `mc:Choice` says. One that differs is shown by some readers. */
function withoutEchoes(stream: readonly Placed[]): Placed[] {
  const words = new Map<Token, string>();
  const choices = new Map<Token, Token>();
  for (const { token, around } of stream) {
    const branch = around.findLastIndex(
      ({ element }) => element.name === "mc:Choice" || element.name === "mc:Fallback",
    );
    const [owner, open] = [around[branch - 1], around[branch]];
    if (!owner || !open) continue;
    if (!choices.has(owner)) choices.set(owner, open);
    words.set(open, (words.get(open) ?? "") + textOf(token).replace(/\s/g, ""));
  }
  const isEcho = (each: Token, at: number, around: readonly Token[]): boolean => {
    const choice = opens(each, "mc:Fallback") ? choices.get(around[at - 1] as Token) : undefined;
    return choice !== undefined && choice !== each && [words.get(choice), ""].includes(words.get(each));
  };
  return stream.filter(({ around }) => !around.some(isEcho));
}

function closed(wording: string): string {
  const words = wording.trimEnd();
  return `${words}⟧${wording.slice(words.length)}`;
}

function finished(view: View, placed: Placed, { pieces, things }: Draft, isLoose: boolean): Passage {
  const hidingFormatOf = hidingFormatsIn(view, placed.token, placed.around);
  const results = new Map<Field, string>();
  for (const { field, text } of pieces) if (field) results.set(field, (results.get(field) ?? "") + text);
  const characters = new Map<Field, string[]>();
  for (const { field, token } of pieces) {
    const type = fieldCharacter(token);
    if (field && type && !characters.get(field)?.push(type)) characters.set(field, [type]);
  }
  const has = (field: Field, type: string): boolean => characters.get(field)?.includes(type) === true;
  const isWhole = (field: Field): boolean => has(field, "begin") && has(field, "end");
  const masked = new Set(
    [...results].flatMap(([field, result]) => (isRecomputed(field, result, isLoose) && isWhole(field) ? [field] : [])),
  );
  const recomputed = [...masked].map((field) => `${nameOf(field)} ${results.get(field)}`);
  let [wording, text, visible, pending, lastVeil] = ["", "", "", "", ""];
  for (const piece of pieces) {
    const { token, field } = piece;
    const hiding = piece.wrapper ?? hidingFormatOf(token);
    text += piece.text;
    if (!isUnseen(hiding)) visible += piece.text;
    if (field && masked.has(field)) {
      // LibreOffice moves the tab that leads to a page number into the field.
      if (piece.text === "\t") wording += piece.text;
      // Older versions of Word start each comment with a page field that shows nothing.
      else if (fieldCharacter(token) === "end" && (has(field, "separate") || placed.section.story.kind !== "comment"))
        wording += `[${nameOf(field)}]`;
      continue;
    }
    // The brackets hug the words, so that it does not matter which run a space is in.
    const words = piece.text.trimStart();
    wording += piece.text.slice(0, piece.text.length - words.length);
    if (words && hiding !== lastVeil) wording = `${lastVeil ? closed(wording) : wording}${hiding && `⟦${hiding}: `}`;
    if (words) lastVeil = hiding;
    wording += words;
    pending += String(stateOf(token)).repeat(piece.text.replace(/\s/g, "").length);
  }
  if (lastVeil) wording = closed(wording);
  return {
    spot: spotOf(view, placed),
    mark: placed,
    pieces,
    wording: isLoose ? wording.trim() : wording,
    text,
    visible,
    pending,
    things,
    recomputed,
  };
}
