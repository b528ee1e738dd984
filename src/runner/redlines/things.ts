import type { Attach } from "../../base/protocol/edits.js";
import { fieldCharacter, type Token, textOf } from "../../oracles/view/token.js";
import { nameOf } from "./change.js";
import { formatText, xmlOf } from "./formatting.js";
import { passageOf } from "./new-content.js";
import { Obstacle, type ReplaySession } from "./session.js";

/** Inserts a field or a link. Their text then gets the reviewer's format. */
export async function insertThing(
  replay: ReplaySession,
  paragraph: number,
  offset: number,
  attach: Attach,
  tokens: readonly Token[],
): Promise<void> {
  const first = tokens[0] as Token;
  const at = replay.address(paragraph, offset, offset);
  const { text, stretches } = passageOf(tokens.filter((each) => textOf(each) !== ""));
  const url = /^hyperlink (.+)$/.exec(first.element.attributes["r:id"] ?? "")?.[1];
  if (tokens.filter(fieldCharacter).map(fieldCharacter).join() === "begin,separate,end" && fieldCharacter(first)) {
    const code = tokens.filter(({ element }) => element.name === "w:instrText");
    const instruction = code.map((each) => each.text).join("");
    // The parts of a field have no width, so they cannot be formatted afterwards.
    const formatting = replay.session.capabilities.properties && {
      runProperties: xmlOf(replay, "rPr", first.format.rPr),
      instructionProperties: xmlOf(replay, "rPr", code[0]?.format.rPr),
    };
    await replay.make({ kind: "insert-field", at, attach, instruction, text, ...formatting });
  } else if (url && text) await replay.make({ kind: "insert-hyperlink", at, attach, url, text });
  else throw new Obstacle("inexpressible", `inserts ${nameOf(first)}`);
  for (const { start, end, formatting } of stretches)
    formatText(replay, paragraph, { start: offset + start, end: offset + end, formatting });
}
