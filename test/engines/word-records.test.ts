import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { referenceEngine } from "../../src/engines/reference/reference.js";
import { audit } from "../../src/index.js";
import { policyOf } from "../../src/oracles/model/policy.js";
import { perform } from "../../src/oracles/model/predict.js";
import { valueNamed } from "../../src/oracles/view/element.js";
import { outlineOf } from "../../src/oracles/view/outline.js";
import { reader } from "../support/build.js";
import { documents, lacksDocuments } from "../support/documents.js";

const folder = join(documents, "word");
const isMissing = lacksDocuments();
const entries = isMissing ? [] : JSON.parse(readFileSync(join(folder, "manifest.json"), "utf8")).entries;
const ofKind = (wanted) => entries.filter(({ kind }) => kind === wanted);

/** The body as the records give it. */
function paragraphsOf({ parts }) {
  const [body] = parts[0].stories;
  return outlineOf(body).map(({ text, table, mark }) => {
    const style = valueNamed(body.tokens[mark].format.pPr, "w:pStyle") ?? "";
    return (table ? "T:" : /^list paragraph$/i.test(style) ? "L:" : /^heading 1$/i.test(style) ? "H:" : "") + text;
  });
}

describe.skipIf(isMissing)("what Word is recorded to have done", () => {
  it("is all here", () =>
    expect([ofKind("recorded").length, ofKind("edit").length, entries.length]).toEqual([58, 3, 61]));

  it.each(ofKind("recorded"))("is what the model and the engine do: $id", async ({ files, decision, paragraphs }) => {
    const input = reader.read(readFileSync(join(folder, files.input)));
    const request = { verb: "resolve", decision, select: { all: true } };
    const output = reader.read((await referenceEngine.resolve(input.bytes, request)).output);
    expect(paragraphsOf(output.view), "engine").toEqual(paragraphs);
    expect(paragraphsOf(perform(input.view, request, policyOf())), "model").toEqual(paragraphs);
  });

  it.each(ofKind("edit"))("passes the audit: $id", async ({ files }) => {
    const result = await audit({
      before: join(folder, files.input),
      after: join(folder, files.word),
      consumer: "none",
    });
    expect(result.verdict).toBe("passed");
  });
});
