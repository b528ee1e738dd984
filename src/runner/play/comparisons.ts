import type { Edit } from "../../base/protocol/edits.js";
import type { CompareRequest } from "../../base/protocol/requests.js";
import type { Document } from "../../oracles/reader.js";
import type { LoggedRound } from "../../results/log/log-format.js";
import { withLiteralText } from "./declared.js";
import { backwards } from "./editing.js";
import type { FirstOccurrence } from "./first-occurrence.js";
import type { PlayContext, PlayOptions } from "./history.js";
import { idleRound } from "./logged-round.js";
import { type Revised, revise } from "./pair.js";
import { playLoneCall } from "./play-scenario.js";
import type { RoundScript } from "./script.js";
import { standIn } from "./stand-in.js";

/** No revision can mark a comment, so no redline could reject one. */
function isTrackable({ kind, at }: Edit): boolean {
  return !`${kind} ${at.story}`.includes("comment");
}

/** Makes a program's edits directly, and after each round has the engine compare the start with the result so far. */
export class Comparisons {
  readonly occurrences = new Map<string, FirstOccurrence>();
  calls = 0;
  engineMs = 0;
  private pair: { readonly original: Document; readonly revised: Revised } | undefined;
  private hasHung = false;

  constructor(
    private readonly source: Document,
    private readonly rules: PlayOptions,
    private readonly context: PlayContext,
  ) {}

  async play(script: RoundScript): Promise<LoggedRound> {
    const { rules, context } = this;
    const { reader, engine } = context;
    if (this.hasHung) return idleRound(rules.laws, "an earlier comparison hung");
    this.pair ??= startingAt(await this.withNothingPending());
    if (!this.pair) return idleRound(rules.laws, "the source's revisions cannot all be accepted");

    const { original, revised: earlier } = this.pair;
    const edits = script
      .place(earlier.document.view)
      .edits.map(({ edit }) => withLiteralText(engine.capabilities, edit))
      .filter((edit) => isTrackable(edit) && engine.capabilities.stories.includes(edit.at.story));
    const revised = await revise(reader, earlier, backwards(edits));
    if (revised === earlier) return idleRound(rules.laws, "the round made no edit");

    const request: CompareRequest = { verb: "compare", author: script.author, edits: [...revised.edits] };
    const {
      rounds,
      occurrences,
      engineCalls,
      engineMs = 0,
    } = await playLoneCall(original, request, rules, context, revised.document);
    this.calls += engineCalls;
    this.engineMs += engineMs;
    this.hasHung = engineMs >= rules.timeoutMs;
    for (const [finding, occurrence] of occurrences)
      if (!this.occurrences.has(finding)) this.occurrences.set(finding, occurrence);
    // An edit that it got wrong, or declined, would spoil every later pair.
    const isSound = occurrences.size === 0 && !rounds[0]?.declined;
    this.pair = isSound ? { original, revised } : startingAt(revised.document);
    return rounds[0] as LoggedRound;
  }

  private async withNothingPending(): Promise<Document | undefined> {
    const { source, context } = this;
    if (source.revisionMarkup.length === 0) return source;
    const everything = { verb: "resolve", decision: "accept", select: { all: true } } as const;
    const accepted = (await standIn(context.reader, "accepting", source, everything))?.output;
    return accepted?.revisionMarkup.length === 0 ? accepted : undefined;
  }
}

function startingAt(original: Document | undefined): Comparisons["pair"] {
  return original && { original, revised: { document: original, edits: [] } };
}
