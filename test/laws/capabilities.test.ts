import { describe, expect, it } from "vitest";
import { everyCapability } from "../../src/base/protocol/capabilities.js";
import { engineOver, send } from "../../src/engines/engine.js";
import { referenceEngine as reference } from "../../src/engines/reference/reference.js";
import { editPart, unzip } from "../support/files.js";
import { lawsBroken, play, violationsOf } from "../support/play.js";

const mainOf = async (bytes) => [...(await unzip(bytes))].find(([, each]) => each.includes("<w:body>"))[0];
const rewriting = (change) => async (reply) =>
  reply.output ? { status: "ok", output: await editPart(reply.output, change, await mainOf(reply.output)) } : reply;
const misspelt = rewriting((xml) => xml.replace(/(<w:t(?: [^>]*)?>)\w/, "$1§"));

/** The reference engine under other capabilities. It notes its requests. */
function declaring(capabilities, ask = (input, request) => send(reference, input, request)) {
  const sent = [];
  const identity = { name: "narrow", version: "1", capabilities: { ...everyCapability, ...capabilities } };
  return { sent, ...engineOver(identity, (input, request) => sent.push(request) && ask(input, request)) };
}

const spoilingOnly = (when) => async (input, request) => {
  const reply = await send(reference, input, request);
  return when(request) ? misspelt(reply) : reply;
};

async function playSome(engine, count = 3) {
  const all = [];
  for (let index = 0; index < count; index++) all.push(await play(index, { engine }));
  const rounds = all.flatMap(({ row }) => row.rounds);
  const unique = (pick) => [...new Set(rounds.flatMap(pick))].sort();
  return {
    rounds,
    faults: all.flatMap(({ row }) => row.fault ?? []),
    broken: [...new Set(all.flatMap(lawsBroken))],
    findings: [...new Set(all.flatMap(violationsOf).map(({ law, signature }) => `${law} ${signature}`))],
    held: unique(({ held }) => held),
    standIns: unique(({ standIns = [] }) => standIns),
  };
}
const sound = { faults: [], broken: [] };

describe("an engine is sent only what it declares", () => {
  it("in edits, stories, modes, selectors and batches", async () => {
    const edits = ["replace-text", "insert-paragraph", "delete-text"];
    const engine = declaring({ edits, stories: ["body"], modes: ["tracked"], selectors: ["revisions"], batch: false });
    const { rounds, ...outcome } = await playSome(engine, 6);
    expect(outcome).toMatchObject({ ...sound, held: expect.arrayContaining(["accept-direct", "effect", "refusal"]) });
    const applied = engine.sent.filter(({ verb }) => verb === "apply");
    expect(applied.length).toBeGreaterThan(10);
    for (const { mode, edits: sent } of applied)
      expect([mode, sent.length, edits.includes(sent[0].kind), sent[0].at.story]).toEqual(["tracked", 1, true, "body"]);
    expect(new Set(engine.sent.flatMap(({ select = {} }) => Object.keys(select)))).toEqual(new Set(["revisions"]));
    expect(new Set(rounds.flatMap((round) => round.edits.map(({ status }) => status)))).toEqual(
      new Set(["applied", "undeclared"]),
    );
  });

  it("in payloads that it takes literally", async () => {
    const textsOf = async (habits) => {
      const engine = declaring({ habits, verbs: ["apply"] });
      await playSome(engine, 6);
      return engine.sent.flatMap(({ edits }) => edits.map(({ text = "" }) => text)).join();
    };
    expect(await textsOf([])).toMatch(/[*_#[]/);
    expect(await textsOf(["markdown-payloads", "plain-payloads"])).not.toMatch(/[*_#[\t\n]/);
  });
});

describe("the model stands in", () => {
  it.each([
    ["only saves", { verbs: ["save"] }, "roundtrip", ["effect", "resolution", "accept-direct", "reject-identity"]],
    ["only resolves", { verbs: ["resolve"] }, "resolution", ["effect", "roundtrip"]],
    ["only edits", { verbs: ["apply"] }, "reject-identity", ["resolution", "fixpoint", "commutation"]],
    ["only edits directly", { verbs: ["apply"], modes: ["direct"] }, "effect", ["reject-identity"]],
    ["has no direct mode", { modes: ["tracked"] }, "accept-direct", []],
    ["resolves only everything", { selectors: ["all"] }, "resolution", ["commutation"]],
  ])("for an engine that %s, which is still tested", async (_, capabilities, tested, untested) => {
    const outcome = await playSome(declaring(capabilities), 2);
    expect(outcome).toMatchObject({ ...sound, held: expect.arrayContaining([tested]) });
    expect(outcome.standIns).not.toEqual([]);
    expect(outcome.held.filter((id) => untested.includes(id))).toEqual([]);
    const faulty = declaring(
      capabilities,
      spoilingOnly(({ verb }) => verb !== "save" || tested === "roundtrip"),
    );
    expect((await playSome(faulty, 2)).broken).toContain(tested);
  });
});

describe("an engine that stamps its own clock", () => {
  const stamping = (input, request) => send(reference, input, { ...request, date: "2031-01-01T00:00:00Z" });

  it("holds if it says so, even when the clock stands still", async () => {
    expect(await playSome(declaring({ dates: false, batch: false }, stamping))).toMatchObject(sound);
  });

  it("breaks attribution if it does not", async () => {
    expect((await playSome(declaring({}, stamping), 1)).findings).toContain("attribution apply: wrong date");
  });

  it("may still not redate earlier revisions", async () => {
    const redating = (input, request) =>
      stamping(input, request).then(
        rewriting((xml) => xml.replace(/w:date="[^"]*"/g, 'w:date="2031-01-01T00:00:00Z"')),
      );
    const engine = declaring({ dates: false, verbs: ["apply"] }, redating);
    expect((await playSome(engine, 2)).broken).toContain("effect");
  });
});

describe("one fault is one finding", () => {
  it("though it breaks the laws that build on the call too", async () => {
    const { broken, findings } = await playSome(
      declaring(
        {},
        spoilingOnly(({ mode }) => mode === "tracked"),
      ),
      2,
    );
    expect(broken).toEqual(expect.arrayContaining(["effect", "accept-direct", "reject-identity"]));
    expect(findings.filter((each) => !each.startsWith("effect apply"))).toEqual([]);
  });

  const lossy = rewriting((xml) => xml.replace(/<w:(ins|del) [^>]*\/>/g, ""));
  const losingMarks = (input, request) =>
    lossy({ output: input }).then(({ output }) => send(reference, output, request));

  it("when merely opening the engine's own redline damages it", async () => {
    const { findings } = await playSome(declaring({}, losingMarks));
    expect(findings).not.toEqual([]);
    expect(findings.filter((each) => !each.startsWith("roundtrip"))).toEqual([]);
  });

  it("but a damaging save does not hide a second fault", async () => {
    const twice = (input, request) =>
      losingMarks(input, request).then(request.verb === "resolve" ? misspelt : undefined);
    expect((await playSome(declaring({}, twice), 2)).findings).toContain("resolution resolve: text changed");
  });
});
