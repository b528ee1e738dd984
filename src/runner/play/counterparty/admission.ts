import { counterpartySave } from "../../../engines/counterparty/modelled.js";
import { firstDifference } from "../../../oracles/diff/diff.js";
import type { Document, Reader } from "../../../oracles/reader.js";
import { defectsAdded } from "../../../oracles/validity/defects.js";
import { standIn } from "../stand-in.js";

/**
 * Why an engine cannot fairly be judged on a foreign file, if it cannot. The model and the reference engine share no
 * code, so where they agree on what its revisions mean, the model is taken to be sound on it.
 */
export async function unsoundness(file: Document, reader: Reader): Promise<string | undefined> {
  try {
    const respelled = reader.read(await counterpartySave(file.bytes, "admission"));
    if (firstDifference(file.view, respelled.view, "exact")) return "a respelling changes its view";
    for (const decision of file.revisionMarkup.length > 0 ? (["accept", "reject"] as const) : []) {
      const step = await standIn(reader, "admitting", file, { verb: "resolve", decision, select: { all: true } });
      if (!step?.output) return `the model and the reference engine ${decision} it differently`;
      const defect = defectsAdded(file.defects, step.output.defects).find(({ severity }) => severity === "error");
      if (defect) return `${decision}ing it gives the defect ${defect.rule}`;
    }
    return undefined;
  } catch {
    return "the reference engine cannot open it";
  }
}
