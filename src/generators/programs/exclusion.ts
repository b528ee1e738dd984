import type { EditKind } from "../../base/protocol/edits.js";
import { isDeletion } from "../../oracles/view/revision.js";
import { holdsWholeFields, type Thing } from "../../oracles/view/things.js";
import { closeOf, opens, type Token } from "../../oracles/view/token.js";
import type { Span, Surveyed } from "./survey.js";

/** A site at which an edit has no one right result. `span` is missing for a site that is not in text. */
export interface Exclusion {
  readonly name: string;
  readonly edits: readonly EditKind[];
  /** The last generator version that has it, where Word's answer has since been learnt. */
  readonly until?: number;
  readonly applies: (at: Surveyed, span: Span | undefined, thing: Thing | undefined) => boolean;
}

export const isRevised = ({ revisions }: Token): boolean => revisions.length > 0;
export const isDeleted = ({ revisions }: Token): boolean => revisions.some(isDeletion);

/** Whether striking the tokens would leave an empty wrapper. Tables and text boxes go whole, whatever they hold. */
export function holdsWrapper(tokens: readonly Token[], countsEmptyLinks = true): boolean {
  for (let at = 0; at < tokens.length; at++) {
    const each = tokens[at] as Token;
    if (each.kind !== "open") continue;
    const end = closeOf(tokens, at);
    if (each.level === "run" || opens(each, "w:tbl")) at = end;
    else if (!opens(each, "w:hyperlink")) return true;
    else if (countsEmptyLinks && !tokens.slice(at, end).some(({ level }) => level === "run")) return true;
  }
  return false;
}

/** Whether the tokens are whole elements and whole fields. */
export function isWhole(tokens: readonly Token[]): boolean {
  let depth = 0;
  for (const { kind } of tokens) {
    depth += Number(kind === "open") - Number(kind === "close");
    if (depth < 0) return false;
  }
  return depth === 0 && holdsWholeFields(tokens);
}
