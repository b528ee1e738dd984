import { sha256 } from "../../base/hash.js";
import { addressesOf } from "../../base/protocol/edit-fields.js";
import type { Boundary } from "../../oracles/boundaries/schema.js";
import type { Case, CaseFiles } from "../../results/cases/format.js";
import type { PlayContext } from "../play/history.js";
import { editsIn, mapRequests, requestsOf, type Scenario } from "../play/scenario.js";
import { Search } from "../shrink/search.js";
import { leastKept } from "./least-kept.js";
import { type Entry, entriesOf, scrubPackage } from "./package.js";
import { type Exceptions, Redactor } from "./redactor.js";
import { scrubRequest } from "./requests.js";

export interface ScrubTask {
  readonly found: CaseFiles;
  readonly timeLimitMs: number;
  readonly timeoutMs: number;
  /** If false, it gives up as soon as the failure turns out to need some of the wording. */
  readonly mayKeepWording: boolean;
}

const triesWhenFlaky = 10;

async function redacted(redactor: Redactor, scenario: Scenario, entries: readonly Entry[]): Promise<Scenario> {
  const addresses = editsIn(requestsOf(scenario)).flatMap(addressesOf);
  const source = await scrubPackage(redactor, entries, addresses);
  redactor.where = "the requests";
  const rounds = mapRequests(scenario, (request) => scrubRequest(redactor, request)).rounds.map((turn) => ({
    ...turn,
    author: redactor.author(turn.author),
    date: redactor.date(turn.date),
  }));
  return { ...scenario, source, rounds, byPosition: true };
}

/** A boundary can be drafted from a case, and then its prose and examples quote that case's document. */
function rulesOnly({ formatVersion, name, scope, rules }: Boundary): Boundary {
  const [prose, pair] = ["scrubbed", { a: { body: "" }, b: { body: "" } }];
  const told = { producer: prose, ignores: prose, stillStrict: prose, reason: prose, source: prose };
  return { formatVersion, name, ...told, scope, rules, examples: { same: pair, nearMiss: pair } };
}

/** The same finding on neutral content. Undefined if it does not show there, even with all that may be kept. */
export async function scrub(
  { found, timeLimitMs, timeoutMs, mayKeepWording }: ScrubTask,
  context: PlayContext,
): Promise<CaseFiles | undefined> {
  const deadline = performance.now() + timeLimitMs;
  const search = new Search(found, context, timeoutMs, deadline);
  const { shrunk, flaky, siblings, needsStrictDocument, boundaries } = found.description;
  const entries = entriesOf(found.source);
  // Defects are told apart by the names in them, which change here.
  const inherited = new Set(search.read(found.source)?.defects.map(({ rule }) => rule));

  let best: CaseFiles | undefined;
  const fails = async (exceptions: Exceptions): Promise<boolean> => {
    const candidate = await redacted(new Redactor(exceptions), search.scenario, entries);
    if (!search.read(candidate.source)?.defects.every(({ rule }) => inherited.has(rule))) return false;
    let files: CaseFiles | undefined;
    for (let tries = flaky ? triesWhenFlaky : 1; tries > 0 && !files; tries--) files = await search.attempt(candidate);
    best = files ?? best;
    return files !== undefined;
  };
  const census = new Redactor(new Map());
  await redacted(census, search.scenario, entries);
  const isOver = (): boolean => performance.now() > deadline;
  const least = await leastKept([...census.sensitiveValues.values()], { fails, isOver, mayKeepWording });
  if (!least || !best) return undefined;

  const description: Case = {
    ...best.description,
    document: { file: "source.docx", sha256: sha256(best.source) },
    boundaries: boundaries?.map(rulesOnly),
    ...{ shrunk, flaky, siblings, needsStrictDocument },
    scrubbed: least,
  };
  return { ...best, description };
}
