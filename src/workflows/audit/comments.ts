import { streamsOf } from "../../oracles/proposals/streams.js";
import { memoized } from "../../oracles/view/memoized.js";
import { isDeletion, type Stamp } from "../../oracles/view/revision.js";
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
  /** That text as it would read with all changes accepted, or else what they delete. */
  readonly shown: string;
  readonly isClosed: boolean;
  /** The id of the comment that it answers. */
  readonly parent: string | undefined;
  /** What that comment says. */
  readonly replyTo: string | undefined;
}

const leadLength = 30;

export const commentsIn = memoized((view: View): Comment[] => {
  const sections = [...textSections(view)].filter(([, { story }]) => story.kind === "comment");
  if (sections.length === 0) return [];
  const anchors = anchorsIn(view);
  const threads = threadsIn(view);
  const labels = new Map(sections.toReversed().map(([label, { story }]) => [story, label]));
  const wordsOf = ({ tokens }: Story): string =>
    tokens
      .map((each) => (each.kind === "mark" ? " " : textOf(each)))
      .join("")
      .trim();
  const texts = new Map([...labels.keys()].map((story) => [story.id, wordsOf(story)]));
  return sections
    .filter(([label, { story }]) => labels.get(story) === label)
    .map(([label, { story }]) => {
      const { "w:author": author = "", "w:date": date = "" } = (story.tokens[0] as Token).element.attributes;
      const { spot, about = "", lead = "", standing = "" } = anchors.get(`comment ${story.id}`) ?? {};
      const { isClosed = false, parent } = threads.get(story.id) ?? {};
      const [text, replyTo] = [wordsOf(story), parent === undefined ? undefined : texts.get(parent)];
      return {
        label,
        story,
        author,
        date,
        text,
        spot,
        about,
        lead,
        shown: standing || about,
        isClosed,
        parent,
        replyTo,
      };
    });
});

const commentsById = memoized((view: View) => new Map(commentsIn(view).map((each) => [each.story.id, each])));

/** The same comment in another view of its document. */
export function within(view: View, { story }: Comment): Comment | undefined {
  return commentsById(view).get(story.id);
}

type Anchor = { spot?: Spot; about: string; standing: string; lead: string };

function anchorsIn(view: View): Map<string, Anchor> {
  const anchors = new Map<string, Anchor>();
  for (const stream of streamsOf(view).values()) {
    const open = new Set<Anchor>();
    let lead = "";
    for (const placed of stream) {
      const { link, element } = placed.token;
      const text = textOf(placed.token);
      for (const anchor of text ? open : []) {
        anchor.about += text;
        if (!placed.token.revisions.some(isDeletion)) anchor.standing += text;
      }
      if (text) lead = (lead + text.replace(/\s/g, "")).slice(-leadLength);
      if (!link?.startsWith("comment ")) continue;
      const anchor = anchors.get(link) ?? { about: "", standing: "", lead };
      anchors.set(link, anchor);
      if (element.name === "w:commentRangeStart") open.add(anchor);
      else if (element.name === "w:commentRangeEnd") open.delete(anchor);
      else anchor.spot ??= spotOf(view, placed);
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

/** What two comments can share, and what each counts. Ids change at a save, so they only break ties. */
const traits: readonly (readonly [weight: number, of: (comment: Comment) => string])[] = [
  [4, ({ text }) => text],
  [2, ({ author }) => author],
  [2, ({ about, lead }) => `${lead}\u0000${about}`],
  [1, ({ date }) => date],
  [0.5, ({ story }) => story.id],
];
const likeEnough = 4;

/** The sets of traits that are enough to pair two comments, the weightiest first. An author and a date count one more. */
const likenesses = Array.from({ length: 2 ** traits.length }, (_, bits) => {
  const shared = traits.filter((_, at) => bits & (1 << at));
  return { shared, score: shared.reduce((sum, [weight]) => sum + weight, Number((bits & 0b1010) === 0b1010)) };
})
  .filter(({ score }) => score >= likeEnough)
  .sort((a, b) => b.score - a.score);

/** Each earlier comment with what became of it. */
export function pairComments(before: View, after: View): Map<Comment, Comment> {
  const pairs = new Map<Comment, Comment>();
  const [earlier, later] = [new Set(commentsIn(before)), new Set(commentsIn(after))];
  for (const { shared } of likenesses) {
    if (earlier.size === 0 || later.size === 0) break;
    const keyOf = (comment: Comment): string => shared.map(([, of]) => of(comment)).join("\u0001");
    const waiting = new Map<string, Comment[]>();
    for (const each of [...later].reverse())
      if (!waiting.get(keyOf(each))?.push(each)) waiting.set(keyOf(each), [each]);
    for (const was of earlier) {
      const is = waiting.get(keyOf(was))?.pop();
      if (!is) continue;
      pairs.set(was, is);
      earlier.delete(was);
      later.delete(is);
    }
  }
  return pairs;
}
