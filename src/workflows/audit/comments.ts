import { streamsOf } from "../../oracles/proposals/streams.js";
import { memoized } from "../../oracles/view/memoized.js";
import type { Stamp } from "../../oracles/view/revision.js";
import { textSections } from "../../oracles/view/sections.js";
import { type Token, textOf } from "../../oracles/view/token.js";
import { partWithRole, type Story, type View } from "../../oracles/view/view.js";
import { type Spot, spotOf } from "./places.js";

export interface Comment extends Stamp {
  readonly label: string;
  readonly story: Story;
  readonly text: string;
  /** Where its reference stands. Without one, nobody sees it. */
  readonly spot: Spot | undefined;
  /** The text that it is about, and a little of what leads up to that. */
  readonly about: string;
  readonly lead: string;
  readonly isClosed: boolean;
  /** The id of the comment that it answers. */
  readonly parent: string | undefined;
}

const leadLength = 30;

export const commentsIn = memoized((view: View): Comment[] => {
  const sections = [...textSections(view)].filter(([, { story }]) => story.kind === "comment");
  if (sections.length === 0) return [];
  const anchors = anchorsIn(view);
  const threads = threadsIn(view);
  return sections
    .filter(([, section], at) => sections.findIndex(([, other]) => other === section) === at)
    .map(([label, { story }]) => {
      const { "w:author": author = "", "w:date": date = "" } = (story.tokens[0] as Token).element.attributes;
      const text = story.tokens.map((each) => (each.kind === "mark" ? " " : textOf(each))).join("");
      const { spot, about = "", lead = "" } = anchors.get(`comment ${story.id}`) ?? {};
      const { isClosed = false, parent } = threads.get(story.id) ?? {};
      return { label, story, author, date, text: text.trim(), spot, about, lead, isClosed, parent };
    });
});

type Anchor = { spot?: Spot; about: string; lead: string };

function anchorsIn(view: View): Map<string, Anchor> {
  const anchors = new Map<string, Anchor>();
  for (const stream of streamsOf(view).values()) {
    const open = new Set<Anchor>();
    let lead = "";
    for (const placed of stream) {
      const { link, element } = placed.token;
      const text = textOf(placed.token);
      for (const anchor of open) anchor.about += text;
      if (text) lead = (lead + text.replace(/\s/g, "")).slice(-leadLength);
      if (!link?.startsWith("comment ")) continue;
      const anchor = anchors.get(link) ?? { about: "", lead };
      anchors.set(link, anchor);
      if (element.name === "w:commentRangeStart") open.add(anchor);
      else if (element.name === "w:commentRangeEnd") open.delete(anchor);
      else anchor.spot ??= spotOf(placed);
    }
  }
  return anchors;
}

/** The part that extends comments names them by their order, as `comment 2`. */
function threadsIn(view: View): Map<string, Pick<Comment, "isClosed" | "parent">> {
  const stories = partWithRole(view, "comments")?.stories.filter(({ kind }) => kind === "comment") ?? [];
  const idOf = (name = ""): string | undefined => stories[Number(/^comment (\d+)$/.exec(name)?.[1]) - 1]?.id;
  const entries = partWithRole(view, "commentsExtended")?.stories[0]?.tokens[0]?.element.children ?? [];
  return new Map(
    entries.map(({ attributes }) => [
      idOf(attributes["w15:paraId"]) ?? "",
      {
        isClosed: ["1", "true", "on"].includes(attributes["w15:done"] ?? ""),
        parent: idOf(attributes["w15:paraIdParent"]),
      },
    ]),
  );
}

const likeEnough = 4;

/** Each earlier comment with what became of it. Ids change at a save, so they only break ties. */
export function pairComments(before: View, after: View): Map<Comment, Comment> {
  const likeness = (a: Comment, b: Comment): number =>
    4 * Number(a.text === b.text) +
    2 * Number(a.author === b.author) +
    2 * Number(a.about === b.about && a.lead === b.lead) +
    Number(a.date === b.date) +
    0.5 * Number(a.story.id === b.story.id) +
    Number(a.author === b.author && a.date === b.date);
  const candidates = commentsIn(before)
    .flatMap((a) => commentsIn(after).map((b) => ({ a, b, score: likeness(a, b) })))
    .filter(({ score }) => score >= likeEnough)
    .sort((x, y) => y.score - x.score);
  const pairs = new Map<Comment, Comment>();
  const taken = new Set<Comment>();
  for (const { a, b } of candidates) {
    if (pairs.has(a) || taken.has(b)) continue;
    pairs.set(a, b);
    taken.add(b);
  }
  return pairs;
}
