import type { Token } from "../view/token.js";
import type { Policy } from "./policy.js";

/**
 * A range that lay wholly in removed content goes with it, and one that lost one end keeps both. A comment's
 * range follows its reference mark: `lostLinks` holds those that went.
 */
export function removeMarkers(
  tokens: readonly Token[],
  lostLinks: ReadonlySet<string>,
  policy: Policy,
): readonly Token[] {
  const isAtRisk = ({ kind, fate, link = "" }: Token): boolean =>
    kind === "marker" && (fate === "removed" || lostLinks.has(link));
  if (!tokens.some(isAtRisk)) return tokens;

  const standing = new Map<string, Token>();
  const endOf = (link: string | undefined, isStart: boolean): string => `${link} ${isStart}`;
  const isStart = ({ element }: Token): boolean => element.name.endsWith("Start");
  for (const each of tokens)
    if (each.kind === "marker" && !each.fate) standing.set(endOf(each.link, isStart(each)), each);

  const moved = new Map<Token, Token>();
  const kept = tokens.flatMap((each): Token[] => {
    if (!isAtRisk(each)) return [each];
    if (lostLinks.has(each.link ?? "")) return [];
    const partner = standing.get(endOf(each.link, !isStart(each)));
    if (!partner && !each.link?.startsWith("comment ")) return [];
    if (!partner || policy("tornRange") === "shrinks") return [{ ...each, fate: undefined }];
    moved.set(partner, { ...each, fate: undefined, level: partner.level });
    return [];
  });
  return kept.flatMap((each) => {
    const other = moved.get(each);
    if (!other) return [each];
    return isStart(other) ? [other, each] : [each, other];
  });
}
