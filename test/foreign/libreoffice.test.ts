import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { shipped } from "../../src/system/locations.js";
import { p, pack } from "../support/build.js";
import { laws } from "../support/cli.js";
import { scratch, unzip } from "../support/files.js";
import { lacksLibreOffice } from "../support/libreoffice.js";

const provincial = shipped("test", "support", "provincial-engine.ts");

describe.skipIf(lacksLibreOffice())("an engine that only fails on LibreOffice's files", () => {
  it("holds in self-play, is caught with that counterparty, and leaves a case that needs no LibreOffice", async () => {
    const folder = scratch();
    const source = join(folder, "terms.docx");
    const clauses = ["Pay the secret fee.", "Deliver in ten days.", "Keep this quiet.", "Signed by both."];
    writeFileSync(source, await pack(clauses.map((text) => p(text)).join("")));
    const aim = ["--corpus", source, "--edit", "insert-text", "--law", "effect", "--law", "counterparty"];
    const check = (out, ...flags) =>
      laws([
        "check",
        "--engine",
        provincial,
        ...aim,
        "--lifecycles",
        "1",
        "--seed",
        "1",
        "--json",
        ...flags,
        "--out",
        join(folder, out),
      ]).json();

    const alone = check("alone");
    expect(alone.verdict).toBe("held");
    expect(alone.notes.join()).not.toContain("comparison");

    const { verdict, counterparty, findings } = check(
      "foreign",
      "--counterparty",
      "libreoffice",
      "--private",
      "--shrink-time",
      "10m",
    );
    expect(verdict).toBe("violated");
    expect(counterparty).toMatchObject({ name: "libreoffice", sampleRate: 1, rounds: counterparty.turns });
    expect(counterparty.save.held).toBeGreaterThan(0);
    expect(counterparty.resolve.held).toBeGreaterThan(0);
    expect(counterparty.edits["made as modelled"]).toBeGreaterThan(0);
    expect(findings[0]).toMatchObject({ law: "effect", size: { rounds: 1, edits: 1, paragraphs: 1 } });

    const saved = join(folder, "foreign", findings[0].case);
    const parts = [...(await unzip(readFileSync(join(saved, "source.docx")))).values()].join();
    expect(parts).toContain("w:formProt");
    expect(parts).not.toMatch(/secret|Deliver|quiet|Signed/);
    const env = { LAWS_SOFFICE: join(folder, "nowhere") };
    const replayed = (engine) => laws(["replay", saved, "--engine", engine], { env }).status;
    expect([provincial, "reference"].map(replayed)).toEqual([1, 0]);
  });
});
