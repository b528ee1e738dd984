import { memoized } from "./memoized.js";
import { isDeletion } from "./revision.js";
import { fieldCharacter, type Token, textOf } from "./token.js";
import type { Story } from "./view.js";

/** A token that adds to its paragraph's text. */
export interface Piece {
  readonly index: number;
  /** In code points. */
  readonly offset: number;
  readonly length: number;
  /** The indices of the hyperlinks, controls and the like around it, within the paragraph. */
  readonly containers: readonly number[];
  readonly inField: boolean;
}

/** A paragraph that an edit can address. Those in text boxes are not counted. */
export interface Paragraph {
  readonly number: number;
  /** The indices of its first token and of its mark. */
  readonly first: number;
  readonly mark: number;
  /** With pending changes shown as accepted. */
  readonly text: string;
  readonly length: number;
  readonly pieces: readonly Piece[];
  /** The indices of the tables, rows, cells and controls around it, outermost first. */
  readonly ancestors: readonly number[];
  readonly table: { readonly index: number; readonly row: number; readonly cell: number } | undefined;
  readonly startsInField: boolean;
  readonly endsInField: boolean;
}

const blockPath = new Set(["body", "tbl", "tr", "tc", "sdt", "sdtContent", "customXml"].map((name) => `w:${name}`));
export const inlinePath: ReadonlySet<string> = new Set(
  ["hyperlink", "smartTag", "sdt", "sdtContent", "customXml", "fldSimple", "dir", "bdo"].map((name) => `w:${name}`),
);

function codePoints(text: string): number {
  return /[\ud800-\udbff]/.test(text) ? [...text].length : text.length;
}

export const outlineOf = memoized(({ tokens }: Story): readonly Paragraph[] => {
  const paragraphs: Paragraph[] = [];
  const tables: { index: number; row: number; cell: number }[] = [];
  let tableCount = 0;
  let ancestors: number[] = [];
  let containers: number[] = [];
  let [hidden, fields] = [0, 0];
  let open: { first: number; startsInField: boolean; pieces: Piece[]; text: string; length: number } | undefined;

  for (let at = 1; at < tokens.length - 1; at++) {
    const each = tokens[at] as Token;
    const { kind, level, element } = each;
    if (hidden > 0) {
      hidden += Number(kind === "open") - Number(kind === "close");
      continue;
    }
    if (level !== "block" || kind === "mark")
      open ??= { first: at, startsInField: fields > 0, pieces: [], text: "", length: 0 };

    if (kind === "open") {
      if (level === "run" || !(level === "block" ? blockPath : inlinePath).has(element.name)) hidden = 1;
      else if (level === "inline") containers = [...containers, at];
      else {
        ancestors = [...ancestors, at];
        const table = tables.at(-1);
        if (element.name === "w:tbl") tables.push({ index: tableCount++, row: -1, cell: -1 });
        else if (table && element.name === "w:tr") Object.assign(table, { row: table.row + 1, cell: -1 });
        else if (table && element.name === "w:tc") table.cell++;
      }
    } else if (kind === "close") {
      if (level === "inline") containers = containers.slice(0, -1);
      else ancestors = ancestors.slice(0, -1);
      if (element.name === "w:tbl") tables.pop();
    } else if (open && kind === "mark") {
      const table = tables.at(-1);
      paragraphs.push({
        first: open.first,
        startsInField: open.startsInField,
        pieces: open.pieces,
        text: open.text,
        length: open.length,
        number: paragraphs.length,
        mark: at,
        ancestors,
        table: table && { ...table },
        endsInField: fields > 0,
      });
      open = undefined;
    } else if (open) {
      const type = fieldCharacter(each);
      fields = Math.max(0, fields + Number(type === "begin") - Number(type === "end"));
      const text = each.revisions.some(isDeletion) ? "" : textOf(each);
      if (text === "") continue;
      const length = codePoints(text);
      open.pieces.push({ index: at, offset: open.length, length, containers, inField: fields > 0 });
      open.text += text;
      open.length += length;
    }
  }
  return paragraphs;
});
