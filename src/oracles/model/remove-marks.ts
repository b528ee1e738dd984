import { combined, isContentRevision, type Revision } from "../view/revision.js";
import { format, opens, type Token } from "../view/token.js";
import type { Policy } from "./policy.js";

function nearest(tokens: readonly Token[], from: number, step: 1 | -1): Token | undefined {
  let at = from;
  while (tokens[at]?.kind === "marker") at += step;
  return tokens[at];
}

function isInParagraph(each: Token | undefined): boolean {
  return each !== undefined && each.level !== "block";
}

/** Joins each paragraph whose mark is fated for removal to the next, where there is a next to join. */
export function removeMarks(tokens: readonly Token[], policy: Policy): readonly Token[] {
  if (!tokens.some(({ fate }) => fate)) return tokens;
  const output: Token[] = [];
  /** By depth, since a text box can lie between two marks: the mark of a first half that has text. */
  const firstHalves = new Map<number, Token>();
  let depth = 0;
  let carried: Token[] = [];

  tokens.forEach((original, at) => {
    if (original.kind === "open") depth++;
    else if (original.kind === "close") depth--;
    if (original.kind === "mark" || original.level !== "block") output.push(...carried.splice(0));
    if (original.kind !== "mark") {
      output.push(original);
      return;
    }
    const first = firstHalves.get(depth);
    firstHalves.delete(depth);
    const mark = first ? joinedMark(first, original, policy) : original;
    if (!mark.fate) {
      output.push(mark);
      return;
    }

    const [previous, next] = [nearest(output, output.length - 1, -1), nearest(tokens, at + 1, 1) as Token];
    const hasContent = isInParagraph(previous);
    if (next.kind === "mark" || isInParagraph(next)) {
      if (hasContent) firstHalves.set(depth, mark);
    } else if (next.kind === "close" || next.element.name === "w:sectPr") {
      // A cell or story must end in a paragraph.
      const dropped = !hasContent && previous?.kind === "mark" && policy("lastParagraph") === "dropped-if-empty";
      if (!dropped) output.push({ ...mark, fate: undefined });
    } else if (hasContent && opens(next, "w:tbl") && policy("paragraphBeforeTable") === "enters-first-cell") {
      carried = output.splice(paragraphStart(output));
    } else if (hasContent) output.push({ ...mark, fate: undefined });
  });
  return output;
}

function paragraphStart(output: readonly Token[]): number {
  let depth = 0;
  for (let at = output.length - 1; at >= 0; at--) {
    const { kind, level } = output[at] as Token;
    if (depth === 0 && level === "block" && kind !== "marker") return at + 1;
    depth += Number(kind === "close") - Number(kind === "open");
  }
  return 0;
}

function joinedMark(first: Token, second: Token, policy: Policy): Token {
  const isOwn = (each: Revision): boolean => isContentRevision(each) || each.kind === "sectPrChange";
  const taken: Token = {
    ...second,
    format: format({ ...first.format, sectPr: second.format.sectPr }),
    revisions: combined(
      second.revisions.filter(isOwn),
      first.revisions.filter((each) => !isOwn(each)),
    ),
  };
  const summary = (mark: Token): string => mark.format.key + mark.revisions.map(({ key }) => key).join();
  return summary(taken) !== summary(second) && policy("joinProperties") === "first-with-text" ? taken : second;
}
