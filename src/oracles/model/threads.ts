import { type Element, element, noAttributes } from "../view/element.js";
import { memoized } from "../view/memoized.js";
import { textSections } from "../view/sections.js";
import { token } from "../view/token.js";
import { mapStories, partWithRole, type Story, type View } from "../view/view.js";
import { withStory } from "./new-stories.js";

/** What `commentsExtended.xml` says of comments, by their ids. */
export type Threads = ReadonlyMap<string, { readonly parent: string | undefined; readonly done: boolean }>;

export function commentsOf(view: View): Story[] {
  return partWithRole(view, "comments")?.stories.filter(({ kind }) => kind === "comment") ?? [];
}

export const threadsOf = memoized((view: View): Threads => {
  const ids = new Map(commentsOf(view).map(({ id }, index) => [`comment ${index + 1}`, id]));
  const entries = partWithRole(view, "commentsExtended")?.stories[0]?.tokens[0]?.element.children ?? [];
  return new Map(
    entries.map(({ attributes }) => [
      ids.get(attributes["w15:paraId"] ?? "") ?? "",
      {
        parent: ids.get(attributes["w15:paraIdParent"] ?? ""),
        done: /^(1|true|on)$/.test(attributes["w15:done"] ?? ""),
      },
    ]),
  );
});

/** A comment's id, and those of its replies. */
export function threadFrom(threads: Threads, id: string): Set<string> {
  const ids = new Set([id]);
  for (const known of ids) for (const [other, { parent }] of threads) if (parent === known) ids.add(other);
  return ids;
}

/** Writes the threads in one spelling, in place of all the parts that extend comments. */
export function withThreads(view: View, threads: Threads): View {
  const comments = commentsOf(view);
  const names = new Map(comments.map(({ id }, index) => [id, `comment ${index + 1}`]));
  const entries = comments.flatMap(({ id }): Element[] => {
    const { parent = "", done = false } = threads.get(id) ?? {};
    if (!names.has(parent) && !done) return [];
    const attributes = { "w15:paraId": names.get(id) ?? "", "w15:paraIdParent": names.get(parent) ?? "" };
    return [element("w15:commentEx", { ...attributes, "w15:done": String(Number(done)) })];
  });
  const bare = { ...view, parts: view.parts.filter(({ role }) => !/^comments(Extended|Ids|Extensible)$/.test(role)) };
  const tokens = [token("object", "block", element("w15:commentsEx", noAttributes, entries))];
  return entries.length > 0 ? withStory(bare, "commentsExtended", { kind: "other", id: "", tokens }) : bare;
}

export function withoutAnchors(view: View, ids: ReadonlySet<string>): View {
  const links = new Set<string | undefined>([...ids].map((id) => `comment ${id}`));
  return mapStories(view, (story) =>
    story.kind !== "other" && story.tokens.some(({ link }) => links.has(link))
      ? { ...story, tokens: story.tokens.filter(({ link }) => !links.has(link)) }
      : story,
  );
}

export function withoutComments(view: View, ids: ReadonlySet<string>): View {
  return mapStories(withoutAnchors(view, ids), (story) =>
    story.kind === "comment" && ids.has(story.id) ? undefined : story,
  );
}

/**
 * A comment in a removed row or text box has no place left to stay in. An engine that keeps comments may anchor it
 * wherever it likes, so `actual` is compared without the anchors of those that the model has left with none.
 */
export function withoutRescuedAnchors(actual: View, before: View, expected: View): View {
  const anchored = (view: View): string[] =>
    [...textSections(view)].flatMap(([label, { story }]) => (label.startsWith("comment ") ? [story.id] : []));
  const kept = anchored(expected);
  const lost = new Set(anchored(before).filter((id) => !kept.includes(id)));
  return lost.size > 0 ? withoutAnchors(actual, lost) : actual;
}
