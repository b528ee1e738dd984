import { outlineOf } from "./outline.js";
import type { Revision } from "./revision.js";
import { textSections } from "./sections.js";
import { opens, type Token, textOf } from "./token.js";
import type { Story, View } from "./view.js";

// What is left to compare once another producer has rewritten every property in its own way.

/** A producer may copy, share or reorder headers and footers, so those count as a set. */
function byStory(view: View, linesOf: (story: Story) => string[]): string[] {
  const stories = [...textSections(view)]
    .filter(([label]) => !label.startsWith("unreferenced"))
    .map(([, { story }]) => story);
  const ofKinds = (...kinds: Story["kind"][]): string[] =>
    kinds.flatMap((kind) =>
      stories
        .filter((story) => story.kind === kind)
        .flatMap((story) => linesOf(story).map((line) => `${kind}: ${line}`)),
    );
  return [...ofKinds("body", "footnote", "endnote"), ...[...new Set(ofKinds("header", "footer"))].sort()];
}

/** The text of each paragraph that has any, less the results of fields, which are computed anew. */
export function wordingOf(view: View): string[] {
  return byStory(view, (story) =>
    outlineOf(story)
      .map(({ pieces }) => pieces.map(({ index, inField }) => (inField ? "" : textOf(story.tokens[index] as Token))))
      .map((pieces) => pieces.join(""))
      .filter((text) => text !== ""),
  );
}

/** For each story, author and kind, all that such revisions cover. Dates and the split into elements do not count. */
export function coveredBy(view: View, isWanted: (revision: Revision) => boolean): string[] {
  return byStory(view, ({ tokens }) => {
    const covered = new Map<string, string>();
    for (const token of tokens) {
      const shown = token.kind === "mark" ? "¶" : opens(token, "w:tr") ? "⟨row⟩" : textOf(token);
      for (const { kind, author } of token.revisions.filter(isWanted))
        covered.set(`${kind} by ${author}`, (covered.get(`${kind} by ${author}`) ?? "") + shown);
    }
    return [...covered].map(([sort, text]) => `${sort}: ${text}`).sort();
  });
}

/** The first lines at which two lists part. */
export function firstUnlike(a: readonly string[], b: readonly string[]): [string, string] | undefined {
  for (let at = 0; at < Math.max(a.length, b.length); at++) if (a[at] !== b[at]) return [a[at] ?? "", b[at] ?? ""];
  return undefined;
}
