import type { Request } from "../../base/protocol/requests.js";
import type { Case, CaseFiles, Size } from "../../results/cases/format.js";
import type { PlayContext } from "../play/history.js";
import { toSeconds } from "../play/lifecycle.js";
import { RelayFault } from "../play/relay.js";
import { mapRequests } from "../play/scenario.js";
import { mergeAuthors } from "./authors.js";
import { needsStrict } from "./dialect.js";
import { shrinkDocument } from "./document.js";
import { makePlain } from "./plain.js";
import { dropSteps, simplifySteps } from "./program.js";
import { OutOfTime, Search } from "./search.js";
import { shortcutScenarios } from "./skip-rounds.js";

export interface ShrinkTask {
  readonly found: CaseFiles;
  readonly timeLimitMs: number;
  readonly timeoutMs: number;
}

const tries = 3;
const passes = 3;

/** The smallest case of the same finding that the time allows. `onBetter` hears of each step towards it. */
export async function shrink(
  { found, timeLimitMs, timeoutMs }: ShrinkTask,
  context: PlayContext,
  onBetter: (best: CaseFiles) => Promise<void> = async () => {},
): Promise<CaseFiles> {
  const started = performance.now();
  const repeats: boolean[] = [];
  const from = found.description.shrunk?.from ?? (found.description.size as Size);
  const labelled = ({ description, stages: _, ...files }: CaseFiles, finished: boolean, more = {}): CaseFiles => {
    const shrunk = { from, engineCalls: search.engineCalls, seconds: toSeconds(performance.now() - started), finished };
    const seen = repeats.filter(Boolean).length;
    const flaky = seen < repeats.length ? { seen, tries: repeats.length } : found.description.flaky;
    return { ...files, description: { ...description, ...more, shrunk, flaky } };
  };
  const search: Search = new Search(found, context, timeoutMs, started + timeLimitMs, (best) =>
    onBetter(labelled(best, false)),
  );
  const repeat = async (): Promise<boolean> => {
    search.checkTime();
    repeats.push((await search.attempt(search.scenario)) !== undefined);
    return repeats.at(-1) === true;
  };

  try {
    // A shorter case that gives the finding shows that it repeats, and at far less cost than the whole lifecycle.
    if (!(await skipRounds(search))) {
      while (repeats.length < tries && !(await repeat()));
      if (!repeats.includes(true)) return labelled(found, false);
      if (repeats.includes(false)) await skipRounds(search);
    }
    await reduce(search);
    const needsStrictDocument = await needsStrict(search);
    await makePlain(search);
    for (let count = 0; count < tries; count++) await repeat();
    return labelled(search.best, true, {
      siblings: await siblingsOf(search),
      ...(needsStrictDocument && { needsStrictDocument }),
    } satisfies Partial<Case>);
  } catch (error) {
    if (error instanceof OutOfTime) return labelled(search.best, false);
    if (error instanceof RelayFault || process.env.LAWS_DEBUG) throw error;
    // A document that the shrinker cannot take apart must not cost a run its reports.
    return labelled(search.best, false, { shrinkFailed: true } satisfies Partial<Case>);
  }
}

async function skipRounds(search: Search): Promise<boolean> {
  for (const scenario of shortcutScenarios(search.best)) if (await search.offer(scenario, "engine")) return true;
  return false;
}

async function reduce(search: Search): Promise<void> {
  for (let pass = 0; pass < passes; pass++) {
    const before = search.best;
    await dropSteps(search);
    if (search.scenario.rounds.length > 1) await skipRounds(search);
    await shrinkDocument(search);
    const cut = search.best;
    await simplifySteps(search);
    await mergeAuthors(search);
    const { rounds, edits, paragraphs } = search.best.description.size as Size;
    const isSmall = rounds === 1 && edits <= 1 && paragraphs <= 1;
    if (search.best === before || (isSmall && search.best === cut && pass > 0)) return;
  }
}

/** One fault often has an id for each mode, each decision and the plain save. This finds the others. */
async function siblingsOf(search: Search): Promise<string[]> {
  const { scenario, violation } = search;
  if (!scenario.alone) return [];
  const variations = (request: Request): Request[] => {
    if (request.verb === "save") return [];
    if (request.verb === "compare") return [{ verb: "save" }];
    const other: Request =
      request.verb === "apply"
        ? { ...request, mode: request.mode === "direct" ? "tracked" : "direct" }
        : { ...request, decision: request.decision === "accept" ? "reject" : "accept" };
    return [other, { verb: "save" }];
  };
  const siblings = new Set<string>();
  for (const request of variations(search.best.description.request)) {
    const result = await search.play(mapRequests(scenario, () => request));
    for (const id of result?.occurrences.keys() ?? [])
      if (id !== violation.finding && id !== violation.fault) siblings.add(id);
  }
  return [...siblings].sort();
}
