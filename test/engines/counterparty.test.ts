import { describe, expect, it } from "vitest";
import { counterpartySave } from "../../src/engines/counterparty/modelled.js";
import { boundariesFired } from "../../src/oracles/diff/diff.js";
import { boundaries, lines, reader } from "../support/build.js";
import { editPart, starter, starterNames } from "../support/files.js";

describe("the modelled counterparty", () => {
  it("keeps each starter document the same and valid, and needs every boundary that applies everywhere", async () => {
    const fired = new Set();
    for (const name of starterNames) {
      const before = reader.read(starter(name));
      for (const seed of ["1", "2"]) {
        const after = reader.read(await counterpartySave(before.bytes, seed));
        expect(lines(before.view, after.view), name).toEqual([]);
        expect(after.defects, name).toEqual([]);
        for (const boundary of boundariesFired(before.view, after.view)) fired.add(boundary);
      }
    }
    // The starter document that asks for anonymity has it already.
    const unnamed = starter("settlement-anonymised-redline.docx");
    const named = reader.read(
      await editPart(unnamed, (xml) => xml.replaceAll('w:author="Author"', 'w:author="Buyer"')),
    );
    for (const boundary of boundariesFired(named.view, reader.read(await counterpartySave(named.bytes, "1")).view))
      fired.add(boundary);

    expect([...fired].sort()).toEqual(
      boundaries
        // It tracks nothing, and so joins no list of reviewers. The other two are not Word's.
        .filter(
          ({ name, scope }) =>
            scope === "everywhere" && !["reviewer-list", "comparer-notes", "revision-id-sidecar"].includes(name),
        )
        .map(({ name }) => name)
        .sort(),
    );
  });

  it("gives the same bytes for a seed, and others for another", async () => {
    const [first, again, other] = await Promise.all(
      ["1", "1", "2"].map((seed) => counterpartySave(starter("mutual-nda.docx"), seed)),
    );
    expect(again).toEqual(first);
    expect(other).not.toEqual(first);
  });
});
