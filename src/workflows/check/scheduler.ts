import type { Source } from "../../generators/corpus/census.js";
import type { Corpus, CorpusFile } from "../../generators/corpus/find.js";
import { longDocument, madeDocumentFor, turnOnCorpus } from "../../generators/corpus/made.js";
import { ProgramDrawer } from "../../generators/programs/draw.js";
import type { Program } from "../../generators/programs/program.js";
import { type Repertoire, usesExtendedEdits } from "../../generators/programs/repertoire.js";
import type { Row } from "../../results/log/log-format.js";
import type { Pool } from "../../runner/pool/pool.js";

export interface Plan {
  readonly source: Source;
  readonly program: Program;
  /** The laws for which its rounds make further calls, if not all. */
  readonly probes?: readonly string[];
}

export interface Scheduler {
  plan(lifecycle: number): Promise<Plan>;
  /** Every lifecycle that was planned must be reported, without a row if it gave none. */
  report?(lifecycle: number, row: Row | undefined): void;
}

export interface Drawing {
  readonly seed: number;
  readonly corpus: Pick<Corpus, "isDefault">;
  readonly repertoire: Repertoire;
}

/** The census of a document that is made for a lifecycle, or shipped beside the corpus. */
export async function sourceOf(file: CorpusFile, { repertoire }: Drawing, pool: Pick<Pool, "census">): Promise<Source> {
  const { sources, refused } = await pool.census([file], usesExtendedEdits(repertoire));
  if (!sources[0]) throw new Error(`${file.file} cannot be read: ${refused[0]?.reason}`);
  return sources[0];
}

/**
 * Gives each lifecycle of a run its document and its program. Of every ten on the default corpus, two play on a
 * document that was made for them, two on a template, one on the ten-page agreement, and five on the corpus as a whole.
 */
export function schedulerOf(drawing: Drawing, sources: readonly Source[], pool: Pick<Pool, "census">): Scheduler {
  const { seed, corpus, repertoire } = drawing;
  const drawer = new ProgramDrawer(seed, sources, repertoire);
  const templates = sources.filter(({ isTemplate }) => isTemplate);
  const on = (source: Source, lifecycle: number): Plan =>
    new ProgramDrawer(`${seed} made`, [source], repertoire).draw(lifecycle);
  let agreement: Promise<Source> | undefined;
  return {
    async plan(lifecycle) {
      if (!corpus.isDefault) return drawer.draw(lifecycle);
      const made = madeDocumentFor(seed, lifecycle);
      if (made) return on(await sourceOf(made, drawing, pool), lifecycle);
      if (templates.length === 0) return drawer.draw(turnOnCorpus(lifecycle));
      const [ten, slot] = [Math.floor(lifecycle / 10), lifecycle % 10];
      if (slot % 5 === 1) return on(templates[Math.floor(lifecycle / 5) % templates.length] as Source, lifecycle);
      if (slot !== 7) return drawer.draw(5 * ten + [0, 2, 3, 5, 8].indexOf(slot));
      agreement ??= sourceOf(longDocument(), drawing, pool);
      return on(await agreement, lifecycle + ten);
    },
  };
}
