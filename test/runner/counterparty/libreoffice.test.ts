import { describe, expect, it, onTestFinished } from "vitest";
import { AdapterProcess } from "../../../src/engines/adapters/adapter-process.js";
import { chooseCounterparty } from "../../../src/engines/adapters/choose-counterparty.js";
import { engineOver } from "../../../src/engines/engine.js";
import { referenceEngine } from "../../../src/engines/reference/reference.js";
import { scrub } from "../../../src/runner/scrub/scrub.js";
import { unzip } from "../../support/files.js";
import { lacksLibreOffice } from "../../support/libreoffice.js";
import provincial from "../../support/provincial-engine.js";
import { contextOf, replayed, shrunk } from "../shrink/support.js";
import { played } from "./support.js";

describe.skipIf(lacksLibreOffice())("an engine that only fails on LibreOffice's files", () => {
  it("holds in self-play, is caught with that counterparty, and leaves a case that needs no LibreOffice", async () => {
    expect((await played(provincial, undefined)).cases).toEqual([]);

    const limits = { timeoutMs: 120_000, memoryMb: 2048 };
    const office = new AdapterProcess(chooseCounterparty({ counterparty: "libreoffice" }), limits);
    onTestFinished(() => office.close());
    const counterparty = engineOver(await office.hello(), (input, request) => office.ask(input, request));
    const { row, cases } = await played(provincial, counterparty);
    await office.close();
    expect(row.rounds[0].handover).toEqual({ save: "held", resolve: "held" });
    expect(row.rounds[1].foreign).toMatchObject({ played: true, edits: { "made as modelled": 1 } });
    expect(cases[0].description).toMatchObject({ violation: { law: "effect" }, counterparty: { name: "libreoffice" } });

    const found = await shrunk(cases[0], provincial);
    const task = { found, timeLimitMs: 600_000, timeoutMs: 60_000, mayKeepWording: false };
    const scrubbed = await scrub(task, contextOf(provincial));
    expect(scrubbed.description.size).toMatchObject({ rounds: 1, edits: 1 });
    const parts = [...(await unzip(scrubbed.source)).values()].join();
    expect(parts).toContain("w:formProt");
    expect(parts).not.toMatch(/Pay|Deliver|Signed/);
    expect((await replayed(scrubbed, provincial)).outcome).toBe("reproduced");
    expect((await replayed(scrubbed, referenceEngine)).outcome).toBe("fixed");
  });
});
