import { type Choices, explore, type Policy, policyOf } from "../../oracles/model/policy.js";
import { resolve } from "../../oracles/model/resolve.js";
import { uncommented } from "../../oracles/model/uncommented.js";
import { streamsOf } from "../../oracles/proposals/streams.js";
import { isText } from "../../oracles/view/sections.js";
import type { Token } from "../../oracles/view/token.js";
import { mapStories, type View } from "../../oracles/view/view.js";
import type { Lineage } from "./lineage.js";
import { type Blanked, printedPages, withoutBlankPages } from "./pages.js";
import { type Passage, passagesOf } from "./passages.js";
import { whereAt } from "./places.js";
import { inPlainWords, remainingDifferences } from "./remainder.js";
import type { Findings, Problem } from "./result.js";
import { comparePassages } from "./wording.js";

/** The two documents that are the same if nothing was changed untracked. */
export interface Twins {
  /** The earlier file, with the decisions that the later one shows. */
  readonly expected: View;
  /** The later file, with its new revisions rejected. */
  readonly undone: View;
}

export interface Untracked extends Findings {
  /** The twins under the rules that explain most, or under those with some `changed`. */
  twins(changed?: Choices): Twins;
}

const mostTries = 32;

/** Tries each order of decisions and each disputed rule, until one leaves nothing unexplained. */
export function untrackedChanges({ before, after }: Lineage, isLoose: boolean): Untracked {
  const decisions = [
    ["accept", before.select("accepted")],
    ["reject", before.select("rejected", "superseded")],
  ] as const;
  const orders = decisions.every(([, chosen]) => chosen.size > 0) ? [decisions, decisions.toReversed()] : [decisions];
  const fresh = after.select("new", "copied");
  let best: Untracked | undefined;
  for (const order of orders) {
    const twinsUnder = (policy: Policy): Twins => {
      let expected: View = before.view;
      for (const [decision, chosen] of order) expected = resolve(expected, decision, chosen, policy);
      return { expected, undone: resolve(after.view, "reject", fresh, policy) };
    };
    let tries = 0;
    for (const { choices, value } of explore({}, twinsUnder)) {
      const found = compareViews(value.expected, value.undone, isLoose);
      if (!best || found.problems.length < best.problems.length)
        best = { ...found, twins: (changed) => twinsUnder(policyOf({ ...choices, ...changed })) };
      if (best.problems.length === 0) return best;
      if (++tries === mostTries) break;
    }
  }
  return best as Untracked;
}

function storiesOf(view: View, isLoose: boolean): Map<string, Passage[]> {
  const streams = [...streamsOf(view)].filter(
    ([name, [first]]) =>
      first && isText(first.section.story) && !(isLoose && (name === "pages" || name.startsWith("unreferenced"))),
  );
  const stories = streams.map(([name, stream]) => [name, passagesOf(view, stream, isLoose)] as const);
  // The lines above notes are printed too. They come with a document's first note, so only words in them count.
  const separators = [...streamsOf(view)]
    .filter(([name]) => /^(foot|end)notes › /.test(name))
    .map(([name, stream]) => [name, passagesOf(view, stream, true).filter(({ wording }) => wording)] as const);
  return new Map([...stories, ...separators, ...(isLoose ? printedPages(view) : [])]);
}

const contentsMarksIn = (view: View): Token[] =>
  (view.parts[0]?.stories[0]?.tokens ?? []).filter(({ element }) =>
    /^_Toc\d+$/.test(element.attributes["w:name"] ?? ""),
  );

/** Word bookmarks each heading for a table of contents, and cannot track that. */
function withoutNewContentsMarks(later: View, earlier: View): View {
  const nameOf = ({ element }: Token): string | undefined => element.attributes["w:name"];
  const old = new Set(contentsMarksIn(earlier).map(nameOf));
  const links = new Set(contentsMarksIn(later).flatMap((each) => (old.has(nameOf(each)) ? [] : (each.link ?? []))));
  if (links.size === 0) return later;
  return mapStories(later, (story) =>
    story.kind === "body" ? { ...story, tokens: story.tokens.filter(({ link }) => !links.has(link ?? "")) } : story,
  );
}

/** All in which two documents differ, in a lawyer's words. Comments are compared elsewhere. */
export function compareViews(earlier: View, later: View, isLoose: boolean): Findings {
  const [x, y] = [earlier, withoutNewContentsMarks(later, earlier)].map((view) =>
    withoutBlankPages(uncommented(view)),
  ) as [Blanked, Blanked];
  const [expected, undone] = [x.view, y.view];
  const blank =
    y.count > x.count
      ? [{ message: "An empty header or footer was added. Some libraries do so by reading one.", place: [] }]
      : [];
  const [a, b] = [storiesOf(expected, isLoose), storiesOf(undone, isLoose)];
  const found = [...new Set([...a.keys(), ...b.keys()])].map((name) =>
    comparePassages(a.get(name) ?? [], b.get(name) ?? [], isLoose),
  );
  // One header may be printed on several kinds of page.
  const once = <Item>(items: Item[]): Item[] => [
    ...new Map(items.map((each) => [JSON.stringify(each), each])).values(),
  ];
  const problems = once(found.flatMap((each) => each.problems));
  const others = remainingDifferences(expected, undone, isLoose).filter(
    ({ subject }) => problems.length === 0 || !retold.has(subject),
  );
  const places = new Set(problems.map(({ place }) => place.join()));
  const isNews = ({ place }: Problem): boolean => !place.some((_, at) => places.has(place.slice(0, at + 1).join()));
  return {
    problems: [
      ...problems,
      ...others
        .map(inPlainWords)
        .filter(isNews)
        .map((each) => ({ ...each, ...whereAt(expected, each.place) })),
    ],
    notes: [...once(found.flatMap(({ notes }) => notes)), ...blank],
  };
}

/** The differences that the comparison of passages tells better. */
const retold = new Set(["text", "p", "tbl", "tr", "tc", "footnote", "endnote", "header", "footer"]);
