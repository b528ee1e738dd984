import { combined, isInsertion, type Revision } from "./revision.js";
import { closeOf, fieldCharacter, type Token } from "./token.js";

/**
 * Word marks a new field's ends and leaves its result plain, yet rejects it whole. So all that lies between two ends
 * that one author inserted counts as inserted. This marks it so, in the paragraph that starts at `first`.
 */
export function markInsertedFields(tokens: Token[], first: number): void {
  const begins: number[] = [];
  const insertionAt = (at: number | undefined): Revision | undefined =>
    tokens[at ?? -1]?.revisions.find((each) => each.kind === "ins" && !each.of);
  for (let at = first; at < tokens.length; at = after(tokens, at)) {
    const type = fieldCharacter(tokens[at] as Token);
    if (type === "begin") begins.push(at);
    if (type !== "end") continue;
    const begin = begins.pop();
    const insertion = insertionAt(begin);
    if (!insertion || insertion.author !== insertionAt(at)?.author) continue;
    for (let inside = begin as number; inside < at; inside = after(tokens, inside)) {
      const each = tokens[inside] as Token;
      if (each.level === "run" && each.element.name !== "w:commentReference" && !each.revisions.some(isInsertion))
        tokens[inside] = { ...each, revisions: combined(each.revisions, [insertion]) };
    }
  }
}

/** A text box has paragraphs and fields of its own. */
function after(tokens: readonly Token[], at: number): number {
  const { kind, level } = tokens[at] as Token;
  return (kind === "open" && level === "run" ? closeOf(tokens, at) : at) + 1;
}
