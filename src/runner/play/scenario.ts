import { isDeepStrictEqual } from "node:util";
import type { Edit } from "../../base/protocol/edits.js";
import type { Request } from "../../base/protocol/requests.js";
import type { Impossibility, Program } from "../../generators/programs/program.js";
import { basicSections } from "../../generators/programs/sites.js";
import { outlineOf } from "../../oracles/view/outline.js";
import type { View } from "../../oracles/view/view.js";
import type { Case, Size } from "../../results/cases/format.js";

export interface Turn {
  readonly author: string;
  readonly date: string;
  readonly seed: number;
  /** Resolutions, then edits. */
  readonly requests: readonly Request[];
  readonly refusal: Impossibility | undefined;
  readonly triesOrders: boolean;
}

/** All that it takes to play a case: a document and concrete rounds. */
export interface Scenario extends Pick<Case, "alone" | "probes"> {
  readonly source: Uint8Array;
  readonly rounds: readonly Turn[];
  /** The requests quote no text, and are to be found by position and id alone. */
  readonly byPosition?: true;
}

type Plot = Pick<Case, "program" | "played" | "alone" | "probes" | "request" | "violation">;
type PlayedRound = Case["played"][number];

const builtOn = ({ requests, kept, built }: PlayedRound): Request[] => built ?? requests.slice(0, kept);

/** The requests of the failing round that the violation came from. */
function leadingTo({ request, violation, alone }: Plot, round: PlayedRound): Request[] {
  if (alone) return round.requests;
  const isAmong = (list: Request[], wanted: Request): boolean => list.some((each) => isDeepStrictEqual(each, wanted));
  const isOwnResolution = /^\w+ (others'|all) revisions$/.test(violation.during) && isAmong(round.requests, request);
  const end = isOwnResolution ? round.requests.findIndex((each) => isDeepStrictEqual(each, request)) + 1 : undefined;
  // The first release, which did not record `triedOrders`, went on even from a resolution that broke a law.
  const wasUsed = (each: Request): boolean => round.triedOrders === undefined || isAmong(builtOn(round), each);
  return round.requests
    .slice(0, end)
    .filter((each) => each.verb !== "resolve" || wasUsed(each) || isDeepStrictEqual(each, request));
}

/** It takes only the steps that were built on, so that a better engine reaches the same documents. */
export function scenarioOf(plot: Plot, source: Uint8Array): Scenario {
  const { program, played, alone, probes } = plot;
  const rounds = played.map((round, number): Turn => {
    const { author, date, seed } = program.rounds[number] as Program["rounds"][number];
    const isLast = number === played.length - 1;
    return {
      author,
      date,
      seed,
      requests: isLast ? leadingTo(plot, round) : builtOn(round),
      refusal: number === program.refusal.round ? program.refusal.request : undefined,
      triesOrders: isLast && (round.triedOrders ?? number >= program.commutationFrom),
    };
  });
  return { source, rounds, alone, probes };
}

/** A round number past the end stands for never. */
export function programOf({ rounds }: Scenario): Program {
  const refusing = rounds.findIndex(({ refusal }) => refusal);
  return {
    rounds: rounds.map(({ author, date, seed }) => ({ author, date, resolutions: [], edits: [], seed })),
    refusal: {
      round: refusing < 0 ? rounds.length : refusing,
      request: rounds[refusing]?.refusal ?? "missing-paragraph",
    },
    commutationFrom: rounds.length - Number(rounds.at(-1)?.triesOrders === true),
  };
}

export function requestsOf({ rounds }: Scenario): Request[] {
  return rounds.flatMap(({ requests }) => requests);
}

export function editsIn(requests: readonly Request[]): Edit[] {
  return requests.flatMap((request) => ("edits" in request ? request.edits : []));
}

/** A request for which `change` gives nothing is dropped. */
export function mapRequests(scenario: Scenario, change: (request: Request) => Request | undefined): Scenario {
  const rounds = scenario.rounds.map((turn) => ({
    ...turn,
    requests: turn.requests.flatMap((request) => change(request) ?? []),
  }));
  return { ...scenario, rounds };
}

/** An edit for which `change` gives nothing is dropped, and so is a request that is left with none. */
export function mapEdits(scenario: Scenario, change: (edit: Edit) => Edit | undefined): Scenario {
  return mapRequests(scenario, (request) => {
    if (!("edits" in request)) return request;
    const edits = request.edits.flatMap((edit) => change(edit) ?? []);
    return edits.length > 0 ? { ...request, edits } : undefined;
  });
}

export function sizeOf(scenario: Scenario, source: View): Size {
  return {
    rounds: scenario.rounds.length,
    edits: editsIn(requestsOf(scenario)).length,
    paragraphs: basicSections(source).reduce((sum, { story }) => sum + outlineOf(story).length, 0),
  };
}
