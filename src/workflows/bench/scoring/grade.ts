import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { decode } from "../../../base/decoding.js";
import { writeAtomically } from "../../../base/system/files.js";
import { InputError, messageOf } from "../../../base/system/input-error.js";
import { clipped } from "../../../base/text.js";
import { Scratch } from "../../../engines/adapters/scratch.js";
import { type AuditResult, audit } from "../../audit/audit.js";
import type { Trial } from "../log.js";
import { type Task, writeFiles } from "../tasks/task.js";

type Grade = Pick<Trial, "outcome" | "reason" | "score" | "hasAudit">;

const largest = 2 ** 28;

function contentOf(path: string): Buffer | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats?.isFile() && stats.size <= largest ? readFileSync(path) : undefined;
}

function reasonIn(declined: Uint8Array): string {
  try {
    return clipped(decode(declined).trim(), 300);
  } catch (error) {
    return `Its reason cannot be read: ${messageOf(error)}.`;
  }
}

/** Judges what an agent left in `folder`, and never what it said. The output and its audit go to `keep`. */
export async function grade({ inputs, key }: Task, folder: string, keep: string): Promise<Grade> {
  const [before, reference] = [inputs["input.docx"] as Uint8Array, key["reference.docx"]];
  const [output, declined] = ["output.docx", "declined.txt"].map((name) => contentOf(join(folder, name)));
  // With no output, the score still counts what was to be done.
  const idle = async (): Promise<Grade["score"]> =>
    reference && scoreOf(await audit({ before, after: before, against: reference, consumer: "none" }));
  const failed = async (reason: string): Promise<Grade> => ({ outcome: "failed", reason, score: await idle() });
  const changed = Object.keys(inputs).find(
    (name) => name !== "brief.md" && !contentOf(join(folder, name))?.equals(inputs[name] as Uint8Array),
  );
  if (changed) return failed(`It changed or removed ${changed}.`);
  if (!output) {
    const why = declined ? reasonIn(declined) : "";
    if (!why) return failed(declined ? "It declined, and gave no reason." : "It wrote no output.docx.");
    return reference ? { outcome: "declined", reason: why, score: await idle() } : { outcome: "passed" };
  }
  writeAtomically(join(keep, "output.docx"), output);
  if (!reference) return { outcome: "failed", reason: "It wrote an output, where it should have declined." };

  // The answers are on disk only once the agent has ended.
  const scratch = new Scratch("laws-grading");
  const answers = scratch.folder;
  try {
    writeFiles(answers, key);
    const result = await audit({
      before,
      after: output,
      gates: join(answers, "gates.json"),
      against: reference,
      html: join(keep, "audit.html"),
      consumer: "none",
    });
    const reason = result.documents[0]?.problems[0]?.message;
    return {
      outcome: result.verdict === "passed" ? "passed" : "failed",
      reason,
      score: scoreOf(result),
      hasAudit: true,
    };
  } catch (error) {
    if (error instanceof InputError && error.message.startsWith("Cannot read the later file"))
      return await failed(error.message.replace("the later file", "output.docx"));
    throw error;
  } finally {
    scratch.remove();
  }
}

function scoreOf({ against }: AuditResult): Grade["score"] {
  return (
    against && {
      proposals: against.proposals,
      reproduced: against.reproduced,
      made: against.made,
      calledFor: against.calledFor,
    }
  );
}
