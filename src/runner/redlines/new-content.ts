import { keyOfAll } from "../../oracles/view/element.js";
import { childrenOf, closeOf, fieldCharacter, opens, type Token, textOf } from "../../oracles/view/token.js";
import type { InlineObject, NewParagraph, NewRow, Passage, Stretch } from "./change.js";

/** The index of the last token of what starts at `first`: a container, a field, or that token alone. */
export function lastOf(tokens: readonly Token[], first: number): number {
  if (tokens[first]?.kind === "open") return closeOf(tokens, first);
  let depth = 0;
  for (let at = first; at < tokens.length && tokens[at]?.kind !== "mark"; at++) {
    const type = fieldCharacter(tokens[at] as Token);
    depth += Number(type === "begin") - Number(type === "end");
    if (depth <= 0) return at;
  }
  return first;
}

export function passageOf(tokens: readonly Token[]): Passage {
  const stretches: Stretch[] = [];
  const objects: InlineObject[] = [];
  let [text, offset] = ["", 0];
  for (let at = 0; at < tokens.length; at++) {
    const each = tokens[at] as Token;
    const added = textOf(each);
    if (added === "") {
      const last = lastOf(tokens, at);
      objects.push({ offset, tokens: tokens.slice(at, last + 1) });
      at = last;
      continue;
    }
    const formatting = each.format.rPr ?? [];
    const previous = stretches.at(-1);
    const start =
      previous && keyOfAll(previous.formatting) === keyOfAll(formatting) ? (stretches.pop() as Stretch).start : offset;
    text += added;
    offset += [...added].length;
    stretches.push({ start, end: offset, formatting });
  }
  return { text, stretches, objects };
}

/** A table or control between the paragraphs counts as an inline object of the next. */
function paragraphsOf(tokens: readonly Token[], open: number): NewParagraph[] {
  let first = open + 1;
  return childrenOf(tokens, open).flatMap((at) => {
    const mark = tokens[at] as Token;
    if (mark.kind !== "mark") return [];
    const passage = passageOf(tokens.slice(first, at));
    first = at + 1;
    return [{ ...passage, mark }];
  });
}

function childrenNamed(tokens: readonly Token[], open: number, name: string): number[] {
  return childrenOf(tokens, open).filter((at) => opens(tokens[at] as Token, name));
}

export function rowOf(tokens: readonly Token[], open = 0): NewRow {
  const cells = childrenNamed(tokens, open, "w:tc").map((at) => ({
    open: tokens[at] as Token,
    paragraphs: paragraphsOf(tokens, at),
  }));
  return { open: tokens[open] as Token, cells };
}

export function rowsOf(table: readonly Token[]): NewRow[] {
  return childrenNamed(table, 0, "w:tr").map((at) => rowOf(table, at));
}
