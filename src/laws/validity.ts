import type { Mismatch } from "../oracles/diff/difference.js";
import type { Defect } from "../oracles/validity/defects.js";
import { defectsAdded } from "../oracles/validity/defects.js";
import type { Step } from "./evidence.js";
import { ownFault } from "./faults.js";
import { held, type Law, type Outcome, violated } from "./law.js";

function mismatchOf({ rule, part, message, place }: Defect): Mismatch {
  return { signature: rule, path: [part, ...place()], a: "no new defect", b: message };
}

function addsNoDefect(step: Step, strict: boolean): Outcome[] {
  const { input, output, unreadable } = step;
  if (unreadable)
    return [violated(step, { signature: unreadable.rule, path: [], a: "a readable document", b: unreadable.message })];
  if (!output) return [];
  const added = defectsAdded(input.defects, output.defects).filter(({ severity }) => strict || severity === "error");
  const [first] = added;
  if (!first) return [held];
  const faults = added.map((each) => {
    // Other subjects are ids, dates and names of parts.
    const cause = each.cause ?? (/^w:\w+$|^[\w:]+ in \w+:\w+$/.test(each.subject) ? each.subject : undefined);
    const words = cause ? `${each.rule} (${cause})` : each.rule;
    return ownFault(step, mismatchOf(each), words, each.extent);
  });
  return [{ ...violated(step, mismatchOf(first)), faults }];
}

export const validity: Law = {
  id: "validity",
  precision: 20,
  priority: "damaged file",
  statement: "The output has no package, XML or revision-markup defect that its input lacked.",
  unexercised: "the engine wrote nothing",
  checkStep: addsNoDefect,
};
