import type { Address, Attach, EditKind, EditOf } from "../../../base/protocol/edits.js";
import type { View } from "../../../oracles/view/view.js";
import type { Span, Surveyed } from "../survey.js";

/** What an edit is aimed at. A `thing` is what its `index` counts. */
export type Shape = "point" | "range" | "paragraph" | "thing" | "cell" | "row" | "table" | "section";

/** How often a lifecycle goes without each group of edits. The common ones are on most, since every engine has some. */
export const offRates = {
  text: 0.25,
  paragraph: 0.25,
  format: 0.25,
  row: 0.25,
  reach: 0.6,
  comment: 0.65,
  object: 0.7,
  link: 0.7,
  table: 0.65,
  layout: 0.7,
} as const;

export type Group = keyof typeof offRates;

type Point = { readonly at: Address; readonly attach: Attach };

/** A site, and the random choices that were drawn for an edit at it. */
export interface Drawn {
  readonly view: View;
  readonly paragraph: Surveyed;
  readonly span: Span | undefined;
  /** The whole paragraph. */
  readonly at: Address;
  readonly index: number;
  readonly side: boolean;
  readonly position: "before" | "after";
  readonly text: string;
  /** The text without tabs and line breaks. */
  readonly line: string;
  /** Whole properties as XML, for one edit in eight. */
  readonly runXml: { readonly runProperties?: string };
  readonly paragraphXml: { readonly paragraphProperties?: string };
  oneOf<Option>(options: readonly Option[]): Option;
  point(): Point;
  range(): Address;
  /** The part of `range` that has nothing pending in it. */
  movableRange(): Address;
  texts(length: number): string[];
  /** One text for each cell of the new row or column. */
  cells(): string[];
  comment(): EditOf<"reply-comment">["comment"];
  /** The second address, in the forms that the edits with one need. */
  readonly to: { point(): Point; paragraph(): Address; rangeFromSite(): { at: Address; to: Address } };
}

/** Addresses in the plain document of `laws adapter test`. */
export interface Sample {
  readonly at: Address;
  readonly point: Point;
  readonly range: Address;
  /** From the start of `range` to the end of its paragraph. */
  readonly rest: Address;
  /** The start of a later paragraph, up to `end`, or all of it. */
  later(end?: number): Address;
  readonly comment: EditOf<"reply-comment">["comment"];
}

/** An edit's address in words. */
export interface Words {
  readonly quote: string;
  /** Such as ` in a header`, and empty for the body. */
  readonly place: string;
  readonly paragraph: string;
  /** Such as ` after "net"`. */
  readonly point: string;
  readonly table: string;
  readonly row: string;
  /** Such as `column 2 of`. */
  readonly column: string;
}

/** All that is known of one kind of edit, but for what it does: the model and the engine each say that for themselves. */
export interface Kind<Name extends EditKind> {
  readonly shape: Shape;
  readonly groups: readonly Group[];
  /** By default it is made in the body, headers, footers and notes. */
  readonly stories?: "all" | "body";
  /** What it needs for itself besides its paragraph, since it can take a mark away or put something between two. */
  readonly claims?: "neighbours" | "row" | "table";
  /** It is kept from the sites that this other kind is kept from. */
  readonly excludedLike?: EditKind;
  /** For an edit that needs what most documents lack: its share of the lifecycles that aim at such edits. */
  readonly share?: number;
  /** The edit that makes more of what it needs. */
  readonly suppliedBy?: EditKind;
  /** What gets accepted or rejected, such as `insertion`. */
  readonly noun: string;
  draw(drawn: Drawn): Omit<EditOf<Name>, "kind">;
  /** The plainest form first. */
  samples(sample: Sample): Omit<EditOf<Name>, "kind">[];
  /** Starts with a verb, such as `deletes "fee" in a header`. */
  phrase(edit: EditOf<Name>, words: Words): string;
}

export type Kinds<Names extends EditKind> = { readonly [Name in Names]: Kind<Name> };
