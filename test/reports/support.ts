import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { SaxesParser } from "saxes";
import { editKinds } from "../../src/base/protocol/edits.js";
import { shipped } from "../../src/base/system/locations.js";
import { referenceEngine } from "../../src/engines/reference/reference.js";
import { places } from "../../src/generators/programs/places.js";
import { laws } from "../../src/laws/laws.js";
import { saveCase } from "../../src/results/cases/store.js";
import { sketchOf } from "../../src/results/excerpts/sketch.js";
import { Judge } from "../../src/runner/play/judge.js";
import { playCall } from "../../src/runner/play/lone-call.js";
import { Session } from "../../src/runner/play/session.js";
import { open, reader } from "../support/build.js";
import { drawerOf } from "../support/play.js";

/** What the first release wrote for an engine that misspells a word on saving. */
export const releasedRun = shipped("test", "stored", "released-run");

const { program } = drawerOf(1).draw(0);

/** Sends one request for a small document to an engine that gets it wrong, and gives the first finding's case. */
export async function caseOf(engine, document, requestIn = (_view) => ({ verb: "save" })) {
  const source = await open(document);
  const request = requestIn(source.view);
  const judge = new Judge(laws, false, engine.capabilities);
  const turn = await playCall(new Session(engine, reader, 60_000), source, request, (step) => judge.isSound(step));
  const { logged: round, causes } = judge.judgeRound({ start: source, twin: source }, turn);
  const [{ breach, logged: violation }] = causes;
  const { step } = breach;
  const description = {
    formatVersion: 1,
    generatorVersion: 1,
    engine: { name: engine.name, version: engine.version },
    seed: 1,
    lifecycle: 0,
    document: { file: "nda.docx", sha256: "0" },
    strict: false,
    violation,
    program: { ...program, rounds: program.rounds.slice(0, 1) },
    played: [{ requests: [request], kept: 0 }],
    request: step.request,
  };
  const sketch = sketchOf(breach);
  return { description, source: source.bytes, input: step.input.bytes, output: step.reply.output, sketch, round };
}

/** Writes a run with one lifecycle for each case. One that has only a `round` is logged, and not saved. */
export function writeRun(run, cases, { file = "nda.docx", ...header } = {}) {
  const { name, version, capabilities } = referenceEngine;
  const lines = [
    {
      formatVersion: 1,
      toolVersion: "0",
      generatorVersion: 1,
      engine: { name, version },
      capabilities,
      seed: 1,
      lifecycles: cases.length,
      timeLimit: null,
      corpus: { documents: 1, digest: "0", starterOnly: false, refused: [] },
      consumer: { absent: "it was switched off", sampleRate: 1 },
      laws: laws.map(({ id }) => id),
      edits: editKinds,
      places,
      boundaries: ["rsid"],
      strict: false,
      known: {},
      ...header,
    },
    ...cases.map(({ round }, index) => ({
      index,
      document: { file, sha256: "0", paragraphs: 1 },
      program,
      rounds: [round],
      engineCalls: 1,
      seconds: { wall: 1, engine: 0, judge: 0, consumer: 0 },
    })),
  ];
  mkdirSync(run, { recursive: true });
  writeFileSync(join(run, "log.jsonl"), lines.map((line) => `${JSON.stringify(line)}\n`).join(""));
  for (const each of cases.filter(({ description }) => description))
    saveCase(join(run, "cases", each.description.violation.finding), each);
  return (report) => readFileSync(join(run, report), "utf8");
}

/** A logged round in which every law held but those of the violations. */
export function roundOf(violations = [], edits = [{ kind: "insert-text", places: ["body"], status: "applied" }]) {
  const violated = violations.map((each) => ({ during: "saving", path: [], expected: "a", actual: "b", ...each }));
  const held = laws.map(({ id }) => id).filter((id) => id !== "consumer" && !violated.some(({ law }) => law === id));
  const skipped = { consumer: "it was switched off" };
  return { round: { requests: "0", edits, held, skipped, violated, boundaries: [], warnings: [], excluded: {} } };
}

/** The elements of a well-formed XML text, in order. It throws for any other. */
export function elementsOf(xml) {
  const elements = [];
  const parser = new SaxesParser();
  parser.on("opentag", ({ name, attributes }) => elements.push({ tag: name, ...attributes, text: "" }));
  parser.on(
    "text",
    (text) => elements.length > 0 && Object.assign(elements.at(-1), { text: elements.at(-1).text + text }),
  );
  parser.write(xml).close();
  return elements;
}
