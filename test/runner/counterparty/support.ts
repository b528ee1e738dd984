import { expect } from "vitest";
import { lawIds } from "../../../src/laws/laws.js";
import { playLifecycle } from "../../../src/runner/play/lifecycle.js";
import { p, pack } from "../../support/build.js";
import { contextOf } from "../shrink/support.js";

export const drawn = { places: [], anywhere: true, site: 0, offset: 5, length: 1, side: false, format: 0, text: "net" };
const program = {
  rounds: ["Ann", "Bob", "Cleo"].map((author, number) => ({
    author,
    date: `2025-01-0${number + 1}T10:00:00Z`,
    resolutions: [{ decision: "accept", of: "author", pick: 0 }],
    edits: [{ ...drawn, kind: "insert-text", site: number }],
    seed: 0,
  })),
  refusal: { round: 0, request: "absent-text" },
  commutationFrom: 9,
};

/** Three rounds on a small document. The second is the counterparty's, if there is one. */
export async function played(engine, counterparty) {
  const source = await pack(`${p("Pay the fee.")}${p("Deliver soon.")}${p("Signed.")}<w:sectPr></w:sectPr>`);
  const lifecycle = { seed: 1, index: 0, document: { file: "made.docx", sha256: "", paragraphs: 1 }, program };
  const rules = { laws: lawIds, strict: false, consumerSample: 1, timeoutMs: 60_000 };
  const result = await playLifecycle(lifecycle, () => source, rules, { ...contextOf(engine), counterparty });
  expect(result.row.fault).toBeUndefined();
  return result;
}
