// Feeds results back to the guide in fixed batches and in index order, so that a run does not depend on its workers.
import { InputError } from "../../base/system/input-error.js";
import type { Source } from "../../generators/corpus/census.js";
import { longDocument, syntheticFile } from "../../generators/corpus/made.js";
import type { Subject } from "../../generators/programs/document-guide.js";
import { Guide, type Lesson } from "../../generators/programs/guide.js";
import { faultsOf } from "../../results/findings/ids.js";
import { type Known, reasonFor } from "../../results/findings/known.js";
import type { Header, Row } from "../../results/log/log-format.js";
import type { Pool } from "../../runner/pool/pool.js";
import { type Drawing, type Plan, type Scheduler, sourceOf } from "./scheduler.js";

/** A batch is planned from all before the one before it. So twice this many lifecycles can be in play at once. */
const batchSize = 8;

type Choice = Subject & { readonly source?: Source; readonly isConventional?: boolean };

/** Every synthetic document is new, so each sort counts for many. */
const synthetic: readonly Choice[] = [
  { name: "synthetic", paragraphs: 7, share: 20 },
  { name: "conventional", paragraphs: 7, share: 30, isConventional: true },
];

/** `shown` holds all that gets a case where it first shows: each finding, and each fault as known and as not. */
function outcomeOf({ rounds }: Row, known: Known): { lessons: Lesson[]; shown: string[] } {
  const lessons = rounds.map(({ edits, violated }) => ({
    edits,
    faults: violated.flatMap((violation) =>
      faultsOf(violation).map((fault) => ({
        id: fault.id,
        law: violation.law,
        isKnown: reasonFor(known, violation, fault) !== undefined,
        kinds: violation.edits ?? [],
      })),
    ),
  }));
  const findings = rounds.flatMap(({ violated }) => violated.map(({ finding }) => finding));
  return {
    lessons,
    shown: [...findings, ...lessons.flatMap(({ faults }) => faults.map(({ id, isKnown }) => `${id} ${isKnown}`))],
  };
}

export class GuidedScheduler implements Scheduler {
  private readonly guide: Guide;
  private readonly shown = new Set<string>();
  /** Those in play, and those that first showed a fault, which may be played again for a case. */
  private readonly plans = new Map<number, Plan & { readonly subject: Subject | undefined }>();
  private readonly outcomes = new Map<number, ReturnType<typeof outcomeOf> | undefined>();
  private subjects: Choice[] | undefined;
  private batches = 0;
  private planning: Promise<void> | undefined;
  private onReport = (): void => {};

  constructor(
    private readonly drawing: Drawing,
    private readonly header: Header,
    private readonly sources: readonly Source[],
    private readonly pool: Pick<Pool, "census">,
  ) {
    this.guide = new Guide(drawing.seed, drawing.repertoire, header.capabilities);
  }

  async plan(lifecycle: number): Promise<Plan> {
    while (this.batches * batchSize <= lifecycle) {
      this.planning ??= this.planBatch().finally(() => {
        this.planning = undefined;
      });
      await this.planning;
    }
    const plan = this.plans.get(lifecycle);
    if (!plan) throw new InputError(`Lifecycle ${lifecycle} is not drawn as the log has it. Start the run anew.`);
    return plan;
  }

  report(lifecycle: number, row: Row | undefined): void {
    if (lifecycle >= (this.batches - 2) * batchSize && !this.outcomes.has(lifecycle))
      this.outcomes.set(lifecycle, row && outcomeOf(row, this.header));
    this.onReport();
  }

  private async planBatch(): Promise<void> {
    const { drawing, guide, pool } = this;
    const first = this.batches * batchSize;
    for (let index = Math.max(first - 2 * batchSize, 0); index < first - batchSize; index++)
      await this.learnFrom(index);
    this.subjects ??= await this.choices();
    for (let index = first; index < first + batchSize; index++) {
      const { laws } = this.header;
      const unopened = guide.documents.chooseUnopened(index, this.subjects, laws)?.source;
      if (unopened) {
        this.plans.set(index, { subject: undefined, source: unopened, ...guide.planFirstLook(index, unopened, laws) });
        continue;
      }
      const subject = guide.documents.choose(index, this.subjects);
      const made = syntheticFile(drawing.seed, index, subject.isConventional);
      const source = subject.source ?? (await sourceOf(made, drawing, pool));
      this.plans.set(index, { subject, source, ...guide.plan(index, source, laws) });
    }
    this.batches++;
  }

  private async learnFrom(index: number): Promise<void> {
    while (!this.outcomes.has(index))
      await new Promise<void>((resolve) => {
        this.onReport = resolve;
      });
    const [plan, outcome] = [this.plans.get(index), this.outcomes.get(index)];
    if (plan && outcome) this.guide.learn(plan.subject, plan.source, plan.probes ?? [], outcome.lessons);
    if (!outcome?.shown.some((each) => !this.shown.has(each))) this.plans.delete(index);
    for (const each of outcome?.shown ?? []) this.shown.add(each);
    this.outcomes.delete(index);
  }

  private async choices(): Promise<Choice[]> {
    const { drawing, pool } = this;
    const { isDefault } = drawing.corpus;
    const sources = isDefault ? [...this.sources, await sourceOf(longDocument(), drawing, pool)] : this.sources;
    const documents = sources.map((source) => ({
      name: source.sha256,
      paragraphs: source.paragraphs,
      share: 1,
      source,
    }));
    return isDefault ? [...documents, ...synthetic] : documents;
  }
}
