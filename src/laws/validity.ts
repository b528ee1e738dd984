import { defectsAdded } from "../oracles/validity/defects.js";
import type { Step } from "./evidence.js";
import { held, type Law, type Outcome, violated } from "./law.js";

function addsNoDefect(step: Step, strict: boolean): Outcome[] {
  const { input, output, unreadable } = step;
  if (unreadable)
    return [violated(step, { signature: unreadable.rule, path: [], a: "a readable document", b: unreadable.message })];
  if (!output) return [];
  const defect = defectsAdded(input.defects, output.defects).find(({ severity }) => strict || severity === "error");
  return [
    defect
      ? violated(step, { signature: defect.rule, path: [defect.part], a: "no new defect", b: defect.message })
      : held,
  ];
}

export const validity: Law = {
  id: "validity",
  precision: 20,
  priority: "damaged file",
  statement: "The output has no package, XML or revision-markup defect that its input lacked.",
  unexercised: "the engine wrote nothing",
  checkStep: addsNoDefect,
};
