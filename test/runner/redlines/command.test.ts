import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { laws } from "../../support/cli.js";
import { scratch, starterFolder } from "../../support/files.js";

const replay = (...args) => laws(["corpus", "replay", "--workers", "1", ...args], { cwd: scratch() });

describe("laws corpus replay", () => {
  it("holds for the reference engine, and reproduces a redline that LibreOffice wrote", () => {
    const { status, json } = replay(join(starterFolder, "terms-of-sale-redline.docx"), "--json");
    expect([status, json()]).toMatchObject([
      0,
      { admitted: 1, micro: 1, checks: { reject: { held: 1 }, save: { held: 1 } } },
    ]);
  });

  it("scores an adapter that does nothing 0, and exits 1", () => {
    const module = join(scratch(), "idle.mjs");
    writeFileSync(
      module,
      `export default { name: "idle", version: "1", capabilities: { verbs: ["apply"], edits: ["insert-text", "delete-text", "replace-text"] },
        apply: async (output) => ({ status: "ok", output }) };`,
    );
    const { status, stdout } = replay(join(starterFolder, "terms-of-sale-redline.docx"), "--engine", module);
    expect([status, stdout]).toEqual([
      1,
      expect.stringMatching(/Reproduced {2}0 of \d+ proposals: 0.0% pooled.* 0.0% by document/),
    ]);
  });

  it("gives no verdict where nothing is pending, and names what it cannot read", () => {
    const empty = join(scratch(), "empty.docx");
    writeFileSync(empty, "");
    const { status, stdout } = replay(join(starterFolder, "mutual-nda.docx"), empty);
    expect([status, stdout]).toEqual([2, expect.stringMatching(/Not read: empty.docx.*\n.*no document has pending/)]);
  });
});
