import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { shipped } from "../../../src/base/system/locations.js";
import { AdapterProcess, ProtocolError } from "../../../src/engines/adapters/adapter-process.js";
import { unruly } from "./traces.js";

const [document, calm] = [Buffer.from("a document"), Buffer.from("calm")];
const patient = { timeoutMs: 60_000, memoryMb: 300 };

function start(how, limits = {}, helloMs = undefined) {
  const rig = unruly(how);
  vi.stubEnv("TMPDIR", rig.temporary);
  const adapter = new AdapterProcess({ label: how, command: rig.command, env: {} }, { ...patient, ...limits }, helloMs);
  onTestFinished(async () => {
    vi.unstubAllEnvs();
    await adapter.close();
  });
  return { ...rig, adapter, save: (input = document) => adapter.ask(input, { verb: "save" }) };
}

describe("an adapter's process", () => {
  it("serves many calls from one child, and fills in what hello leaves out", async () => {
    const { adapter, save, pids, expectNoTrace } = start("prints blank lines");
    expect(await adapter.hello()).toMatchObject({ name: "unruly", capabilities: { batch: false, modes: ["tracked"] } });
    expect([await save(), await save(calm)]).toEqual([document, calm].map((output) => ({ status: "ok", output })));
    expect(pids()).toHaveLength(1);
    await adapter.close();
    await expectNoTrace();
  });

  it.each([
    ["crashes", {}, { reason: "the adapter crashed\nit exited with code 3", stderr: "about to fall" }],
    ["hangs", { timeoutMs: 1500 }, { reason: expect.stringMatching(/^the adapter hung\D*\n/) }],
    ["eats memory", {}, { reason: expect.stringMatching(/^the adapter ran out of memory\n/) }],
    ["feeds a child", {}, { reason: expect.stringMatching(/^the adapter ran out of memory\n/) }],
  ])("gives an error for one that %s, ends all that it started, and replaces it", async (how, limits, reply) => {
    const { adapter, save, running, expectNoTrace } = start(how, limits);
    expect(await save()).toEqual({ status: "error", ...reply });
    await expect.poll(running, { timeout: 20_000 }).toEqual([]);
    expect(await save(calm)).toEqual({ status: "ok", output: calm });
    await adapter.close();
    await expectNoTrace();
  });

  it("does not hold the memory of earlier calls against a later one", async () => {
    const { save, pids } = start("leaks");
    for (let call = 0; call < 9; call++) expect((await save()).status).toBe("ok");
    expect(pids().length).toBeGreaterThan(1);
  });

  it("does not count the time for which it was suspended", async () => {
    const { adapter, save } = start("dawdles", { timeoutMs: 60_000 });
    await adapter.hello();
    const reply = save();
    await sleep(50);
    const now = performance.now.bind(performance);
    const clock = vi.spyOn(performance, "now").mockImplementation(() => now() + 3_600_000);
    expect((await reply.finally(() => clock.mockRestore())).status).toBe("ok");
  });

  it.each([
    ["changes its input", { status: "ok", output: document, inputChanged: true }],
    ["removes its input", { status: "refused", reason: "gone", inputChanged: true }],
    ["writes no output", { status: "error", reason: "the adapter replied ok, but wrote no output file" }],
    ["writes a folder", { status: "error", reason: expect.stringContaining("not a readable file") }],
    ["refuses after writing", { status: "refused", reason: "cannot open input.docx", leftOutput: true }],
  ])("sees that one %s", async (how, reply) => {
    expect(await start(how).save()).toEqual(reply);
  });

  it.each([
    ["dies at once", /did not start: it exited with code 1.*received {2}nothing.*stderr +No module named engine/s],
    ["banner", /stray print to standard output.*received {2}Engine 2.0 ready.*standard error instead/s],
    ["boasts", /received .*"fly".*Mend capabilities.verbs.0/s],
    ["prints rubbish", /stray print to standard output.*received {2}Loading document/s],
    ["prints a number", /stray print to standard output.*received {2}42/s],
    ["prints without end", /a line that does not end.*received {2}x{600}…\n/s],
    ["wrong id", /wrong id.*received {2}\{"id":0,.*expected {2}\{"id": 2,/s],
    ["bad status", /received .*"done".*Mend status/s],
    ["replies twice", /nobody asked for.*received .*"refused"/s],
  ])("explains the breach of protocol: %s", async (how, message) => {
    const { adapter, save, expectNoTrace } = start(how);
    const error = await save()
      .then(() => save())
      .catch((thrown) => thrown);
    expect(error).toBeInstanceOf(ProtocolError);
    expect(error.message).toMatch(message);
    expect(error.message).toMatch(/\n {2}expected {2}\S/);
    await adapter.close();
    await expectNoTrace();
  });

  it("gives hello a limit of its own", async () => {
    await expect(start("mute", {}, 500).adapter.hello()).rejects.toThrow(/did not answer hello.*flush/s);
    expect((await start("crashes", { timeoutMs: 1 }).adapter.hello()).name).toBe("unruly");
  });

  it("names a program that is not there", async () => {
    const adapter = new AdapterProcess({ label: "x", command: ["no-such-program"], env: {} }, patient);
    await expect(adapter.hello()).rejects.toThrow(/no-such-program cannot be run: there is no such file/);
    await adapter.close();
  });

  it("ends one that outstays its input, with a descendant that left its group", async () => {
    const { adapter, save, running, expectNoTrace } = start("lingers");
    await save();
    expect(running()).toHaveLength(2);
    await adapter.close();
    await expectNoTrace();
  });

  it("can be closed during a call, which is then no fault of the engine, and stays closed", async () => {
    const { adapter, save, pids, expectNoTrace } = start("hangs");
    const outcome = save().catch((error) => error.message);
    await expect.poll(pids, { timeout: 20_000 }).toHaveLength(2);
    await Promise.all([adapter.close(), adapter.close()]);
    expect(await outcome).toMatch(/was closed/);
    await expect(save()).rejects.toThrow(/was closed/);
    await expectNoTrace();
  });

  it.each(["SIGINT", "SIGUSR2"])("leaves nothing when its owner ends without closing it: %s", async (signal) => {
    const { command, temporary, pids, expectNoTrace } = unruly("hangs");
    const script = `
      import { AdapterProcess } from "${pathToFileURL(shipped("dist", "engines", "adapters", "adapter-process.js"))}";
      process.on("SIGUSR2", () => process.exit(5));
      const launch = { label: "", command: ${JSON.stringify(command)}, env: {} };
      await new AdapterProcess(launch, ${JSON.stringify(patient)}).ask(Buffer.from("x"), { verb: "save" });`;
    const owner = spawn(process.execPath, ["--input-type=module", "-e", script], {
      env: { ...process.env, TMPDIR: temporary },
    });
    await expect.poll(pids, { timeout: 60_000 }).toHaveLength(2);
    owner.kill(signal);
    expect(await once(owner, "exit")).toEqual(signal === "SIGINT" ? [null, "SIGINT"] : [5, null]);
    await expectNoTrace();
  });
});
