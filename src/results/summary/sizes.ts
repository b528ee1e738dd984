import { number, table } from "../../base/text.js";
import type { Row } from "../log/log-format.js";

/** The results on the documents of one size. `to` is null for the largest. */
export interface SizeBand {
  readonly paragraphs: { readonly from: number; readonly to: number | null };
  lifecycles: number;
  /** Lifecycles with a violation. */
  violated: number;
  rounds: number;
  editsApplied: number;
  engineCalls: number;
  engineSeconds: number;
}

const starts = [0, 10, 100, 500, 1500];

export function emptyBands(): SizeBand[] {
  return starts.map((from, at) => {
    const next = starts[at + 1];
    const paragraphs = { from, to: next === undefined ? null : next - 1 };
    return { paragraphs, lifecycles: 0, violated: 0, rounds: 0, editsApplied: 0, engineCalls: 0, engineSeconds: 0 };
  });
}

export function addToBands(bands: readonly SizeBand[], { document, rounds, engineCalls, seconds }: Row): void {
  const band = bands.findLast(({ paragraphs }) => paragraphs.from <= document.paragraphs) as SizeBand;
  band.lifecycles++;
  band.violated += Number(rounds.some(({ violated }) => violated.length > 0));
  band.rounds += rounds.length;
  band.editsApplied += rounds.flatMap(({ edits }) => edits).filter(({ status }) => status === "applied").length;
  band.engineCalls += engineCalls;
  band.engineSeconds = Math.round((band.engineSeconds + seconds.engine) * 1000) / 1000;
}

export function sizeTable(bands: readonly SizeBand[]): string[] {
  const rows = bands
    .filter(({ lifecycles }) => lifecycles > 0)
    .map(({ paragraphs: { from, to }, lifecycles, violated, rounds, editsApplied, engineCalls, engineSeconds }) => [
      `  ${number(from)} ${to === null ? "or more" : `to ${number(to)}`}`,
      ...[lifecycles, violated, rounds, editsApplied],
      Math.round((1000 * engineSeconds) / Math.max(1, engineCalls)),
    ]);
  return rows.length > 0
    ? table([["  paragraphs", "lifecycles", "violated", "rounds", "edits", "ms a call"], ...rows])
    : [];
}
