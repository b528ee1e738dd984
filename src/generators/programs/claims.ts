import type { EditKind } from "../../base/protocol/edits.js";
import { holders } from "../../oracles/model/format-edits.js";
import { commentsOf, threadFrom, threadsOf } from "../../oracles/model/threads.js";
import { outlineOf } from "../../oracles/view/outline.js";
import { closeOf, type Token } from "../../oracles/view/token.js";
import type { Story, View } from "../../oracles/view/view.js";
import { kindNamed } from "./kinds/kinds.js";
import type { Site } from "./sites.js";

/** The paragraphs of a story that an edit needs for itself. */
export interface Claim {
  readonly story: Story;
  readonly from: number;
  readonly to: number;
}

export function collide(own: readonly Claim[], others: readonly Claim[]): boolean {
  return own.some((a) => others.some((b) => a.story === b.story && a.from <= b.to && b.from <= a.to));
}

/** The number of the paragraph that holds a token, or else follows it. */
function paragraphAt(story: Story, at: number): number {
  const outline = outlineOf(story);
  let [low, high] = [0, outline.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((outline[middle]?.mark ?? 0) < at) low = middle + 1;
    else high = middle;
  }
  return low;
}

const holderOf: Partial<Record<EditKind, string>> = holders;

/** An edit that can take a mark away, or put something between two, claims the neighbouring paragraphs too. */
export function claimsOf(view: View, kind: EditKind, { at, section, thing }: Site, destination?: Site): Claim[] {
  const { story } = section;
  const { tokens, box } = story;
  if (box) return [{ story: box.host, from: paragraphAt(box.host, box.open), to: paragraphAt(box.host, box.open) }];
  const { claims } = kindNamed(kind);
  const container = claims === "table" ? at.table : claims === "row" ? at.row : undefined;
  if (container !== undefined)
    return [{ story, from: paragraphAt(story, container) - 1, to: paragraphAt(story, closeOf(tokens, container)) }];
  if (thing && kind.endsWith("-comment")) return threadClaims(view, story, tokens[thing.first] as Token);
  const { number } = at.paragraph;
  // A cell may start with a table, so that its own properties lie paragraphs before its first one.
  const holder = at.paragraph.ancestors.findLast((index) => tokens[index]?.element.name === holderOf[kind]);
  if (holder !== undefined) return [{ story, from: paragraphAt(story, holder), to: number }];
  const other = destination?.at.paragraph.number ?? (thing?.last ? paragraphAt(story, thing.last) : number);
  const margin = Number(claims === "neighbours");
  return [{ story, from: Math.min(number, other) - margin, to: Math.max(number, other) + margin }];
}

function threadClaims(view: View, story: Story, { link = "" }: Token): Claim[] {
  const ids = threadFrom(threadsOf(view), link.slice("comment ".length));
  const links = new Set<string | undefined>([...ids].map((id) => `comment ${id}`));
  const isAnchor = (each: Token): boolean => links.has(each.link);
  const [first, last] = [story.tokens.findIndex(isAnchor), story.tokens.findLastIndex(isAnchor)];
  const comments = commentsOf(view).filter(({ id }) => ids.has(id));
  return [
    { story, from: paragraphAt(story, first) - 1, to: paragraphAt(story, last) + 1 },
    ...comments.map((comment) => ({ story: comment, from: 0, to: Infinity })),
  ];
}
