import { type Element, element, keyOfAll } from "./element.js";
import { noRevisions, type Revision } from "./revision.js";

export const slots = ["pPr", "rPr", "mathPr", "sectPr", "tblPr", "tblGrid", "tblPrEx", "trPr", "tcPr"] as const;
export type Slot = (typeof slots)[number];
export type Slots = Partial<Record<Slot, readonly Element[] | undefined>>;

export interface Format extends Readonly<Slots> {
  readonly key: string;
}

export const noFormat: Format = format({});

export function format(given: Slots): Format {
  // With every slot there, all formats have one layout, which V8 reads without a lookup.
  const result: Slots & { key: string } = {
    key: "",
    pPr: undefined,
    rPr: undefined,
    mathPr: undefined,
    sectPr: undefined,
    tblPr: undefined,
    tblGrid: undefined,
    tblPrEx: undefined,
    trPr: undefined,
    tcPr: undefined,
  };
  for (const slot of slots) {
    const properties = given[slot];
    // Empty properties are no properties, except that an empty sectPr still ends a section.
    if (!properties || (properties.length === 0 && slot !== "sectPr")) continue;
    result[slot] = properties;
    result.key += `\u0007${slot}${keyOfAll(properties)}`;
  }
  return result;
}

/**
 * A story is flat. A paragraph is the tokens up to its `mark`; tables, links and the like are an `open`
 * and a `close` around their content; a `marker` is one end of a range.
 */
export interface Token {
  readonly kind: "text" | "object" | "marker" | "mark" | "open" | "close";
  /** Between paragraphs, inside one, or inside a run. It guides the model and is not compared. */
  readonly level: "block" | "inline" | "run";
  readonly element: Element;
  readonly text: string;
  readonly format: Format;
  readonly revisions: readonly Revision[];
  /** The id that ties it to a note, a comment or the other end of its range. Only the pairing is compared. */
  readonly link: string | undefined;
  /** Set by the model for its sweep, and gone after it. */
  readonly fate: "removed" | "unwrapped" | undefined;
}

export function token(
  kind: Token["kind"],
  level: Token["level"],
  of: Element,
  withFormat: Format = noFormat,
  revisions: readonly Revision[] = noRevisions,
  text = "",
  link: string | undefined = undefined,
): Token {
  return { kind, level, element: of, text, format: withFormat, revisions, link, fate: undefined };
}

export function closing(open: Token): Token {
  return token("close", open.level, element(open.element.name));
}

export function withSlot(original: Token, slot: Slot, properties: readonly Element[] | undefined): Token {
  return { ...original, format: format({ ...original.format, [slot]: properties }) };
}

/** All that is compared of a token, but for its text. */
export function shapeOf({ kind, element: of, format: { key }, revisions }: Token): string {
  return `\u0008${kind}${of.key}${key}${keyOfAll(revisions)}`;
}

/** Whether `shapeOf` is equal for both. */
export function sameShape(a: Token, b: Token): boolean {
  return (
    a.kind === b.kind &&
    a.element.key === b.element.key &&
    a.format.key === b.format.key &&
    (a.revisions === b.revisions ||
      (a.revisions.length === b.revisions.length && a.revisions.every(({ key }, at) => key === b.revisions[at]?.key)))
  );
}

/** Joins adjacent text of one shape. */
export function joined(pieces: readonly Token[]): readonly Token[] {
  let tokens: Token[] | undefined;
  for (let at = 1; at < pieces.length; at++) {
    const each = pieces[at] as Token;
    if (each.kind === "text" && sameShape(each, pieces[at - 1] as Token)) {
      tokens ??= pieces.slice(0, at);
      const previous = tokens.pop() as Token;
      tokens.push({ ...previous, text: previous.text + each.text });
    } else tokens?.push(each);
  }
  return tokens?.slice() ?? pieces;
}

/** Equal for two lists exactly when their joined tokens are. */
export function joinedKey(pieces: readonly Token[]): string {
  return joined(pieces)
    .map((each) => `${shapeOf(each)}\u000e${each.text}`)
    .join("");
}

export function opens(candidate: Token, name: string): boolean {
  return candidate.kind === "open" && candidate.element.name === name;
}

/** The index of the token that closes the one at `open`. */
export function closeOf(tokens: readonly Token[], open: number): number {
  let depth = 0;
  for (let at = open; at < tokens.length; at++) {
    const { kind } = tokens[at] as Token;
    if (kind === "open") depth++;
    else if (kind === "close" && --depth === 0) return at;
  }
  throw new Error("a container is never closed");
}

/** The tokens directly inside the container at `open`, as indices. */
export function childrenOf(tokens: readonly Token[], open: number): number[] {
  const children: number[] = [];
  for (let at = open + 1; (tokens[at] as Token).kind !== "close"; at++) {
    children.push(at);
    if ((tokens[at] as Token).kind === "open") at = closeOf(tokens, at);
  }
  return children;
}

export function fieldCharacter({ element: of }: Token): string | undefined {
  return of.name === "w:fldChar" ? of.attributes["w:fldCharType"] : undefined;
}

const characters: Record<string, string> = {
  "w:tab": "\t",
  "w:cr": "\n",
  "w:br": "\n",
  "w:noBreakHyphen": "\u2011",
  "w:softHyphen": "\u00ad",
};

/** What a token adds to its paragraph's text. Page breaks, objects and field codes add nothing. */
export function textOf({ kind, level, element: of, text }: Token): string {
  if (kind === "text") return of.name === "w:t" ? text : "";
  if (kind !== "object" || level !== "run" || of.attributes["w:type"]) return "";
  return characters[of.name] ?? "";
}

export function wrapped(
  level: Token["level"],
  of: Element,
  content: readonly Token[],
  look: Format = noFormat,
): Token[] {
  const open = token("open", level, of, look);
  return [open, ...content, closing(open)];
}
