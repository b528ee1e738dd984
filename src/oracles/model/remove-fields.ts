import { fieldCharacter, type Token } from "../view/token.js";
import type { Policy } from "./policy.js";

/**
 * A field that loses both its ends loses its code and separator, marked or not. The view counts the result of an
 * inserted field as inserted, so a result that is left here is a deleted field's, or spans paragraphs.
 */
export function removeFieldRemains(tokens: readonly Token[], policy: Policy): readonly Token[] {
  const fields: number[][] = [];
  const [remains, results] = [new Set<number>(), new Set<number>()];
  tokens.forEach((each, at) => {
    const type = fieldCharacter(each);
    if (type === "begin") fields.push([]);
    if (type || each.element.name === "w:instrText") fields.at(-1)?.push(at);
    const parts = (type === "end" && fields.pop()) || [];
    if (!each.fate || !tokens[parts[0] ?? -1]?.fate) return;
    for (const part of parts) if (!tokens[part]?.fate) remains.add(part);
    for (let inside = parts[0] as number; inside < at; inside++) {
      const { kind, level, fate } = tokens[inside] as Token;
      if (level === "run" && kind !== "close" && !fate && !remains.has(inside)) results.add(inside);
    }
  });
  if (remains.size > 0 && policy("fieldRemains") === "kept") return tokens;
  if (results.size > 0 && policy("fieldResult") === "removed") for (const at of results) remains.add(at);
  return remains.size === 0
    ? tokens
    : tokens.map((each, at) => (remains.has(at) ? { ...each, fate: "removed" } : each));
}
