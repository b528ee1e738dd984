import { describe, expect, it } from "vitest";
import { referenceEngine as reference } from "../../src/engines/reference/reference.js";
import { lawIds } from "../../src/laws/laws.js";
import { broken, mainOf, misspell, ok, spoiling } from "../support/broken-engines.js";
import { editPart } from "../support/files.js";
import { lawsBroken, play, violationsOf } from "../support/play.js";

describe("each law", () => {
  it("has a broken engine here, but for those with tests of their own", () => {
    expect(Object.keys(broken)).toEqual(lawIds.filter((id) => id !== "consumer" && id !== "comparison"));
  });

  const cases = Object.entries(broken).flatMap(([law, engines]) =>
    Object.entries(engines).map(([fault, engine]) => [law, fault, engine]),
  );
  it.each(cases)("%s fails for an engine that %s", async (law, _, engine) => {
    let failed = [];
    for (let index = 0; index < 30 && !failed.includes(law); index++) {
      const played = await play(index, { engine });
      expect(played.row.fault).toBeUndefined();
      failed = lawsBroken(played);
    }
    expect(failed).toContain(law);
  });

  it("holds for the reference engine, strictly, on the same lifecycles", async () => {
    const held = new Set();
    for (let index = 0; index < 15; index++) {
      const played = await play(index, { rules: { strict: true } });
      expect([played.row.fault, violationsOf(played)]).toEqual([undefined, []]);
      for (const id of played.row.rounds.flatMap((round) => round.held)) held.add(id);
    }
    expect([...held].sort()).toEqual([...Object.keys(broken), "comparison"].sort());
  });
});

describe("a lifecycle", () => {
  it("blames damage that every save does on roundtrip alone", async () => {
    const damaging = async (reply) =>
      reply.output
        ? ok(
            await editPart(
              reply.output,
              (xml) => xml.replace(/<w:pgMar [^>]*>/g, ""),
              (await mainOf(reply.output)).name,
            ),
          )
        : reply;
    const engine = {
      ...reference,
      ...Object.fromEntries(
        ["save", "apply", "resolve"].map((verb) => [verb, (...args) => reference[verb](...args).then(damaging)]),
      ),
    };
    expect(lawsBroken(await play(0, { engine }))).toEqual(["roundtrip"]);
  });

  it("goes on from the last sound document", async () => {
    const played = await play(0, {
      engine: spoiling("apply", misspell, ({ mode, date }) => mode === "tracked" && date.includes("-11T")),
    });
    expect(played.row.rounds.map(({ violated }) => violated.length > 0).slice(0, 5)).toEqual([
      false,
      true,
      false,
      false,
      false,
    ]);
    const { played: rounds } = played.cases[0].description;
    expect(rounds[1].kept).toBe(rounds[1].requests.length - 1);
  });

  it("gives one cause one id, whatever the document", async () => {
    const engine = broken.attribution["signs with its own name"];
    const ids = [];
    for (const index of [0, 2, 4])
      ids.push(
        ...violationsOf(await play(index, { engine }))
          .filter(({ signature }) => signature.includes("wrong"))
          .map(({ finding }) => finding),
      );
    expect(ids.length).toBeGreaterThan(10);
    expect(new Set(ids).size).toBe(1);
  });

  it("counts a disputed defect as a warning, and as a violation only when strict", async () => {
    const engine = spoiling("apply", (xml) => xml.replace(/(<w:(?:ins|del) w:id=")\d+/g, "$177777"));
    const lenient = await play(0, { engine, rules: { laws: ["validity"] } });
    expect([lawsBroken(lenient), lenient.row.rounds.flatMap(({ warnings }) => warnings)[0]]).toEqual([
      [],
      "duplicate-id",
    ]);
    expect(lawsBroken(await play(0, { engine, rules: { laws: ["validity"], strict: true } }))).toEqual(["validity"]);
  });

  it("never turns a fault of the harness into a finding", async () => {
    const played = await play(0, { load: () => Buffer.alloc(0) });
    expect([played.row.fault, played.cases]).toEqual(["round 1: the file is empty", []]);
  });

  it("holds no law about edits for an engine that refuses them all", async () => {
    const { row } = await play(0, {
      engine: { ...reference, apply: async () => ({ status: "refused", reason: "no" }) },
    });
    expect(
      row.rounds
        .flatMap(({ held }) => held)
        .filter((id) => ["effect", "accept-direct", "reject-identity"].includes(id)),
    ).toEqual([]);
    expect(new Set(row.rounds.flatMap(({ edits }) => edits.map(({ status }) => status)))).toEqual(new Set(["refused"]));
  });
});
