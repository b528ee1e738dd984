import type { Case } from "../../results/cases/format.js";
import { privateViolation, withheld } from "../../results/privacy/log.js";
import { tellsNothing } from "../../results/privacy/record.js";
import type { Replay } from "../play/replay.js";

/** Whether a case may be shown in full where nothing of a document may be. */
export function isShareable({ scrubbed }: Case): boolean {
  return scrubbed !== undefined && tellsNothing(scrubbed);
}

/** The outcome less its quotes. Of `files`, only the violation may be shown. */
export function privateReplay(replay: Replay): Replay {
  const others = replay.others.map(privateViolation);
  if ("reason" in replay) return { ...replay, others, reason: replay.reason.replace(/\(.*/s, withheld) };
  if (!("files" in replay)) return { ...replay, others };
  const { description } = replay.files;
  const violation = privateViolation(description.violation);
  return { ...replay, others, files: { ...replay.files, description: { ...description, violation } } };
}
