// Matches a phrase as a person means it: whatever space, quotation mark or spelling of an accent the document has.
import type { Pattern } from "./schema.js";

function folded(text: string): string {
  return text
    .normalize("NFC")
    .replace(/[\ufb00-\ufb06]/g, (ligature) => ligature.normalize("NFKC"))
    .replace(/\p{Default_Ignorable_Code_Point}/gu, "")
    .replace(/[‘’‚‛′ʼ]/g, "'")
    .replace(/[“”„‟″]/g, '"')
    .replace(/[\u2010-\u2015\u2212]/g, "-");
}

const plain = (text: string): string => folded(text).replace(/\s+/g, " ");
const times = (text: string, phrase: string): number => text.split(phrase).length - 1;

export function occurrences(text: string, pattern: Pattern): number {
  if (typeof pattern !== "string" && "exact" in pattern) return times(text, pattern.exact);
  // A pattern with no word in it, or with two spaces in a row, is about those very characters.
  if (typeof pattern === "string")
    return /[\p{L}\p{N}]/u.test(pattern) && !/\s\s/.test(pattern)
      ? times(plain(text), plain(pattern))
      : times(text, pattern);
  const count = (within: string, source: string): number => [...within.matchAll(new RegExp(source, "gu"))].length;
  // Dashes are left alone in an expression, where a hyphen can mean a range.
  const source = pattern.regex.normalize("NFC").replace(/[‘’]/g, "'").replace(/[“”]/g, '"');
  return Math.max(count(text, pattern.regex), /[\p{L}\p{N}]/u.test(source) ? count(plain(text), source) : 0);
}

export function contains(text: string | undefined, pattern: Pattern | undefined): boolean {
  return pattern === undefined || (text !== undefined && occurrences(text, pattern) > 0);
}
