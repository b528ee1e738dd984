import { stampKey } from "../view/revision.js";
import { allSections } from "../view/sections.js";
import type { Token } from "../view/token.js";
import { hasRevisions, memoized, type View } from "../view/view.js";
import { absent, type Difference } from "./difference.js";
import { settle } from "./settle.js";
import { clipPair, showToken } from "./show.js";

/** For each story and kind of revision, all that is pending: the bare content, and the content with who and when. */
type Ledger = Map<string, { readonly path: [string, string]; content: string; stamps: string; lastStamp: string }>;

const ledgerOf = memoized((view: View): Ledger => {
  const ledger: Ledger = new Map();
  for (const [label, { story }] of allSections(view)) {
    if (!hasRevisions(story)) continue;
    for (const token of settle(story, view).tokens)
      for (const revision of token.revisions) enter(ledger, label, token, revision);
  }
  return ledger;
});

function enter(ledger: Ledger, label: string, token: Token, revision: Token["revisions"][number]): void {
  const kind = revision.of ? `${revision.kind} of ${revision.of}` : revision.kind;
  const entry = ledger.get(`${label} ${kind}`) ?? { path: [label, kind], content: "", stamps: "", lastStamp: "" };
  ledger.set(`${label} ${kind}`, entry);
  const shown = showToken(token);
  entry.content += shown;
  entry.stamps += stampKey(revision) === entry.lastStamp ? shown : `⟦${revision.author} ${revision.date}⟧${shown}`;
  entry.lastStamp = stampKey(revision);
}

/** Compares what is pending in two views, and nothing else of them. */
export function ledgerDifference(a: View, b: View, aspect: "content" | "stamps"): Difference | undefined {
  const [left, right] = [ledgerOf(a), ledgerOf(b)];
  for (const key of new Set([...left.keys(), ...right.keys()])) {
    const [x, y] = [left.get(key), right.get(key)];
    const [was, is] = [x?.[aspect] ?? "", y?.[aspect] ?? ""];
    if (was === is) continue;
    const path = (x ?? y)?.path ?? ["", ""];
    const change =
      aspect === "stamps" ? "restamped" : is.length < was.length ? "lost" : is.length > was.length ? "added" : "moved";
    const [shownA, shownB] = clipPair(was || absent, is || absent);
    return { path, signature: `${path[1]} ${change}`, a: shownA, b: shownB };
  }
  return undefined;
}
