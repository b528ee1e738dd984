import type { Corpus } from "../../generators/corpus/find.js";
import type { Repertoire } from "../../generators/programs/repertoire.js";
import type { Case } from "../../results/cases/format.js";
import type { Header, Row } from "../../results/log/log-format.js";
import type { PlayOptions } from "../../runner/play/history.js";
import type { PoolOptions } from "../../runner/pool/pool.js";

export interface RunOptions extends PoolOptions {
  readonly seed: number;
  readonly lifecycles: number | undefined;
  readonly timeLimitMs: number | undefined;
  readonly corpus: Corpus;
  readonly repertoire: Repertoire;
  readonly rules: PlayOptions;
  readonly known: Readonly<Record<string, string>>;
  readonly failFast: boolean;
  /** For each finding. Without it, cases stay as they were found. */
  readonly shrinkTimeMs?: number | undefined;
  /** Makes the run private: a case is written only once it is scrubbed, which may take this long. */
  readonly scrubTimeMs?: number | undefined;
  readonly out: string;
  /** Whether `out` holds the start of this run already. */
  readonly resumes?: boolean;
  readonly shard?: readonly [number: number, of: number] | undefined;
  /** The address of a Redis. With it, workers play the lifecycles, and this process schedules, logs and shrinks. */
  readonly queue?: string | undefined;
  /** Findings for which no case is wanted. */
  readonly caseless?: readonly string[];
  /** Called before anything is written. It may throw, to call the run off. */
  readonly onHeader?: (header: Header) => void;
  readonly onStart?: (logged: number) => void;
  readonly onRemark?: (line: string) => void;
  /** The worker waits for what it returns. */
  readonly onRow?: (row: Row) => unknown;
  readonly onShrink?: (done: number, total: number, best: Case) => void;
}
