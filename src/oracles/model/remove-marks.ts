import { combined, isContentRevision, type Revision } from "../view/revision.js";
import { closeOf, type Format, format, noFormat, opens, type Token } from "../view/token.js";
import type { Policy } from "./policy.js";

const lastParagraphOf: Readonly<Record<string, "lastParagraphOfBody" | "lastParagraphOfCell">> = {
  "w:body": "lastParagraphOfBody",
  "w:tc": "lastParagraphOfCell",
};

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
  const containers: string[] = [];
  let carried: Token[] = [];

  tokens.forEach((original, at) => {
    if (original.kind === "open") containers.push(original.element.name);
    else if (original.kind === "close") containers.pop();
    const depth = containers.length;
    if (original.kind === "mark" || original.level !== "block") for (const each of carried.splice(0)) output.push(each);
    if (original.kind !== "mark") {
      // The end of a range must not come to stand before its start.
      (original.kind === "marker" && carried.length > 0 ? carried : output).push(original);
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
      // A cell or story must end in a paragraph, and so must a section.
      const mayGo = !hasContent && previous?.kind === "mark" && !previous.format.sectPr;
      const dropped =
        mayGo && policy(lastParagraphOf[containers.at(-1) ?? ""] ?? "lastParagraph") === "dropped-if-empty";
      const endsControl = containers.at(-1) === "w:sdtContent";
      if (!dropped)
        output.push(
          endsControl
            ? surviving(mark, noFormat, () => policy("lastMarkOfControl") === "loses-properties")
            : { ...mark, fate: undefined },
        );
    } else if (hasContent && opens(next, "w:tbl") && policy("paragraphBeforeTable") === "enters-first-cell") {
      carried = output.splice(paragraphStart(output));
    } else if (hasContent) {
      const beyond = firstMarkInControl(tokens, at) ?? mark;
      output.push(surviving(mark, beyond.format, () => policy("markBeforeControl") === "takes-next-properties"));
    }
  });
  return output;
}

/** No join crosses the edge of a control. The mark stays there, and takes other properties. */
function surviving(mark: Token, { pPr, rPr }: Format, isWanted: () => boolean): Token {
  const taken = format({ pPr, rPr, sectPr: mark.format.sectPr });
  if (taken.key === mark.format.key || !isWanted()) return { ...mark, fate: undefined };
  return { ...mark, fate: undefined, format: taken, revisions: mark.revisions.filter(({ of }) => of !== "numbering") };
}

/** The mark of the paragraph with which the control after `at` starts, if there is both. */
function firstMarkInControl(tokens: readonly Token[], at: number): Token | undefined {
  for (let next = at + 1; next < tokens.length; next++) {
    const each = tokens[next] as Token;
    const { kind, level, element } = each;
    if (kind === "mark") return each;
    if (kind === "open" && (level !== "block" || /^w:sdt(End)?Pr$/.test(element.name))) next = closeOf(tokens, next);
    else if (level === "block" && kind !== "marker" && !opens(each, "w:sdt") && !opens(each, "w:sdtContent")) break;
  }
  return undefined;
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
