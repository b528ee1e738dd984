import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import ts from "typescript";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { findLibreOffice } from "../../../src/base/system/find-libreoffice.js";
import { shipped } from "../../../src/base/system/locations.js";
import { lacksLibreOffice } from "../../support/libreoffice.js";
import { agreement, tome } from "./packages.js";
import { patiently, traceTest } from "./traces.js";

let root: string;

/** Threads and child processes need JavaScript. Compiling it here keeps the test independent of a build. */
function compileDriver(): void {
  root = mkdtempSync(join(tmpdir(), "driver-"));
  writeFileSync(join(root, "package.json"), '{"type": "module"}');
  for (const folder of ["node_modules", "libreoffice"]) symlinkSync(shipped(folder), join(root, folder));
  const compilerOptions = { target: ts.ScriptTarget.ES2023, module: ts.ModuleKind.ES2022 };
  for (const folder of ["base/system", "oracles/libreoffice"]) {
    mkdirSync(join(root, "dist", folder), { recursive: true });
    for (const name of readdirSync(shipped("src", folder)).filter((entry) => entry.endsWith(".ts"))) {
      const { outputText } = ts.transpileModule(readFileSync(shipped("src", folder, name), "utf8"), {
        compilerOptions,
      });
      writeFileSync(join(root, "dist", folder, name.replace(/ts$/, "js")), outputText);
    }
  }
}

function script(document: Buffer, statements: string): string {
  const folder = mkdtempSync(join(root, "host-"));
  writeFileSync(join(folder, "document.docx"), document);
  writeFileSync(
    join(folder, "host.js"),
    `import { readFileSync } from "node:fs";
    import { parentPort } from "node:worker_threads";
    import { loadCold } from "../dist/oracles/libreoffice/cold-load.js";
    import { WarmOffice } from "../dist/oracles/libreoffice/warm-office.js";
    const installation = ${JSON.stringify(findLibreOffice())};
    const bytes = readFileSync(new URL("document.docx", import.meta.url));
    ${statements}`,
  );
  return join(folder, "host.js");
}

const loads = { warm: "new WarmOffice(installation).load(bytes)", cold: "loadCold(installation, bytes)" };

describe.skipIf(lacksLibreOffice())("LibreOffice and its host", () => {
  beforeAll(compileDriver);
  afterAll(() => rmSync(root, { recursive: true }));

  it("loads from a worker thread, and ends with that thread", async () => {
    const path = script(await agreement(), `parentPort.postMessage(await ${loads.warm});`);
    const traces = traceTest();
    const worker = new Worker(path);
    onTestFinished(async () => void (await worker.terminate()));
    expect(await once(worker, "message")).toEqual([{ loaded: true, text: "Pay in thirty days." }]);
    await worker.terminate();
    await expect.poll(traces.remaining, patiently).toEqual([]);
  });

  it.each(Object.entries(loads))(
    "keeps a %s load out of Ctrl-C's reach, yet ends it with a killed host",
    async (_, load) => {
      const path = script(await tome(), `await ${load};`);
      const traces = traceTest();
      const host = spawn(process.execPath, [path], { detached: true, stdio: "ignore" });
      onTestFinished(() => void host.kill("SIGKILL"));
      await traces.office();
      expect(traces.processes().map(({ group }) => group)).not.toContain(host.pid);
      host.kill("SIGKILL");
      await expect.poll(traces.remaining, patiently).toEqual([]);
    },
  );
});
