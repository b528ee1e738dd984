import type { Edit } from "../../base/protocol/edits.js";
import { opens } from "../../oracles/view/token.js";
import type { View } from "../../oracles/view/view.js";
import { type Claim, claimsOf, collide } from "./claims.js";
import { concrete } from "./concrete.js";
import { between, destinationsFor, hasDestination } from "./destinations.js";
import type { Place } from "./places.js";
import type { AbstractEdit } from "./program.js";
import { type Counts, count, type Site, sitesFor } from "./sites.js";

export { addressOf } from "./concrete.js";

export interface Placement {
  readonly edits: { readonly edit: Edit; readonly places: readonly Place[] }[];
  /** Sites ruled out, by rule, and edits that found none, under `no-site`. */
  readonly excluded: Counts;
}

/** A further rule of eligibility. It gives the name under which a site that it rules out is counted. */
export type Bar = (edit: AbstractEdit, site: Site) => string | undefined;

/** Gives each edit of a round its address. They get paragraphs of their own, so that they are disjoint. */
export function placeEdits(
  view: View,
  author: string,
  abstractEdits: readonly AbstractEdit[],
  bar?: Bar,
  version?: number,
): Placement {
  const placement: Placement = { edits: [], excluded: {} };
  const claimed: Claim[] = [];
  for (const abstract of abstractEdits) {
    const { kind, further = false, pending, stories } = abstract;
    const isFree = (site: Site, destination?: Site): boolean =>
      claimed.length === 0 || !collide(claimsOf(view, kind, site, destination), claimed);
    const isAllowed = (site: Site): boolean => {
      const rule = bar?.(abstract, site);
      if (rule) count(placement.excluded, rule);
      return !rule;
    };
    const free = sitesFor(view, kind, author, placement.excluded, further, version).filter(
      (site) => (stories?.includes(site.section.story.kind) ?? true) && isAllowed(site) && isFree(site),
    );
    const alone = abstract.places.map((place) => [place]);
    const aims = pending
      ? [[...abstract.places, pending], ...(abstract.side ? [[pending]] : []), ...alone, [pending]]
      : alone;
    const preferred = aims
      .map((aim) => free.filter(({ places }) => aim.every((place) => places.includes(place))))
      .find((list) => list.length > 0);
    const sites = preferred ?? (abstract.anywhere ? free : []);
    const site = sites[abstract.site % sites.length];
    const destinations = site && hasDestination(kind) ? destinationsFor(kind, site, author, placement.excluded) : [];
    const destination =
      site &&
      chosen(
        abstract,
        site,
        destinations.filter((each) => isFree(site, each)),
      );
    if (!site || (hasDestination(kind) && !destination)) {
      count(placement.excluded, "no-site");
      continue;
    }
    const places = [...new Set(site.places)].filter((place) => further || place !== "nested-table");
    claimed.push(...claimsOf(view, kind, site, destination));
    placement.edits.push({ edit: concrete(view, abstract, site, destination), places });
  }
  return placement;
}

/** A range takes in a table or a section break where it can, since few can. */
function chosen({ kind, format }: AbstractEdit, site: Site, destinations: readonly Site[]): Site | undefined {
  const crosses = (to: Site): boolean => between(site, to).some((each) => each.format.sectPr || opens(each, "w:tbl"));
  const crossing = kind === "delete-range" ? destinations.filter(crosses) : [];
  const options = crossing.length > 0 ? crossing : destinations;
  return options[format % options.length];
}
