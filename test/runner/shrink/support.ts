import { lawIds } from "../../../src/laws/laws.js";
import { caseSchema } from "../../../src/results/cases/format.js";
import { playLifecycle } from "../../../src/runner/play/lifecycle.js";
import { replay } from "../../../src/runner/play/replay.js";
import { shrink } from "../../../src/runner/shrink/shrink.js";
import { reader } from "../../support/build.js";
import { play } from "../../support/play.js";

export const contextOf = (engine) => ({ engine, reader, consumer: { absent: "none" } });
const timeoutMs = 60_000;

/** The cases of the first lifecycle of the starter corpus that has any. */
export async function firstCases(engine, options = {}) {
  for (let index = 0; index < 30; index++) {
    const { cases } = await play(index, { engine, ...options });
    if (cases.length > 0) return cases;
  }
  throw new Error("the engine was not caught");
}

/** The cases of hand-made rounds. Each round is a function from a view to its edits. */
export async function casesOn(source, engine, rounds, rules = {}) {
  const turns = rounds.map((_, n) => ({ author: `Author ${n}`, date: `2025-01-0${n + 1}T10:00:00Z`, seed: n }));
  const program = {
    rounds: turns.map((turn) => ({ ...turn, resolutions: [], edits: [] })),
    refusal: { round: 99, request: "absent-text" },
    commutationFrom: 99,
  };
  const script = turns.map((turn, n) => ({
    ...turn,
    resolutions: [],
    place: (view) => ({ edits: rounds[n](view).map((edit) => ({ edit, places: [] })), excluded: {} }),
  }));
  const { cases } = await playLifecycle(
    { seed: 1, index: 0, document: { file: "made.docx", sha256: "" }, program, script },
    () => source,
    { laws: lawIds, strict: false, consumerSample: 1, timeoutMs, ...rules },
    contextOf(engine),
  );
  return cases;
}

export const shrunk = (found, engine, timeLimitMs = 600_000, onBetter = undefined) =>
  shrink({ found, timeLimitMs, timeoutMs }, contextOf(engine), onBetter);

/** Replays from what case.json and source.docx would hold. */
export const replayed = ({ description, source }, engine) =>
  replay(
    { description: caseSchema.parse(JSON.parse(JSON.stringify(description))), source, timeoutMs },
    contextOf(engine),
  );
