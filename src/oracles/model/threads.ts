import { type Element, element, noAttributes } from "../view/element.js";
import { memoized } from "../view/memoized.js";
import { token } from "../view/token.js";
import { mapStories, partWithRole, type Story, type View } from "../view/view.js";
import { withStory } from "./with-story.js";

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

/** Removes comments with their replies, and with their entries in the parts that extend comments. */
export function withoutThreads(view: View, ids: readonly string[]): View {
  const gone = new Set(ids.flatMap((id) => [...threadFrom(threadsOf(view), id)]));
  const kept = commentsOf(view).flatMap(({ id }, index) => (gone.has(id) ? [] : [`comment ${index + 1}`]));
  const names = new Map(kept.map((name, index) => [name, `comment ${index + 1}`]));
  return withEntries(withoutComments(view, gone), (name) => names.get(name) ?? (isKnown(name) ? undefined : name));
}

/** A view less the entries that extend no comment. */
export function withoutStaleEntries(view: View): View {
  return withEntries(view, (name) => (isKnown(name) ? name : undefined));
}

/** The view names a comment's paragraph for the comment's place in its part. */
function isKnown(paragraphId: string): boolean {
  return paragraphId.startsWith("comment ");
}

/** Renames the comments in the parts that extend them. An entry goes if its comment gets no name. */
function withEntries(view: View, nameOf: (paragraphId: string) => string | undefined): View {
  const lostIds = new Set<string | undefined>();
  const renamed = ({ name, attributes, children }: Element): Element[] => {
    const own = attributes["w15:paraId"] ?? attributes["w16cid:paraId"];
    if (own !== undefined && nameOf(own) === undefined) {
      lostIds.add(attributes["w16cid:durableId"] ?? "");
      return [];
    }
    const values = Object.entries(attributes).map(([key, value]) => [
      key,
      key.includes(":paraId") ? (nameOf(value) ?? value) : value,
    ]);
    return [element(name, Object.fromEntries(values), children)];
  };
  const inParts = (of: View, role: RegExp, change: (entry: Element) => Element[]): View =>
    mapStories(of, (story, part) => {
      if (!role.test(part.role)) return story;
      const tokens = story.tokens.map((each) => {
        const { name, attributes, children } = each.element;
        return { ...each, element: element(name, attributes, children.flatMap(change)) };
      });
      return { ...story, tokens };
    });
  return inParts(inParts(view, /^comments(Extended|Ids)$/, renamed), /^commentsExtensible$/, (entry) =>
    lostIds.has(entry.attributes["w16cex:durableId"]) ? [] : [entry],
  );
}
