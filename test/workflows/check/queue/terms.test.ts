import { describe, expect, it } from "vitest";
import { referenceEngine } from "../../../../src/engines/reference/reference.js";
import { headerOf } from "../../../../src/workflows/check/header.js";
import { considered, requirementsOf } from "../../../../src/workflows/check/queue/requirements.js";
import { runOptionsOf } from "../../../../src/workflows/check/run-options.js";

const options = runOptionsOf({ engineCommand: "secret-program --flag", consumer: "none" });
const text = requirementsOf(headerOf(options, referenceEngine, undefined, {}, { sources: [], refused: [] }), options);
const setup = { engine: referenceEngine, counterparty: undefined, consumer: undefined, limits: {} };
const changed = (change) => JSON.stringify({ ...JSON.parse(text), ...change });

describe("the terms of a run", () => {
  it("name no command, and a worker drops one that is put in", () => {
    expect(text).not.toContain("secret-program");
    expect(considered(changed({ launch: { command: ["other"] } }), setup)).toEqual(JSON.parse(text));
  });

  it.each([
    [{ toolVersion: "9.0.0", formatVersion: 9 }, "needs docx-laws 9.0.0"],
    [{ generatorVersion: 99 }, "with generator 99"],
    [{ engine: { name: "other", version: referenceEngine.version } }, "needs other version"],
    [{ capabilities: { ...referenceEngine.capabilities, batch: false } }, "other capabilities"],
    [{ counterparty: { name: "word", version: "1" } }, "needs the counterparty word"],
    [{ consumer: "LibreOffice 7.4" }, "needs LibreOffice 7.4, and the worker has none"],
    [{ boundaries: [{}] }, "cannot read"],
  ])("are refused with %j", (change, reason) => {
    expect(considered(changed(change), setup)).toContain(reason);
  });

  it("may not ask for more than a worker's own limits", () => {
    expect(considered(text, { ...setup, limits: { timeoutMs: 29_999 } })).toContain("--call-time");
    expect(considered(text, { ...setup, limits: { memoryMb: 2047 } })).toContain("--call-memory");
    expect(considered(text, { ...setup, limits: options.limits })).toBeTypeOf("object");
  });

  it("are never made for a private run", () => {
    expect(() => runOptionsOf({ private: true, queue: "redis://queue.invalid" })).toThrow("Use --shard");
  });
});
