import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { referenceEngine } from "../../src/engines/reference/reference.js";
import { differences } from "../../src/oracles/diff/diff.js";
import { policyOf } from "../../src/oracles/model/policy.js";
import { perform } from "../../src/oracles/model/predict.js";
import { lines, reader } from "../support/build.js";
import { documents, lacksDocuments } from "../support/documents.js";

const folder = join(documents, "resolved");
const isMissing = lacksDocuments();
const names = isMissing ? [] : readdirSync(folder).filter((name) => !/-(Accepted|Rejected)\.docx$/.test(name));
const read = (name) => reader.read(readFileSync(join(folder, name)));

/** The place, and both sides. Where those hold the document's text, only their marks and objects are kept. */
function pinned({ path, signature, a, b }) {
  const shown = (side) =>
    / (lost|added)$/.test(signature) ? (side.match(/¶|\[\/?\w+\]|^\(none\)$/g) ?? []).join("") : side;
  return `${path.join(" › ")}: ${signature}: ${shown(a)} | ${shown(b)}`;
}

const idleException = ["body › table 1 › row 2 › tblPrEx: tblPrEx: (none) | tblW(w=0 type=auto)"];
const lostSection = ["body: sectPr lost: [sectPr] | (none)"];

// Where a twin differs from our result. The twins are a library's output, not Word's.
const exceptions = {
  // A moved paragraph's mark moves with it (§17.13.5.21 and .26). The twins leave an empty paragraph.
  RP015: { accept: ["body › paragraph 2: p added: (none) | ¶"], reject: ["body › paragraph 4: p added: (none) | ¶"] },
  // Word is recorded to do as we do here, and docx4j does: it writes a restored list's level, lays a section's record
  // over the section, drops a row's idle exception, clears a row that has no record, and collapses a restored grid.
  RP022: {
    reject: [1, 2, 3].map((at) =>
      expect.stringMatching(`paragraph ${at} › pPr: pPr: numPr.ilvl.0.* ind.hanging=360.$`),
    ),
  },
  RP027: {
    reject: [
      "body › paragraph 4 › sectPr: sectPr: pgSz(w=11906 h=16838), cols(space=720), docGrid(linePitch=360) | (none)",
    ],
  },
  RP029: { accept: idleException, reject: idleException },
  RP031: { reject: Array(3).fill(expect.stringMatching(/› trPr: trPr: .none. . cnfStyle/)) },
  RP034: {
    accept: ["body › table 1 › row 1 › cell 1 › tcPr: tcPr: (none) | gridSpan(3)"],
    reject: [
      "body › table 1 › tblGrid › gridCol › w: tblGrid: 3006 | 1146",
      "body › table 1 › row 1 › cell 3 › tcPr: tcPr: (none) | gridSpan(2)",
    ],
  },
  RP035: { reject: ["body › table 1 › tblGrid: tblGrid: (none) | gridCol(w=3005)"] },
  // No revision touches the body's sectPr, yet these twins have lost it.
  RP038: { accept: lostSection, reject: lostSection },
  RP040: { accept: lostSection, reject: lostSection },
  RP042: { accept: lostSection, reject: lostSection },
  RP043: { accept: lostSection, reject: lostSection },
  RP045: { accept: ["body › paragraph 2: sectPr lost: ¶[sectPr] | ¶"], reject: lostSection },
  // Joined paragraphs have other properties than the surviving mark's, unlike in Word. The rejected twin also
  // keeps two tables that have no row.
  RP051: {
    accept: [
      "body › paragraph 40 › pPr: pPr: pStyle(enumlev1), spacing(before=120 after=80) | (none)",
      "body › paragraph 42 › pPr: pPr: pStyle(Note), ind(left=391 hanging=391), spacing(before=240), tabs(tab(left pos=390)) | (none)",
    ],
    reject: [
      "body › paragraph 27 › pPr: pPr: pStyle(Call), tabs(tab(left pos=8011)) | (none)",
      "body › paragraph 34 › pPr: pPr: pStyle(Call), tabs(tab(left pos=2154)) | (none)",
      "body › paragraph 38: tbl added:  | [tbl][/tbl]",
      "body › paragraph 40: tbl added:  | ¶[tbl][/tbl]",
      "body › paragraph 47 › pPr: pPr: pStyle(Call), spacing(before=80) | pStyle(Note), spacing(before=240), ind(left=391 hanging=391), tabs(tab(left pos=390))",
    ],
  },
};

describe.skipIf(isMissing)("the public triples", () => {
  it("are all here, and all but 13 agree", () => {
    expect([names.length, Object.keys(exceptions).length]).toEqual([38, 13]);
  });

  describe.each(names)("%s", (name) => {
    it.each([
      ["accept", "Accepted"],
      ["reject", "Rejected"],
    ])("%s", async (decision, suffix) => {
      const [pending, twin] = [read(name), read(name.replace(".docx", `-${suffix}.docx`))];
      const request = { verb: "resolve", decision, select: { all: true } };
      const byEngine = reader.read((await referenceEngine.resolve(pending.bytes, request)).output).view;
      const byModel = perform(pending.view, request, policyOf());
      expect(lines(byModel, byEngine)).toEqual([]);
      for (const view of [byEngine, byModel]) {
        const found = [...differences(view, twin.view, "exact")].map(pinned);
        expect(found).toEqual(exceptions[name.slice(0, 5)]?.[decision] ?? []);
      }
    });
  });
});
