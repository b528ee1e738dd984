import { fieldCharacter, type Token } from "../view/token.js";
import type { Policy } from "./policy.js";

/** Word can leave a tracked field's separator, or a piece of its code, unmarked. Those go when both its ends do. */
export function removeFieldRemains(tokens: readonly Token[], policy: Policy): readonly Token[] {
  const fields: number[][] = [];
  const remains = new Set<number>();
  tokens.forEach((each, at) => {
    const type = fieldCharacter(each);
    if (type === "begin") fields.push([]);
    if (type || each.element.name === "w:instrText") fields.at(-1)?.push(at);
    const parts = (type === "end" && fields.pop()) || [];
    if (!each.fate || !tokens[parts[0] ?? -1]?.fate) return;
    for (const part of parts) if (!tokens[part]?.fate) remains.add(part);
  });
  if (remains.size === 0 || policy("fieldRemains") === "kept") return tokens;
  return tokens.map((each, at) => (remains.has(at) ? { ...each, fate: "removed" } : each));
}
