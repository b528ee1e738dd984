import type { Attach } from "../../base/protocol/edits.js";
import type { Element } from "../../oracles/view/element.js";
import type { Revision } from "../../oracles/view/revision.js";
import type { Token } from "../../oracles/view/token.js";

export type Formatting = readonly Element[];

export interface Stretch {
  readonly start: number;
  readonly end: number;
  readonly formatting: Formatting;
}

/** What stands in new text and is no plain text, with all its tokens. */
export interface InlineObject {
  readonly offset: number;
  readonly tokens: readonly Token[];
}

/** New content within one paragraph. Offsets count code points of `text`. */
export interface Passage {
  readonly text: string;
  readonly stretches: readonly Stretch[];
  readonly objects: readonly InlineObject[];
}

export interface NewParagraph extends Passage {
  readonly mark: Token;
}

export interface NewRow {
  readonly open: Token;
  readonly cells: readonly { readonly open: Token; readonly paragraphs: readonly NewParagraph[] }[];
}

export type Position = "before" | "after";

export const deletions = ["delete-field", "delete-image", "delete-note", "delete-control"] as const;

export type Action =
  | { readonly kind: "write"; start: number; end: number; attach: Attach; passage: Passage }
  | { readonly kind: "strike"; start: number; end: number }
  | { readonly kind: "restyle"; stretch: Stretch }
  | { readonly kind: "split"; offset: number; attach: Attach; mark: Token }
  | { readonly kind: "add-paragraph"; position: Position; added: NewParagraph }
  | { readonly kind: "add-row"; position: Position; row: NewRow }
  | { readonly kind: "add-table"; open: Token; rows: readonly NewRow[] }
  | { readonly kind: "join" | "drop-paragraph" | "drop-row" }
  | { readonly kind: "drop-thing"; edit: (typeof deletions)[number]; index: number }
  /** Gives a paragraph mark, a section, a table, a row or a cell the properties of `wanted`. */
  | { readonly kind: "reshape"; wanted: Token }
  | { readonly kind: "inexpressible"; what: string };

/** One thing that a reviewer did, at a paragraph and offsets of the before-document. */
export type Change = Action & { readonly paragraph: number; readonly revisions: readonly Revision[] };

const names: readonly (readonly [RegExp, string])[] = [
  [/^w:(fldChar|instrText|fldSimple)$/, "a field"],
  [/^(w:(drawing|pict|object)|mc:AlternateContent)$/, "a drawing"],
  [/^m:/, "an equation"],
  [/noteReference$/, "a note's reference"],
  [/noteRef$/, "a note's number"],
  [/^w:br$/, "a page or column break"],
  [/^w:hyperlink$/, "a hyperlink"],
  [/^w:sdt/, "a content control"],
  [/^w:tbl$/, "a table"],
  [/^w:tr$/, "a row"],
  [/^w:tc$/, "a cell"],
  [/^w:sectPr$/, "a section"],
];

export function nameOf({ element }: Token): string {
  return names.find(([pattern]) => pattern.test(element.name))?.[1] ?? element.name;
}
