import type { EditOf } from "../../base/protocol/edits.js";
import { opens, type Token } from "../view/token.js";
import { strikings } from "./block-edits.js";
import { withMarkedControl } from "./inline-edits.js";
import type { RevisionWriter } from "./revision-writer.js";
import { removed } from "./sweep.js";
import { type Line, pointOf, pointsAround, type Variants } from "./text-edits.js";

// The edits that have two addresses.

type Move = [source: readonly Token[], destination: readonly Token[]];

/** One half of a move. The range around a whole paragraph ends after it. */
function half(content: readonly Token[], kind: "moveFrom" | "moveTo", writer: RevisionWriter): readonly Token[] {
  if (writer.isDirect)
    return kind === "moveTo" ? content : content.map((each) => (each.kind === "close" ? each : removed(each)));
  let tokens = content.map((each) => (each.level === "run" || each.kind === "mark" ? writer.marked(each, kind) : each));
  for (let at = tokens.length - 1; at >= 0; at--) {
    if (opens(tokens[at] as Token, "w:sdt"))
      tokens = withMarkedControl(
        tokens,
        at,
        kind === "moveTo" ? "customXmlMoveToRange" : "customXmlMoveFromRange",
        writer,
      );
  }
  const [start, end] = writer.range(`${kind}Range`, writer.id);
  return [start, ...tokens, content.at(-1)?.kind === "mark" ? { ...end, level: "block" } : end];
}

export function* moveText(
  { tokens, range }: Line,
  to: Line,
  { attach }: EditOf<"move-text">,
  writer: RevisionWriter,
): Generator<Move> {
  const content = range.map((at) => tokens[at] as Token);
  const source = tokens.toSpliced(range[0] as number, range.length, ...half(content, "moveFrom", writer));
  for (const point of new Set([pointOf(to, attach), ...pointsAround(to)]))
    yield [source, to.tokens.toSpliced(point, 0, ...half(content, "moveTo", writer))];
}

export function moveParagraph({ tokens }: Line, to: Line, writer: RevisionWriter): Move {
  return [half(tokens, "moveFrom", writer), [...half(tokens, "moveTo", writer), ...to.tokens]];
}

export function* deleteRange(from: Line, between: readonly Token[], to: Line, writer: RevisionWriter): Variants {
  const [start, end] = [from.range[0] as number, (to.range.at(-1) as number) + 1];
  for (const struck of strikings([...from.tokens.slice(start), ...between, ...to.tokens.slice(0, end)], writer))
    yield [...from.tokens.slice(0, start), ...struck, ...to.tokens.slice(end)];
}
