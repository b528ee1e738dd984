import { type EditKind, editKinds, firstEditKinds } from "../protocol/edits.js";
import { defaultPlaces, furtherPlaces, type Place, places } from "./places.js";

export interface Repertoire {
  readonly edits: readonly EditKind[];
  readonly places: readonly Place[];
}

export const defaultRepertoire: Repertoire = { edits: firstEditKinds, places: defaultPlaces };

/** Whether it has any kind of edit or place that a run has only when it is asked for. */
export function goesFurther(repertoire: Record<keyof Repertoire, readonly string[]>): boolean {
  return (
    repertoire.edits.some((kind) => !firstEditKinds.some((each) => each === kind)) ||
    furtherPlaces.some((place) => repertoire.places.includes(place))
  );
}

/** What `--edit` and `--place` ask for. A further kind of edit brings the further places along. */
export function repertoireOf(kinds: readonly (EditKind | "all")[] = [], aims: readonly Place[] = []): Repertoire {
  const edits =
    kinds.length > 0 ? editKinds.filter((kind) => kinds.includes(kind) || kinds.includes("all")) : firstEditKinds;
  if (aims.length > 0) return { edits, places: places.filter((place) => aims.includes(place)) };
  return { edits, places: goesFurther({ edits, places: [] }) ? places : defaultPlaces };
}
