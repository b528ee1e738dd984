import { join } from "node:path";
import { basicEditKinds } from "../../src/base/protocol/edits.js";
import { referenceEngine } from "../../src/engines/reference/reference.js";
import { takeCensus } from "../../src/generators/corpus/census.js";
import { ProgramDrawer } from "../../src/generators/programs/draw.js";
import { basicPlaces } from "../../src/generators/programs/places.js";
import { lawIds } from "../../src/laws/laws.js";
import { playLifecycle } from "../../src/runner/play/lifecycle.js";
import { reader } from "./build.js";
import { starter, starterFolder, starterNames } from "./files.js";

export const starterSources = starterNames.map((file) => takeCensus({ file, path: join(starterFolder, file) }, reader));
export const drawerOf = (seed, repertoire = {}) =>
  new ProgramDrawer(seed, starterSources, { edits: basicEditKinds, places: basicPlaces, ...repertoire });

/** Plays one lifecycle of the starter corpus in this thread. */
export function play(
  index,
  { engine = referenceEngine, consumer = { absent: "none" }, rules = {}, repertoire = {}, load = undefined } = {},
) {
  const { source, program } = drawerOf(1, repertoire).draw(index);
  return playLifecycle(
    { seed: 1, index, document: source, program },
    load ?? (() => starter(source.file)),
    { laws: lawIds, strict: false, consumerSample: 1, timeoutMs: 60_000, ...rules },
    { engine, reader, consumer },
  );
}

/** Every law that was broken, as a finding of its own or by the fault of another. */
export const lawsBroken = (played) => [
  ...new Set(violationsOf(played).flatMap(({ law, alsoBreaks = [] }) => [law, ...alsoBreaks])),
];

export const violationsOf = ({ row }) => row.rounds.flatMap(({ violated }) => violated);
