import type { EditKind } from "../../base/protocol/edits.js";
import { closeOf, opens, type Token } from "../../oracles/view/token.js";
import { holdsWrapper, isRevised, isWhole } from "./exclusion.js";
import { type Counts, count, type Site, sitesAt } from "./sites.js";
import { survey } from "./survey.js";
import { wrapsRows } from "./table-eligibility.js";

/** A second address is as eligible as the first of this other kind of edit. */
const likes: Partial<Record<EditKind, EditKind>> = {
  "move-text": "insert-control",
  "move-paragraph": "insert-toc",
  "delete-range": "delete-range",
};

/** An edit claims all between its two addresses, so they lie near each other. */
const reach = 8;

export function hasDestination(kind: EditKind): boolean {
  return kind in likes;
}

function tablesIn(tokens: readonly Token[]): (readonly Token[])[] {
  return tokens.flatMap((each, at) => (opens(each, "w:tbl") ? [tokens.slice(at, closeOf(tokens, at) + 1)] : []));
}

/** Why what lies between the two ends of a range cannot be deleted, if it cannot. */
export function rangeExcludedBy(between: readonly Token[]): string | undefined {
  if (!isWhole(between)) return "inside-field";
  if (holdsWrapper(between)) return "holds-control-or-equation";
  const tables = tablesIn(between);
  if (tables.some(wrapsRows)) return "row-in-control";
  const isPending = tables.length > 0 && between.some((each) => each.level === "block" && isRevised(each));
  return isPending ? "pending-table-change" : undefined;
}

export function between({ at, span }: Site, to: Site): readonly Token[] {
  return at.storyTokens.slice(span?.piece.index, to.span?.piece.index);
}

/** The sites that the second address of an edit at `site` may have. */
export function destinationsFor(kind: EditKind, site: Site, author: string, excluded: Counts = {}): Site[] {
  const { number, ancestors } = site.at.paragraph;
  const all = survey(site.section.story);
  const paragraphs =
    kind === "delete-range"
      ? all.filter(({ paragraph }) => paragraph.number > number && paragraph.ancestors.at(-1) === ancestors.at(-1))
      : all.slice(Math.max(0, number - reach)).filter(({ paragraph }) => {
          const step = paragraph.number - number;
          return step !== 0 && (step !== 1 || kind === "move-text");
        });
  const sites = paragraphs
    .slice(0, kind === "delete-range" ? reach / 2 : 2 * reach)
    .flatMap((at) => sitesAt(site.section, at, likes[kind] as EditKind, author, excluded));
  if (kind !== "delete-range") return sites;
  return sites.filter((to) => {
    if (to.pin !== "inside") return false;
    const rule = rangeExcludedBy(between(site, to));
    if (rule) count(excluded, rule);
    return !rule;
  });
}
