import { basicStories, type EditKind } from "../../base/protocol/edits.js";
import { commentsOf, threadsOf } from "../../oracles/model/threads.js";
import { editableSections } from "../../oracles/view/boxes.js";
import type { Section } from "../../oracles/view/sections.js";
import { isIndexed, type Thing, thingsIn } from "../../oracles/view/things.js";
import { opens, type Token } from "../../oracles/view/token.js";
import type { View } from "../../oracles/view/view.js";
import { excludedBy } from "./eligibility.js";
import { numberingsFor, stylesFor } from "./formats.js";
import type { Shape } from "./kinds/kind.js";
import { isMadeIn, kindNamed } from "./kinds/kinds.js";
import type { Place } from "./places.js";
import { placesBeside, placesOfRevisions, placesWhere, type Span, type Surveyed, survey } from "./survey.js";

export { editableSections };

export interface Site {
  readonly section: Section;
  readonly at: Surveyed;
  readonly span: Span | undefined;
  readonly thing?: Thing;
  /** Where in the span, or without one in the paragraph, the edit is held. */
  readonly pin: "inside" | "start" | "end" | "across";
  readonly places: readonly Place[];
}

export type Counts = Record<string, number>;

export function count(counts: Counts, name: string, by = 1): void {
  counts[name] = (counts[name] ?? 0) + by;
}

/** The stories that are edited unless the extended places are asked for. */
export function basicSections(view: View): Section[] {
  return editableSections(view).filter(({ story }) => (basicStories as readonly string[]).includes(story.kind));
}

/** All the sites at which `author` may make an edit of this kind. Those ruled out are counted in `excluded`. */
export function sitesFor(
  view: View,
  kind: EditKind,
  author: string,
  excluded: Counts = {},
  extended = true,
  version?: number,
): Site[] {
  const sites: Site[] = [];
  for (const section of (extended ? editableSections(view) : basicSections(view)).filter(({ story }) =>
    isMadeIn(kind, story.kind),
  ))
    for (const at of survey(section.story)) sites.push(...sitesAt(section, at, kind, author, excluded, version));
  if (kind === "set-style") return sites.filter(({ at }) => stylesFor(view, at.mark).length > 0);
  if (kind === "set-numbering") return sites.filter(({ at }) => numberingsFor(view, at.mark).length > 0);
  if (kind !== "reply-comment" && kind !== "delete-comment") return sites;
  const known = new Set(commentsOf(view).map(({ id }) => id));
  return sites.filter(({ at, thing }) => {
    const id = at.storyTokens[thing?.first ?? 0]?.link?.slice("comment ".length) ?? "";
    // A reply is made to the first comment of a thread.
    return known.has(id) && (kind === "delete-comment" || threadsOf(view).get(id)?.parent === undefined);
  });
}

/** The token that an edit of a whole paragraph, cell, row, table or section is about, if `at` is where it is addressed. */
function subjectOf(at: Surveyed, shape: Shape): Token | undefined {
  const { storyTokens, paragraph, mark, next } = at;
  if (shape === "section") return mark.format.sectPr ? mark : next.element.name === "w:sectPr" ? next : undefined;
  if (shape === "row") return storyTokens[at.row ?? -1];
  if (shape === "cell") return at.startsCell ? at.ancestors.findLast((each) => opens(each, "w:tc")) : undefined;
  if (shape === "table")
    return at.row !== undefined && paragraph.table?.row === 0 ? storyTokens[at.table ?? -1] : undefined;
  return mark;
}

export function sitesAt(
  section: Section,
  at: Surveyed,
  kind: EditKind,
  author: string,
  excluded: Counts,
  version?: number,
): Site[] {
  const shape = kindNamed(kind).shape;
  const sites: Site[] = [];
  const isEligible = (span?: Span, thing?: Thing): boolean => {
    const rule = excludedBy(kind, at, span, thing, version);
    if (rule) count(excluded, rule);
    return !rule;
  };
  const add = (span: Span | undefined, pin: Site["pin"], ...more: Place[][]): void => {
    const places = more.some(({ length }) => length > 0) ? at.places.concat(...more) : at.places;
    sites.push({ section, at, span, pin, places });
  };

  if (isIndexed(kind)) {
    return thingsIn(at.storyTokens, at.paragraph, kind)
      .filter((thing) => isEligible(undefined, thing))
      .map((thing) => {
        const places = [...at.places, ...placesOfRevisions(at.storyTokens[thing.first] as Token, author)];
        return { section, at, span: undefined, thing, pin: "inside", places };
      });
  }
  if (shape !== "point" && shape !== "range") {
    const subject = subjectOf(at, shape);
    if (!subject || !isEligible()) return sites;
    const content = shape === "paragraph" ? at.content : [];
    const holds = (name: string): boolean => content.some((each) => opens(each, name));
    const inside = placesWhere({
      hyperlink: holds("w:hyperlink"),
      "content-control": kind === "move-paragraph" && holds("w:sdt"),
    });
    add(undefined, "inside", placesOfRevisions(subject, author), placesBeside(content), inside);
    return sites;
  }
  for (const span of at.spans.filter((each) => isEligible(each))) {
    const own = placesOfRevisions(span.token, author).concat(placesInside(at, span));
    const before = placesBeside(span.before);
    const after = placesBeside(span.after);
    add(span, "inside", own);
    if (before.length > 0) add(span, "start", own, before);
    if (after.length > 0) add(span, "end", own, after);
    if (shape === "range" && span.stretchEnd > span.end) add(span, "across", own, after, ["across-runs"]);
  }
  if (shape !== "point") return sites;
  // The edges of the paragraph are sites of their own where no text touches them.
  const [leading, trailing] = [at.spans[0]?.before ?? at.content, at.spans.at(-1)?.after ?? []];
  if ((at.spans.length === 0 || leading.length > 0) && isEligible()) add(undefined, "start", placesBeside(leading));
  if (trailing.length > 0 && isEligible()) add(undefined, "end", placesBeside(trailing));
  return sites;
}

function placesInside({ storyTokens }: Surveyed, { piece, controls }: Span): Place[] {
  if (piece.containers.length === 0) return [];
  return placesWhere({
    hyperlink: piece.containers.some((at) => opens(storyTokens[at] as Token, "w:hyperlink")),
    "content-control": controls.length > 0,
  });
}
