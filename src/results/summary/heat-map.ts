import { editableStories } from "../../base/protocol/edits.js";
import type { Header, Row } from "../log/log-format.js";

export interface Cell {
  /** `exercised` edits reached the engine, and were made or made it fail. */
  readonly state: "exercised" | "declined" | "undeclared" | "never";
  readonly exercised: number;
  readonly declined: number;
}

export interface HeatMap {
  readonly kinds: readonly string[];
  readonly rows: readonly { readonly place: string; readonly cells: readonly Cell[] }[];
}

const tallyOf = {
  applied: "exercised",
  failed: "exercised",
  refused: "declined",
  unsupported: "declined",
  undeclared: "undeclared",
} as const;

/** Edits by place and kind. An edit counts at every place that it is in. */
export async function heatMapOf(header: Header, rows: AsyncIterable<Row> | Iterable<Row>): Promise<HeatMap> {
  const counts = new Map<string, number>();
  for await (const { rounds } of rows) {
    for (const { kind, places, status } of rounds.flatMap(({ edits }) => edits)) {
      for (const key of places.map((place) => `${place} ${kind} ${tallyOf[status]}`))
        counts.set(key, (counts.get(key) ?? 0) + 1);
    }
  }
  const { verbs, edits, stories } = header.capabilities;
  const lacked: readonly string[] = editableStories.filter((story) => !stories.includes(story));
  const cellOf = (place: string, kind: string): Cell => {
    const [exercised = 0, declined = 0] = ["exercised", "declined"].map((tally) =>
      counts.get(`${place} ${kind} ${tally}`),
    );
    const isDeclared = verbs.includes("apply") && edits.some((each) => each === kind) && !lacked.includes(place);
    const unsent = isDeclared ? "never" : "undeclared";
    return { state: exercised > 0 ? "exercised" : declined > 0 ? "declined" : unsent, exercised, declined };
  };
  return {
    kinds: header.edits,
    rows: header.places.map((place) => ({ place, cells: header.edits.map((kind) => cellOf(place, kind)) })),
  };
}
