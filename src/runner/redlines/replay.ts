import { causeOf, readBounded } from "../../base/system/files.js";
import type { CorpusFile } from "../../generators/corpus/find.js";
import { pendingIn } from "../../oracles/model/pending.js";
import { Unreadable } from "../../oracles/package/unreadable.js";
import type { Proposal } from "../../oracles/proposals/proposals.js";
import { judgeProposals } from "../../oracles/proposals/reproduced.js";
import type { Document } from "../../oracles/reader.js";
import type { Revision } from "../../oracles/view/revision.js";
import { isText } from "../../oracles/view/sections.js";
import type { PlayContext } from "../play/history.js";
import { Session } from "../play/session.js";
import { standIn } from "../play/stand-in.js";
import { type Check, rejectAll, rejectsToBefore, survivesSave } from "./checks.js";
import { fatedStories } from "./fates.js";
import { mine } from "./mine.js";
import { remakeChanges } from "./remake.js";
import { type Cause, ReplaySession } from "./session.js";

/** A proposal that was not reproduced. */
export interface Miss {
  readonly cause: Cause;
  readonly reason: string;
  readonly story: string;
  readonly kinds: readonly string[];
  readonly text: string;
}

export interface Replayed {
  readonly file: string;
  readonly status: "replayed";
  readonly proposals: number;
  readonly reproduced: number;
  readonly edits: Readonly<Record<string, number>>;
  readonly checks: { readonly reject: Check; readonly save: Check };
  /** Edits on which the engine threw, wrote a defect, or said ok and did nothing. */
  readonly failures: readonly string[];
  readonly misses: readonly Miss[];
}

export type RedlineReplay =
  | Replayed
  | { readonly file: string; readonly status: "clean" }
  | { readonly file: string; readonly status: "unread" | "not-admitted"; readonly reason: string };

export interface RedlineTask extends CorpusFile {
  readonly timeoutMs: number;
}

export async function replayFile({ file, path, timeoutMs }: RedlineTask, context: PlayContext): Promise<RedlineReplay> {
  let original: Document;
  try {
    original = context.reader.read(readBounded(path));
  } catch (error) {
    return { file, status: "unread", reason: error instanceof Unreadable ? error.message : causeOf(error) };
  }
  return replayRedline(file, original, new Session(context.engine, context.reader, timeoutMs));
}

/** Has the engine make a redline's changes again, on the document that rejecting them gives. */
export async function replayRedline(file: string, original: Document, session: Session): Promise<RedlineReplay> {
  if (pendingIn(original.view).length === 0) return { file, status: "clean" };
  const before = (await standIn(session.reader, "rejecting the original", original, rejectAll))?.output;
  if (!before)
    return {
      file,
      status: "not-admitted",
      reason: "the model and the reference engine reject it to different documents",
    };

  const replaying = new ReplaySession(session, before);
  const mined = new Set<Revision>();
  // The body comes last: a note that is added to it renumbers the others.
  for (const story of fatedStories(original.view).reverse()) {
    const changes = mine(story);
    for (const each of changes.flatMap(({ revisions }) => revisions)) mined.add(each);
    await remakeChanges(replaying, story.label, changes);
  }

  const replay = replaying.document;
  const untried: Check = { status: "skipped", reason: "no edit was made" };
  const checks =
    replay === before
      ? { reject: untried, save: untried }
      : { reject: await rejectsToBefore(session, before, replay), save: await survivesSave(session, replay) };
  const verdicts = judgeProposals(original, replay);
  const misses = verdicts
    .filter(({ isReproduced }) => !isReproduced)
    .map(({ proposal }) => missOf(proposal, replaying, mined));
  const [proposals, reproduced] = [verdicts.length, verdicts.length - misses.length];
  return {
    file,
    status: "replayed",
    proposals,
    reproduced,
    edits: replaying.applied,
    checks,
    failures: [...replaying.failures],
    misses,
  };
}

function missOf(proposal: Proposal, { obstacles }: ReplaySession, mined: ReadonlySet<Revision>): Miss {
  const { story } = proposal[0] as Proposal[number];
  const about = {
    story: story.kind,
    kinds: [...new Set(proposal.map(({ revision }) => revision.kind))],
    text: [...proposal.map(({ text }) => text).join("")].slice(0, 60).join(""),
  };
  const obstacle = proposal.map(({ revision }) => obstacles.get(revision)).find((each) => each);
  if (obstacle) return { cause: obstacle.sort, reason: obstacle.message, ...about };
  if (proposal.some(({ revision }) => mined.has(revision)))
    return { cause: "different", reason: "its edits were made, and accepting them gives something else", ...about };
  const reason = isText(story)
    ? "marks nothing that accepting and rejecting leave different"
    : "changes a style, a list or a building block";
  return { cause: "inexpressible", reason, ...about };
}
