import type { Reply, Request } from "../../base/protocol/requests.js";
import { inOneLine } from "../../base/protocol/requests.js";
import type { Ask, Identity } from "../../engines/engine.js";
import { firstDifference } from "../../oracles/diff/diff.js";
import { Predictor } from "../../oracles/model/predict.js";
import { Unreadable } from "../../oracles/package/unreadable.js";
import type { Reader } from "../../oracles/reader.js";
import type { View } from "../../oracles/view/view.js";
import { asTracking } from "./comparing.js";
import { type Mismatch, mismatchOf } from "./mismatch.js";
import type { Step, Trial } from "./step.js";
import { stepsFor } from "./steps.js";

export interface Explanation extends Mismatch {
  readonly asked: string;
  readonly request: Request;
  readonly stderr?: string;
}

export interface StepResult {
  readonly name: string;
  readonly passed: boolean;
  readonly mismatches: readonly Explanation[];
  /** What was declined, or differs in other ways. That is for `laws check` to judge. */
  readonly notes: readonly Explanation[];
}

type Judgement = { readonly as: "right" } | ({ readonly as: "wrong" | "declined" | "noted" } & Mismatch);

/** Tries each declared capability on a plain document, to see whether the adapter translates it rightly. */
export async function* walkthrough({ capabilities }: Identity, ask: Ask, reader: Reader): AsyncGenerator<StepResult> {
  const noted = new Set<string>();
  for (const step of await stepsFor(capabilities, reader)) {
    const found = { wrong: [] as Explanation[], declined: [] as Explanation[], noted: [] as Explanation[] };
    for (const trial of step.trials) {
      const reply = await ask(trial.input.bytes, trial.request, trial.revised?.bytes);
      const judgement = judge(step, trial, reply, reader);
      if (judgement.as === "right" || (judgement.as === "noted" && noted.has(judgement.problem))) continue;
      const { as, ...mismatch } = judgement;
      if (as === "noted") noted.add(mismatch.problem);
      const stderr = as === "wrong" && found.wrong.length === 0 && reply.stderr ? { stderr: reply.stderr } : {};
      found[as].push({ asked: trial.asked, ...mismatch, request: trial.request, ...stderr });
    }
    const problem = `This is declared, but was declined. If the engine cannot do it, ${step.otherwise}.`;
    const declinedAll = found.declined.length === step.trials.length;
    const mismatches = declinedAll ? found.declined.slice(0, 1).map((each) => ({ ...each, problem })) : found.wrong;
    const notes = [...(declinedAll ? [] : found.declined), ...found.noted];
    yield { name: step.name, passed: mismatches.length === 0, mismatches, notes };
  }
}

function judge({ expects }: Step, { input, request: sent }: Trial, reply: Reply, reader: Reader): Judgement {
  const request = asTracking(sent);
  const got = reply.status === "ok" ? "ok" : `${reply.status}: ${inOneLine(reply.reason)}`;
  if (reply.inputChanged) {
    const problem = "The input file was changed. Only read it, and write to output.";
    return { as: "wrong", problem, expected: "the input untouched", got: "other bytes, or none" };
  }
  if (expects === "refusal") return judgeRefusal(reply, got);
  if (reply.status === "error") return { as: "wrong", problem: "The call failed.", expected: "ok", got };
  if (reply.status !== "ok") return { as: "declined", problem: "This form was declined.", expected: "ok", got };

  let actual: View;
  try {
    actual = reader.read(reply.output).view;
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    return { as: "wrong", problem: "The output cannot be read.", expected: "a .docx file", got: error.message };
  }
  const mismatch = mismatchOf(input.view, request, actual, expects === "dated-result");
  return mismatch ? { as: "wrong", ...mismatch } : otherDifference(input.view, request, actual);
}

function judgeRefusal(reply: Reply, got: string): Judgement {
  const because = (as: "wrong" | "noted", problem: string): Judgement => ({
    as,
    problem,
    expected: "refused, with a reason",
    got,
  });
  if (reply.status === "ok")
    return because("wrong", "The request cannot be met. Check that its target is there, and refuse if it is not.");
  if (reply.status === "error")
    return because("wrong", "An exception counts as a fault. Catch the engine's deliberate errors, and reply refused.");
  if (reply.leftOutput) return because("wrong", "An output file was written all the same. Write it only for ok.");
  if (reply.reason.trim() === "") return because("wrong", "The refusal has no reason.");
  return reply.status === "refused"
    ? { as: "right" }
    : because("noted", "With unsupported, the refusal law is skipped.");
}

function otherDifference(before: View, request: ReturnType<typeof asTracking>, actual: View): Judgement {
  const pairs =
    request.verb === "save"
      ? [{ expected: before, actual }]
      : new Predictor().predict(before, request, actual).comparisons;
  for (const pair of pairs) {
    const difference = firstDifference(pair.expected, pair.actual, "after-edit");
    if (!difference) continue;
    const problem = `Something else differs too (${difference.signature}).`;
    return { as: "noted", problem, expected: `${difference.path.join(" › ")}: ${difference.a}`, got: difference.b };
  }
  return { as: "right" };
}
