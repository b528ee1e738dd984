import { type Section, textSections } from "../oracles/view/sections.js";
import { opens, type Token } from "../oracles/view/token.js";
import type { View } from "../oracles/view/view.js";
import { type EditKind, editableStories } from "../protocol/edits.js";
import { excludedBy } from "./eligibility.js";
import type { Place } from "./places.js";
import { placesBeside, placesOfRevisions, placesWhere, type Span, type Surveyed, survey } from "./survey.js";

export interface Site {
  readonly section: Section;
  readonly at: Surveyed;
  readonly span: Span | undefined;
  /** Where in the span, or without one in the paragraph, the edit is held. */
  readonly pin: "inside" | "start" | "end" | "across";
  readonly places: readonly Place[];
}

export type Counts = Record<string, number>;

export function count(counts: Counts, name: string, by = 1): void {
  counts[name] = (counts[name] ?? 0) + by;
}

const shapes = {
  "insert-text": "point",
  "split-paragraph": "point",
  "delete-text": "range",
  "replace-text": "range",
  "format-run": "range",
  "join-paragraphs": "paragraph",
  "insert-paragraph": "paragraph",
  "delete-paragraph": "paragraph",
  "format-paragraph": "paragraph",
  "insert-row": "row",
  "delete-row": "row",
} as const satisfies Record<EditKind, string>;

export function editableSections(view: View): Section[] {
  const sections = [...textSections(view)]
    .filter(([label]) => !label.startsWith("unreferenced"))
    .map(([, section]) => section);
  return [...new Set(sections)].filter(({ story }) => (editableStories as readonly string[]).includes(story.kind));
}

/** All the sites at which `author` may make an edit of this kind. Those ruled out are counted in `excluded`. */
export function sitesFor(view: View, kind: EditKind, author: string, excluded: Counts = {}): Site[] {
  const shape = shapes[kind];
  const sites: Site[] = [];
  for (const section of editableSections(view)) {
    for (const at of survey(section.story)) {
      const isEligible = (span?: Span): boolean => {
        const rule = excludedBy(kind, at, span);
        if (rule) count(excluded, rule);
        return !rule;
      };
      const add = (span: Span | undefined, pin: Site["pin"], ...more: Place[][]): void => {
        sites.push({ section, at, span, pin, places: at.places.concat(...more) });
      };

      if (shape === "row") {
        if (at.row !== undefined && isEligible())
          add(undefined, "inside", placesOfRevisions(at.storyTokens[at.row] as Token, author));
      } else if (shape === "paragraph") {
        const linked = placesWhere({ hyperlink: at.content.some((each) => opens(each, "w:hyperlink")) });
        if (isEligible())
          add(undefined, "inside", placesOfRevisions(at.mark, author), placesBeside(at.content), linked);
      } else {
        for (const span of at.spans.filter(isEligible)) {
          const own = [...placesOfRevisions(span.token, author), ...placesInside(at, span)];
          const [before, after] = [placesBeside(span.before), placesBeside(span.after)];
          add(span, "inside", own);
          if (before.length > 0) add(span, "start", own, before);
          if (after.length > 0) add(span, "end", own, after);
          if (shape === "range" && span.stretchEnd > span.end) add(span, "across", own, after, ["across-runs"]);
        }
        if (shape !== "point") continue;
        // The edges of the paragraph are sites of their own where no text touches them.
        const [leading, trailing] = [at.spans[0]?.before ?? at.content, at.spans.at(-1)?.after ?? []];
        if ((at.spans.length === 0 || leading.length > 0) && isEligible())
          add(undefined, "start", placesBeside(leading));
        if (trailing.length > 0 && isEligible()) add(undefined, "end", placesBeside(trailing));
      }
    }
  }
  return sites;
}

function placesInside({ storyTokens }: Surveyed, { piece, controls }: Span): Place[] {
  if (piece.containers.length === 0) return [];
  return placesWhere({
    hyperlink: piece.containers.some((at) => opens(storyTokens[at] as Token, "w:hyperlink")),
    "content-control": controls.length > 0,
  });
}
