import { describe, expect, it } from "vitest";
import { counterpartySave } from "../../../src/engines/counterparty/modelled.js";
import { referenceEngine } from "../../../src/engines/reference/reference.js";
import { pendingIn } from "../../../src/oracles/model/pending.js";
import { outlineOf } from "../../../src/oracles/view/outline.js";
import { reader } from "../../support/build.js";
import { editPart, starter, unzip } from "../../support/files.js";
import { applying } from "../../support/requests.js";
import { respellEveryWay } from "../../support/respell.js";
import { audited, loosely, problems } from "./support.js";

const sample = [
  "annual-report",
  "services-agreement-redline",
  "price-schedule-redline",
  "settlement-anonymised-redline",
];

describe.each(sample.map((name) => `${name}.docx`))("%s", (name) => {
  const bytes = starter(name);

  it("passes when respelled, and when edited and then saved by the counterparty", async () => {
    expect(await audited(bytes, await respellEveryWay(bytes))).toMatchObject({ problems: [], proposed: [] });
    const { view } = reader.read(bytes);
    const { number } = outlineOf(view.parts[0].stories[0]).find(({ length }) => length > 10);
    const request = applying(view, { kind: "insert-text", attach: "previous", text: "Zebra", at: [number, 3, 3] });
    const saved = await counterpartySave((await referenceEngine.apply(bytes, request)).output, name);
    const author = name.includes("anonymised") ? "Author" : "Counsel";
    expect(await audited(bytes, saved, { author })).toMatchObject({ problems: [], proposed: [{ inserted: "Zebra" }] });
  });

  it("fails for one letter added to any part that has text", async () => {
    const texts = (xml) => [...xml.matchAll(/<w:(?:t|delText)(?: [^>]*)?>[^<]*[a-z]/g)];
    const parts = [...(await unzip(bytes))].filter(
      ([part, xml]) => part.endsWith(".xml") && texts(xml.toString()).length > 0,
    );
    expect(parts).not.toEqual([]);
    for (const [part] of parts) {
      const spoil = (xml) => {
        const { index, 0: found } = texts(xml)[texts(xml).length >> 1];
        return `${xml.slice(0, index + found.length)}Ж${xml.slice(index + found.length)}`;
      };
      expect(await problems(bytes, await editPart(bytes, spoil, part), loosely), part).toContainEqual(
        expect.stringContaining("Ж"),
      );
    }
  });

  const allowResolve = [...new Set(pendingIn(reader.read(bytes).view).map(({ revision }) => revision.author))];
  it.for(allowResolve.length > 0 ? ["accept", "reject"] : [])("needs leave to %s all", async (decision) => {
    const { output } = await referenceEngine.resolve(bytes, { verb: "resolve", decision, select: { all: true } });
    expect(await problems(bytes, output)).toContainEqual(expect.stringContaining(`${decision}ed without permission`));
    expect(await problems(bytes, output, { allowResolve })).toEqual([]);
  });
});
