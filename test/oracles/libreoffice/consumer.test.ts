import { afterAll, describe, expect, it } from "vitest";
import { findLibreOffice } from "../../../src/base/system/find-libreoffice.js";
import { referenceEngine } from "../../../src/engines/reference/reference.js";
import { Consumer } from "../../../src/oracles/consumer/consumer.js";
import { loadLimitations } from "../../../src/oracles/consumer/limitations.js";
import { OwnedOffice } from "../../../src/oracles/consumer/offices.js";
import { del, ins, open, p, r, tbl, tc, tr } from "../../support/build.js";
import { editPart } from "../../support/files.js";
import { lacksLibreOffice } from "../../support/libreoffice.js";
import { play, violationsOf } from "../../support/play.js";

const limitations = loadLimitations();
const exampleOf = ({ example }) => open(example);

describe.skipIf(lacksLibreOffice())("the consumer", () => {
  const office = new OwnedOffice(findLibreOffice());
  afterAll(() => office.close());
  const consumer = new Consumer(office, limitations, exampleOf);
  const consume = async (saved, source = p("Terms"), judge = consumer) =>
    judge.consume(await open(saved), await open(source));

  const dangling = `${p("Terms")}<w:sectPr><w:headerReference w:type="default" r:id="nothing"/></w:sectPr>`;
  const stray = p("Terms") + r("Stranded") + p();
  const evenHeader = limitations.find(({ name }) => name === "unshown-even-page");

  it.each(limitations.map((each) => [each.name, each]))(
    "reproduces the limitation %s with no engine",
    async (_, limitation) => {
      expect(await consumer.reproduces(limitation)).toBe(true);
    },
  );

  it("passes a redline", async () => {
    expect(await consume(p("Pay in ", del("thirty"), ins("sixty"), " days"))).toEqual({ class: "loads" });
  });

  it("classes a file that does not load by whether its source does", async () => {
    expect(await consume(dangling)).toMatchObject({
      class: "unclassified",
      difference: { signature: "does not load" },
    });
    expect(await consume(dangling, dangling)).toEqual({ class: "inherited" });
  });

  it("finds text that is silently cut off, and excuses it only where the source loses text too", async () => {
    expect(await consume(stray)).toMatchObject({
      class: "unclassified",
      difference: { signature: "text cut off", a: "Stranded" },
    });
    expect(await consume(stray, stray)).toEqual({ class: "inherited" });
    expect(await consume(stray, evenHeader.example)).toMatchObject({ class: "unclassified" });
  });

  it("excuses a limitation, but no other loss in the same file", async () => {
    expect(await consume(evenHeader.example)).toEqual({ class: "limitation", name: "unshown-even-page" });
    expect(await consume({ ...evenHeader.example, body: stray + evenHeader.example.body })).toMatchObject({
      class: "unclassified",
    });
  });

  it("takes no excuse from a limitation whose own document loads whole", async () => {
    const stale = { ...evenHeader, example: { body: tbl(tr(tc("Terms"))) + p() } };
    expect(await consume(evenHeader.example, p(), new Consumer(office, [stale], exampleOf))).toMatchObject({
      class: "unclassified",
    });
  });

  it("believes a cold load over a warm failure", async () => {
    const flaky = {
      warm: async () => ({ loaded: false, reason: "LibreOffice crashed" }),
      cold: (bytes) => office.cold(bytes),
    };
    expect(await consume(p("Terms"), p(), new Consumer(flaky, [], exampleOf))).toEqual({ class: "loads" });
  });

  it("takes no excuse from a source that only the warm LibreOffice refuses", async () => {
    const flaky = {
      warm: async () => ({ loaded: false, reason: "LibreOffice crashed" }),
      cold: (bytes) => office.cold(bytes),
    };
    expect(await consume(dangling, p("Terms"), new Consumer(flaky, [], exampleOf))).toMatchObject({
      class: "unclassified",
      difference: { signature: "does not load" },
    });
  });

  it("confirms once that a source does not load, and not each of its rounds", async () => {
    const source = await open(dangling);
    const confirmed = [];
    const counting = {
      warm: (bytes) => office.warm(bytes),
      cold: (bytes) => {
        confirmed.push(bytes);
        return office.cold(bytes);
      },
    };
    const judge = new Consumer(counting, [], exampleOf);
    for (const text of ["First", "Second"])
      expect(await judge.consume(await open(p(text) + dangling), source)).toEqual({ class: "inherited" });
    expect(await judge.consume(await open(p("Mended")), source)).toEqual({ class: "loads" });
    expect(confirmed).toEqual([source.bytes]);
  });

  it("fails its law for an engine that writes a run outside any paragraph, and holds for the reference", async () => {
    const engine = {
      ...referenceEngine,
      apply: async (input, request) => {
        const reply = await referenceEngine.apply(input, request);
        if (!reply.output || !request.date.includes("-10T")) return reply;
        return {
          status: "ok",
          output: await editPart(reply.output, (xml) => xml.replace("</w:p>", `</w:p>${r("Stranded")}`)),
        };
      },
    };
    const rules = { laws: ["consumer"] };
    expect(violationsOf(await play(0, { engine, consumer, rules }))).toMatchObject([
      { law: "consumer", expected: "Stranded" },
    ]);
    const { row } = await play(0, { consumer, rules });
    expect(row.rounds.map(({ held }) => held)).toEqual(row.program.rounds.map(() => ["consumer"]));
  });
});
