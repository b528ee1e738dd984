import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { basicCapabilities } from "../../src/base/protocol/capabilities.js";
import { basicEditKinds, basicStories, editKinds, editSchema } from "../../src/base/protocol/edits.js";
import { referenceEngine as reference } from "../../src/engines/reference/reference.js";
import { takeCensus } from "../../src/generators/corpus/census.js";
import { ProgramDrawer } from "../../src/generators/programs/draw.js";
import { placeEdits } from "../../src/generators/programs/place-edits.js";
import { extendedPlaces, places } from "../../src/generators/programs/places.js";
import { repertoireOf } from "../../src/generators/programs/repertoire.js";
import { lawIds } from "../../src/laws/laws.js";
import { Predictor } from "../../src/oracles/model/predict.js";
import { areEligible } from "../../src/runner/play/eligible.js";
import { playLifecycle } from "../../src/runner/play/lifecycle.js";
import { reader } from "../support/build.js";
import { starter, starterFolder, starterNames } from "../support/files.js";

const sources = starterNames
  .map((file) => takeCensus({ file, path: join(starterFolder, file) }, reader, true))
  .sort((a, b) => a.paragraphs - b.paragraphs);
const abstract = {
  anywhere: false,
  site: 0,
  offset: 5,
  length: 2,
  side: true,
  format: 1,
  text: "x <&>",
  further: true,
};
const isFurther = (edit) =>
  !basicEditKinds.includes(edit.kind) ||
  !basicStories.includes(edit.at.story) ||
  /Properties"/.test(JSON.stringify(edit));

describe("the further edits", () => {
  it("come unless others are asked for", () => {
    for (const all of [repertoireOf(), repertoireOf(["all"])]) expect(all).toEqual({ edits: editKinds, places });
    expect(repertoireOf(["delete-text"], ["comment"])).toEqual({ edits: ["delete-text"], places: ["comment"] });
  });

  it.each([
    ...editKinds.filter((kind) => !basicEditKinds.includes(kind)).map((kind) => [kind, "any place"]),
    ...extendedPlaces.map((place) => ["replace-text", place]),
  ])("have a site for %s in %s, where the reference engine and the model agree", async (kind, place) => {
    const source = sources.find(
      ({ reach }) => reach[kind]?.some((each) => [each, "any place"].includes(place)) && reach["join-paragraphs"],
    );
    const input = starter(source.file);
    const { view } = reader.read(input);
    const aim = { ...abstract, kind, places: places.includes(place) ? [place] : source.reach[kind] };
    const edits = placeEdits(view, "Buyer", [aim]).edits.map(({ edit }) => editSchema.parse(edit));
    expect([edits.length, areEligible(view, edits)]).toEqual([1, true]);
    for (const mode of ["tracked", "direct"]) {
      const request = { verb: "apply", mode, author: "Buyer", date: "2025-03-10T09:30:00Z", edits };
      const output = reader.read((await reference.apply(input, request)).output);
      expect([output.defects, new Predictor().predict(view, request, output.view).fits]).toEqual([[], true]);
    }
  });

  it.each([
    ["are sent to an engine that declares them, and the laws hold", reference.capabilities, true],
    ["are not sent to one that declares what the first release had", basicCapabilities, false],
  ])("%s", async (_, capabilities, getsThem) => {
    const { source, program } = new ProgramDrawer(1, sources.slice(0, 12), repertoireOf(["all"])).draw(2);
    const sent = [];
    const apply = (input, request) => {
      sent.push(...request.edits);
      return reference.apply(input, request);
    };
    const { row } = await playLifecycle(
      { seed: 1, index: 2, document: source, program },
      () => starter(source.file),
      { laws: lawIds, strict: true, consumerSample: 1, timeoutMs: 60_000 },
      { engine: { ...reference, capabilities, apply }, reader, consumer: { absent: "none" } },
    );
    expect([row.fault, row.rounds.flatMap(({ violated }) => violated)]).toEqual([undefined, []]);
    expect([sent.length > 0, sent.some(isFurther)]).toEqual([true, getsThem]);
  });
});
