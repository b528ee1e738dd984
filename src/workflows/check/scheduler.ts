import type { Source } from "../../generators/corpus/census.js";
import type { Corpus } from "../../generators/corpus/find.js";
import { madeDocumentFor, turnOnCorpus } from "../../generators/corpus/made.js";
import { ProgramDrawer } from "../../generators/programs/draw.js";
import type { Program } from "../../generators/programs/program.js";
import { type Repertoire, usesExtendedEdits } from "../../generators/programs/repertoire.js";
import type { Pool } from "../../runner/pool/pool.js";

export type Scheduler = (lifecycle: number) => Promise<{ source: Source; program: Program }>;

/** Gives each lifecycle of a run its document and its program. */
export function schedulerOf(
  { seed, corpus, repertoire }: { seed: number; corpus: Corpus; repertoire: Repertoire },
  sources: readonly Source[],
  pool: Pool,
): Scheduler {
  const drawer = new ProgramDrawer(seed, sources, repertoire);
  return async (lifecycle) => {
    const made = corpus.isDefault ? madeDocumentFor(seed, lifecycle) : undefined;
    if (!made) return drawer.draw(corpus.isDefault ? turnOnCorpus(lifecycle) : lifecycle);
    const census = await pool.census([made], usesExtendedEdits(repertoire));
    if (census.refused[0]) throw new Error(`${made.file} cannot be read: ${census.refused[0].reason}`);
    return new ProgramDrawer(`${seed} made`, census.sources, repertoire).draw(lifecycle);
  };
}
