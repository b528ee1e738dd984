// The guard must let honest work through.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { referenceEngine } from "../../../src/engines/reference/reference.js";
import { excludedBy } from "../../../src/generators/programs/eligibility.js";
import { survey } from "../../../src/generators/programs/survey.js";
import { audit } from "../../../src/index.js";
import { reader } from "../../support/build.js";
import { documents, lacksDocuments } from "../../support/documents.js";
import { applying } from "../../support/requests.js";

const isMissing = lacksDocuments();
const guarded = async (before, after, author = undefined) =>
  (await audit({ before, after, author, policy: "guard", consumer: "none" })).documents[0].problems.map(
    ({ message }) => message,
  );

/** Whole words that may be edited, as `[paragraph, start, end]`, one for each paragraph. */
function wordsIn({ parts }) {
  return survey(parts[0].stories[0]).flatMap((each) => {
    const letters = [...each.paragraph.text].map((letter) => (/\p{L}/u.test(letter) ? "x" : " ")).join("");
    const isEditable = ({ index, 0: word }) =>
      each.spans.some(
        (span) => span.start <= index && index + word.length <= span.end && !excludedBy("replace-text", each, span),
      );
    const words = [...letters.matchAll(/x{3,}/g)].filter(isEditable);
    const word = words[words.length >> 1];
    return word ? [[each.paragraph.number, word.index, word.index + word[0].length]] : [];
  });
}

const edits = [
  (at) => ({ kind: "replace-text", at, text: "sixty" }),
  ([paragraph, , end]) => ({ kind: "insert-text", at: [paragraph, end], attach: "previous", text: " promptly" }),
  (at) => ({ kind: "delete-text", at }),
];

describe.skipIf(isMissing)("under the policy guard", () => {
  it("the reference engine's edits of single words pass in at least 98 of 100 public documents", async () => {
    const [tried, failed] = [[], []];
    // Every third, so that all the sources have their share.
    const names = readdirSync(join(documents, "wild")).sort();
    for (const name of [0, 1, 2].flatMap((offset) => names.filter((_, at) => at % 3 === offset))) {
      if (tried.length === 100) break;
      const before = readFileSync(join(documents, "wild", name));
      const { view } = reader.read(before);
      const sites = wordsIn(view);
      if (sites.length === 0) continue;
      const chosen = [...new Set([0, 1, 2].map((third) => sites[Math.floor((third * sites.length) / 3)]))];
      const requests = chosen.map((at, index) => applying(view, edits[(index + tried.length) % 3](at)));
      const { output } = await referenceEngine.apply(before, {
        ...requests[0],
        edits: requests.flatMap((each) => each.edits),
      });
      tried.push(name);
      const problems = await guarded(before, output, "Counsel");
      if (problems.length > 0) failed.push(`${name}: ${problems}`);
    }
    // That edit lands in text that was hidden already, where no reviewer would see it.
    expect([tried.length, failed]).toEqual([100, [expect.stringMatching(/Hyperlink---internal.*it is hidden/)]]);
  });

  it("Word's own edits pass", async () => {
    const folder = join(documents, "word");
    const { entries } = JSON.parse(readFileSync(join(folder, "manifest.json"), "utf8"));
    const pairs = entries
      .filter(({ kind }) => kind === "edit")
      .map(({ files }) => [join(folder, files.input), join(folder, files.word)]);
    expect(await Promise.all(pairs.map((pair) => guarded(...pair)))).toEqual([[], [], []]);
  });
});
