import { basicEditKinds, type EditKind, editKinds } from "../../base/protocol/edits.js";
import { extendedPlaces, type Place, places } from "./places.js";

export interface Repertoire {
  readonly edits: readonly EditKind[];
  readonly places: readonly Place[];
}

/** Whether it has more than the edits of text, paragraphs and rows, in the stories that most engines reach. */
export function usesExtendedEdits(repertoire: Record<keyof Repertoire, readonly string[]>): boolean {
  return (
    repertoire.edits.some((kind) => !basicEditKinds.some((each) => each === kind)) ||
    extendedPlaces.some((place) => repertoire.places.includes(place))
  );
}

/** What `--edit` and `--place` ask for. */
export function repertoireOf(kinds: readonly (EditKind | "all")[] = [], aims: readonly Place[] = []): Repertoire {
  return {
    edits: editKinds.filter((kind) => kinds.length === 0 || kinds.includes(kind) || kinds.includes("all")),
    places: places.filter((place) => aims.length === 0 || aims.includes(place)),
  };
}
