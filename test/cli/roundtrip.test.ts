import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { p, pack } from "../support/build.js";
import { laws } from "../support/cli.js";
import { editPart } from "../support/files.js";

const folder = mkdtempSync(join(tmpdir(), "laws-roundtrip-"));
afterAll(() => rmSync(folder, { recursive: true }));

describe("laws corpus roundtrip", () => {
  it("counts loud failures apart from silent damage", async () => {
    const fates = ["kept", "refused", "thrown", "changed", "malformed"];
    const outputs = {};
    for (const fate of fates) {
      const bytes = await pack(p(fate));
      writeFileSync(join(folder, `${fate}.docx`), bytes);
      const spoil = { changed: (xml) => xml.replace("changed", "other"), malformed: (xml) => `${xml}<` }[fate];
      outputs[bytes.toString("base64")] = [
        fate,
        Buffer.from(spoil ? await editPart(bytes, spoil) : bytes).toString("base64"),
      ];
    }
    writeFileSync(join(folder, "empty.docx"), "");
    const engine = join(folder, "engine.mjs");
    writeFileSync(
      engine,
      `export function save(input) {
        const [fate, output] = ${JSON.stringify(outputs)}[Buffer.from(input).toString("base64")];
        if (fate === "thrown") throw new Error("no");
        return fate === "refused" ? { status: "refused", reason: "no" } : Buffer.from(output, "base64");
      }`,
    );
    const common = ["--engine", engine, "--consumer", "none", "--workers", "1"];
    const run = laws(["corpus", "roundtrip", folder, ...common, "--json"]);
    expect([run.status, run.json()]).toMatchObject([
      1,
      {
        funnel: { documents: 5, opened: 4, saved: 3, sameView: 1, valid: 1, loads: null },
        loud: { refused: 1, failed: 1 },
        silent: { damaged: 2, invalid: 1 },
        unread: 1,
      },
    ]);
    const statusOf = (...names) =>
      laws(["corpus", "roundtrip", ...names.map((name) => join(folder, `${name}.docx`)), ...common]).status;
    expect([statusOf("kept", "refused"), statusOf("refused")]).toEqual([0, 2]);
  });
});
