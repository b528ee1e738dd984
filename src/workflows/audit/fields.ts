import type { Token } from "../../oracles/view/token.js";
import { linkTo, type Thing } from "./objects.js";

export interface Field {
  readonly start: Token;
  code: string;
  /** What of the code is inserted or deleted apart from the field. */
  pendingCode: string;
  /** Its separator has been passed. */
  showsResult: boolean;
  readonly isLocked: boolean;
  /** The state of a check box or a drop-down list. */
  readonly state: string;
}

function wordsOf({ code }: Field): string[] {
  return (code.match(/"[^"]*"|\\.|[^\s"]+/g) ?? []).map((word) => word.replace(/^"|"$/g, ""));
}

export function nameOf(field: Field): string {
  return wordsOf(field)[0]?.toUpperCase() ?? "";
}

/** Switches that only say how the result is formatted, and take one argument. */
const formats = new Set(["\\*", "\\@", "\\#"]);

/** A field by its name and arguments, without the switches that word processors add and drop. */
export function thingOf(field: Field): Thing {
  const [name, words] = [nameOf(field), wordsOf(field).slice(1)];
  const pending = field.pendingCode && `(tracked: ${field.pendingCode})`;
  if (name === "HYPERLINK" && !pending) {
    const anchor = words.includes("\\l") ? words[words.indexOf("\\l") + 1] : "";
    const address = words.find((word, at) => !word.startsWith("\\") && !/^\\[lot]$/.test(words[at - 1] ?? ""));
    return linkTo(address, anchor);
  }
  const kept = words.filter((word, at) => !/^\\.$/.test(word) && !formats.has(words[at - 1] ?? ""));
  return { noun: "field", detail: [name, ...kept, field.state, pending].filter(Boolean).join(" ") };
}

const pageNumber = /^\s*-?\s*(\d{1,5}|[ivxlc]{1,8}|[IVXLC]{1,8})?\s*-?\s*$/;
const count = /^[\d,.\s]{0,10}$/;
/** Digits, and at most a weekday, a month and a word such as "de" or "PM" between them. */
const date = /^$|^(?=.{1,40}$)(?=.*\d)[^\p{L}]*(\p{L}[\p{L}\p{M}]*[^\p{L}]*){0,4}$/u;

const atEverySave: Readonly<Record<string, RegExp>> = {
  PAGE: pageNumber,
  NUMPAGES: pageNumber,
  SECTIONPAGES: pageNumber,
  PAGEREF: pageNumber,
};
const elsewhere: Readonly<Record<string, RegExp>> = {
  ...atEverySave,
  NUMWORDS: count,
  NUMCHARS: count,
  DATE: date,
  TIME: date,
  SAVEDATE: date,
  PRINTDATE: date,
};

/** Whether a save works this result out anew. Words put where a page number belongs are still wording. */
export function isRecomputed(field: Field, result: string, isLoose: boolean): boolean {
  // A button's caption is the end of its code, which LibreOffice repeats as a result.
  if (isLoose && nameOf(field) === "MACROBUTTON") return field.code.trim().endsWith(result.trim());
  return !field.isLocked && ((isLoose ? elsewhere : atEverySave)[nameOf(field)]?.test(result) ?? false);
}
