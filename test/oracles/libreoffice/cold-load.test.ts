import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { findLibreOffice, type Installation } from "../../../src/base/system/find-libreoffice.js";
import { loadCold } from "../../../src/oracles/libreoffice/cold-load.js";
import { lacksLibreOffice } from "../../support/libreoffice.js";
import { agreement, broken, docx, paragraph, tome } from "./packages.js";
import { traceTest } from "./traces.js";

const installation = findLibreOffice() as Installation;

describe.skipIf(lacksLibreOffice())("a cold load", () => {
  it.each(["transitional", "strict"] as const)("accepts a %s document and leaves nothing", async (dialect) => {
    const traces = traceTest();
    expect(await loadCold(installation, await docx(paragraph("Pay."), { dialect }))).toEqual({
      loaded: true,
      text: expect.stringContaining("Pay."),
    });
    expect(traces.remaining()).toEqual([]);
  });

  it.each(Object.entries(broken))("refuses %s", async (_, make) => {
    expect(await loadCold(installation, await make())).toMatchObject({ loaded: false });
  });

  it("is not misled by the word error in a warning", async () => {
    const folder = mkdtempSync(join(tmpdir(), "noisy-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const soffice = join(folder, "soffice");
    writeFileSync(soffice, `#!/bin/sh\necho "libpng error" >&2\nexec "${installation.soffice}" "$@"\n`, {
      mode: 0o755,
    });
    expect(await loadCold({ ...installation, soffice }, await agreement())).toMatchObject({ loaded: true });
  });

  it("leaves nothing when aborted in a hang", async () => {
    const traces = traceTest();
    const controller = new AbortController();
    const load = loadCold(installation, await tome(), controller.signal);
    process.kill(await traces.office(), "SIGSTOP");
    controller.abort();
    await expect(load).rejects.toThrow("aborted");
    expect(traces.remaining()).toEqual([]);
  });

  it("throws when LibreOffice cannot be started", async () => {
    const soffice = join(import.meta.dirname, "absent");
    await expect(loadCold({ ...installation, soffice }, await agreement())).rejects.toThrow("did not start");
  });
});
