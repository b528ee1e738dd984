import type { Edit } from "../../base/protocol/edits.js";
import type { Request } from "../../base/protocol/requests.js";
import { laws } from "../../laws/laws.js";
import type { Document } from "../../oracles/reader.js";
import type { View } from "../../oracles/view/view.js";
import type { LoggedRound } from "../../results/log/log-format.js";
import { requoted, requotedRequest, requotedSelector } from "./by-position.js";
import { CounterpartySession } from "./counterparty/session.js";
import type { FirstOccurrence } from "./first-occurrence.js";
import { noteOccurrences } from "./first-occurrence.js";
import { History, type PlayContext, type PlayOptions } from "./history.js";
import { Judge } from "./judge.js";
import { playCall } from "./lone-call.js";
import { revise } from "./pair.js";
import { groupsLike, relocated, selectorKind } from "./relocate.js";
import { editsIn, type Scenario, type Turn } from "./scenario.js";
import type { RoundScript } from "./script.js";
import { Session } from "./session.js";

/** What came of playing a scenario. */
export interface ScenarioResult {
  readonly occurrences: ReadonlyMap<string, FirstOccurrence>;
  readonly rounds: readonly LoggedRound[];
  /** Why some of the last round could not be sent. */
  readonly obstacle: string | undefined;
  readonly engineCalls: number;
  readonly engineMs?: number;
}

/** Plays a scenario in this thread. It throws on a fault of the harness. */
export async function playScenario(
  scenario: Scenario,
  rules: PlayOptions,
  context: PlayContext,
): Promise<ScenarioResult> {
  const source = context.reader.read(scenario.source);
  if (scenario.alone) {
    const request = scenario.rounds[0]?.requests[0] as Request;
    if (request.verb === "compare") {
      const placed = (view: View, edit: Edit): Edit | undefined =>
        relocated(view, scenario.byPosition ? requoted(view, edit) : edit);
      const { document, edits } = await revise(context.reader, { document: source, edits: [] }, request.edits, placed);
      return playLoneCall(source, { ...request, edits: [...edits] }, rules, context, document);
    }
    return playLoneCall(source, scenario.byPosition ? requotedRequest(source.view, request) : request, rules, context);
  }

  let obstacle: string | undefined;
  const history = new History(source, { ...rules, probes: scenario.probes }, context, () => true);
  const counterparty =
    rules.handsOver && context.counterparty ? new CounterpartySession(context.counterparty, context.reader) : undefined;
  for (const turn of scenario.rounds) {
    obstacle = undefined;
    await history.play(
      scriptOfTurn(turn, scenario, (lost) => {
        obstacle = `${lost} is not in the document as the earlier steps left it`;
      }),
      turn === scenario.rounds.at(-1) ? counterparty : undefined,
    );
  }
  return { occurrences: history.occurrences, rounds: history.rounds, obstacle, engineCalls: history.session.calls };
}

function scriptOfTurn(turn: Turn, { byPosition }: Scenario, onLost: (what: string) => void): RoundScript {
  const { author, date, seed, requests, refusal, triesOrders } = turn;
  const resolutions = requests.filter((request) => request.verb === "resolve");
  return {
    author,
    date,
    seed,
    resolutions: resolutions.map(({ decision, select }) => ({
      decision,
      by: selectorKind(select),
      groupsIn: (view) => {
        const groups = groupsLike(view, byPosition ? requotedSelector(view, select) : select);
        if (groups.length === 0 && !("all" in select)) onLost("a selection");
        return groups;
      },
    })),
    place: (view) => {
      const placed: Edit[] = [];
      for (const edit of editsIn(requests)) {
        const moved = relocated(view, byPosition ? requoted(view, edit) : edit, placed);
        if (moved) placed.push(moved);
        else onLost(`the site of ${edit.kind}`);
      }
      return { edits: placed.map((edit) => ({ edit, places: [] })), excluded: {} };
    },
    refusal,
    mayTryOrders: triesOrders,
  };
}

/** `revised` is the second document of a comparison. */
export async function playLoneCall(
  source: Document,
  request: Request,
  rules: PlayOptions,
  context: PlayContext,
  revised?: Document,
): Promise<ScenarioResult> {
  const { engine, reader } = context;
  const session = new Session(engine, reader, rules.timeoutMs);
  const checked = laws.filter(({ id }) => rules.laws.includes(id));
  const judge = new Judge(checked, rules.strict, engine.capabilities);
  const turn = await playCall(session, source, request, (step) => judge.isSound(step), revised);
  if (typeof turn === "string") return { occurrences: new Map(), rounds: [], obstacle: turn, engineCalls: 0 };

  const { logged, ...filing } = judge.judgeRound({ start: source, twin: source }, turn);

  const played = [{ requests: [...turn.requests], kept: 0 }];
  const occurrences = new Map<string, FirstOccurrence>();
  noteOccurrences(occurrences, filing, { tracked: undefined, source, played });
  return {
    occurrences,
    rounds: [logged],
    obstacle: undefined,
    engineCalls: session.calls,
    engineMs: session.engineMs,
  };
}
