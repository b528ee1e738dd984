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
  const torn = new Set<string | undefined>();
  const kept = tokens.flatMap((each): Token[] => {
    if (!isAtRisk(each)) return [each];
    if (lostLinks.has(each.link ?? "")) return [];
    const partner = standing.get(endOf(each.link, !isStart(each)));
    if (!partner && !each.link?.startsWith("comment ")) return [];
    if (!partner) return policy("commentAroundRemoval") === "kept-without-range" ? [] : [{ ...each, fate: undefined }];
    if (policy("tornRange") === "shrinks") return [{ ...each, fate: undefined }];
    if (policy("tornRange") === "removed") torn.add(each.link);
    else moved.set(partner, { ...each, fate: undefined, level: partner.level });
    return [];
  });
  return kept.flatMap((each) => {
    if (torn.has(each.link)) return [];
    const other = moved.get(each);
    if (!other) return [each];
    return isStart(other) ? [other, each] : [each, other];
  });
}

const weightless = new Set(["w:r", "w:commentReference", "w:lastRenderedPageBreak"]);

/** For each bookmark and comment that has both its ends here, whether anything lies between them. */
function holdsContent(tokens: readonly Token[]): Map<string, boolean> {
  const starts = new Map<string, number>();
  const ranges = new Map<string, boolean>();
  let position = 0;
  for (const { kind, level, element, link = "" } of tokens) {
    if (kind === "mark" || (level === "run" && !weightless.has(element.name))) position++;
    else if (kind !== "marker" || !/^(bookmark|comment) /.test(link)) continue;
    else if (element.name.endsWith("Start")) starts.set(link, position);
    else if (starts.has(link)) ranges.set(link, starts.get(link) !== position);
  }
  return ranges;
}

/** A bookmark or a comment goes once all that it covered is gone. One that covered nothing before stays. */
export function removeEmptiedRanges(
  before: readonly Token[],
  after: readonly Token[],
  policy: Policy,
): readonly Token[] {
  const empty = [...holdsContent(after)].flatMap(([link, holds]) => (holds ? [] : [link]));
  if (empty.length === 0) return after;
  const earlier = holdsContent(before);
  const gone = new Set<string | undefined>(
    empty.filter(
      (link) =>
        earlier.get(link) &&
        policy(link.startsWith("comment") ? "commentAroundRemoval" : "emptiedBookmark") === "removed",
    ),
  );
  return gone.size === 0 ? after : after.filter(({ link }) => !gone.has(link));
}
