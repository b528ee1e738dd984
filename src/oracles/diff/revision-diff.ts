import { memoized } from "../view/memoized.js";
import { stampKey } from "../view/revision.js";
import { revisedSections } from "../view/sections.js";
import type { Token } from "../view/token.js";
import type { View } from "../view/view.js";
import type { Detail } from "./difference.js";
import { absent, type Difference, differenceOf } from "./difference.js";
import { normalize } from "./normalize.js";
import { plainName } from "./plain-names.js";
import { clipPair, showToken } from "./show.js";

interface Entry {
  readonly path: [string, string];
  readonly story: string;
  readonly kind: string;
  /** The bare content, and the content with who and when. */
  content: string;
  stamps: string;
  lastStamp: string;
  /** In order, each once in a row. */
  readonly authors: string[];
  /** How much of it carries each stamp. */
  readonly lengths: Map<string, number>;
}

/** For each story and kind of revision, all that is pending. */
type RevisionIndex = Map<string, Entry>;
type Aspect = "content" | "stamps" | "shares";

const revisionIndexOf = memoized((view: View): RevisionIndex => {
  const index: RevisionIndex = new Map();
  for (const [label, { story }] of revisedSections(view)) {
    for (const token of normalize(story, view).marked)
      for (const revision of token.revisions) enter(index, label, story.kind, token, revision);
  }
  return index;
});

function enter(
  index: RevisionIndex,
  label: string,
  story: string,
  token: Token,
  revision: Token["revisions"][number],
): void {
  const kind = revision.of ? `${revision.kind} of ${revision.of}` : revision.kind;
  const entry: Entry = index.get(`${label} ${kind}`) ?? {
    path: [label, kind],
    story,
    kind: revision.kind,
    content: "",
    stamps: "",
    lastStamp: "",
    authors: [],
    lengths: new Map(),
  };
  index.set(`${label} ${kind}`, entry);
  const shown = showToken(token);
  entry.content += shown;
  if (entry.authors.at(-1) !== revision.author) entry.authors.push(revision.author);
  entry.stamps += stampKey(revision) === entry.lastStamp ? shown : `⟦${revision.author} ${revision.date}⟧${shown}`;
  entry.lastStamp = stampKey(revision);
  entry.lengths.set(entry.lastStamp, (entry.lengths.get(entry.lastStamp) ?? 0) + shown.length);
}

function aspectOf(entry: Entry | undefined, aspect: Aspect): string {
  if (!entry) return "";
  return aspect === "shares" ? [...entry.lengths].sort().join() : entry[aspect];
}

/** Compares what is pending in two views, and nothing else of them. */
export function revisionDifference(a: View, b: View, aspect: Aspect): Difference | undefined {
  const [left, right] = [revisionIndexOf(a), revisionIndexOf(b)];
  for (const key of new Set([...left.keys(), ...right.keys()])) {
    const [x, y] = [left.get(key), right.get(key)];
    const [was, is] = [aspectOf(x, aspect), aspectOf(y, aspect)];
    if (was === is) continue;
    const { path, story, kind } = (x ?? y) as Entry;
    const how =
      aspect !== "content" ? "restamped" : is.length < was.length ? "lost" : is.length > was.length ? "added" : "moved";
    const [shownA, shownB] = clipPair(was || absent, is || absent);
    const authors = (entry: Entry | undefined): string => `${entry?.authors}`;
    const what = how !== "restamped" ? plainName(kind) : `revision's ${authors(x) === authors(y) ? "date" : "author"}`;
    const amount = Math.max(1, Math.abs((x?.content.length ?? 0) - (y?.content.length ?? 0)));
    const details = (): Detail[] => [{ what, how: how === "restamped" ? "changed" : how, amount, isCause: true }];
    return differenceOf({ path, story, subject: path[1], how, a: shownA, b: shownB, details });
  }
  return undefined;
}
