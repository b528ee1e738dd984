import type { Paragraph } from "./outline.js";
import { closeOf, fieldCharacter, opens, type Token } from "./token.js";

const pictures = new Set(["w:drawing", "w:pict", "w:object", "mc:AlternateContent"]);

/** What each edit with an `index` counts. */
const sorts = {
  "reply-comment": ({ element }) => element.name === "w:commentReference",
  "delete-comment": ({ element }) => element.name === "w:commentReference",
  "delete-note": ({ element }) => element.name.endsWith("noteReference"),
  "delete-hyperlink": (each) => opens(each, "w:hyperlink"),
  "delete-image": ({ level, element }) => level === "run" && pictures.has(element.name),
  "delete-field": (each) => fieldCharacter(each) === "begin",
  "delete-control": (each) => opens(each, "w:sdt"),
} satisfies Record<string, (each: Token) => boolean>;
export type Indexed = keyof typeof sorts;

/** A link, picture, field or the like, by the indices of its tokens. A field that never ends has no `last`. */
export interface Thing {
  readonly index: number;
  readonly first: number;
  readonly last: number | undefined;
  readonly containers: readonly number[];
  readonly inField: boolean;
}

export function isIndexed(kind: string): kind is Indexed {
  return kind in sorts;
}

/** The index after a token, past all that is in a text box or an equation. */
export function stepOver(tokens: readonly Token[], at: number): number {
  const { kind, level, element } = tokens[at] as Token;
  return (kind === "open" && (level === "run" || element.name.startsWith("m:")) ? closeOf(tokens, at) : at) + 1;
}

function fieldStep(each: Token): number {
  const type = fieldCharacter(each);
  return Number(type === "begin") - Number(type === "end");
}

function lastOf(tokens: readonly Token[], first: number): number | undefined {
  if (tokens[first]?.kind === "open") return closeOf(tokens, first);
  let depth = 0;
  for (let at = first; at < tokens.length; at = stepOver(tokens, at)) {
    depth += fieldStep(tokens[at] as Token);
    if (depth === 0) return at;
  }
  return undefined;
}

export function thingsIn(tokens: readonly Token[], paragraph: Paragraph, kind: Indexed): Thing[] {
  const things: Thing[] = [];
  const containers: number[] = [];
  let fields = 0;
  for (let at = paragraph.first, next = at; at < paragraph.mark; at = next) {
    const each = tokens[at] as Token;
    next = stepOver(tokens, at);
    if (sorts[kind](each)) {
      const inField = paragraph.startsInField || fields > 0;
      things.push({ index: things.length, first: at, last: lastOf(tokens, at), containers: [...containers], inField });
    }
    fields = Math.max(0, fields + fieldStep(each));
    if (each.kind === "close") containers.pop();
    else if (each.kind === "open" && next === at + 1) containers.push(at);
  }
  return things;
}

/** Whether every field that starts or ends in the tokens lies wholly in them. */
export function holdsWholeFields(tokens: readonly Token[]): boolean {
  let depth = 0;
  for (const each of tokens) {
    depth += fieldStep(each);
    if (depth < 0) return false;
  }
  return depth === 0;
}
