import { describe, expect, it } from "vitest";
import { referenceEngine } from "../../src/engines/reference/reference.js";
import { ProgramDrawer } from "../../src/generators/programs/draw.js";
import { places } from "../../src/generators/programs/places.js";
import { lawIds } from "../../src/laws/laws.js";
import { sendEdits } from "../../src/runner/play/editing.js";
import { playLifecycle } from "../../src/runner/play/lifecycle.js";
import { Session } from "../../src/runner/play/session.js";
import { commented, comments, open, p, pack, reader } from "../support/build.js";
import { editPart } from "../support/files.js";
import { applying } from "../support/requests.js";

const document = { body: p(commented("Rent")) + p("Terms"), comments, settings: "<w:removePersonalInformation/>" };

describe("a document that asks for names to be removed", () => {
  it.each(["reply-comment", "delete-comment"])("has %s name the author that each spelling has", async (kind) => {
    const bytes = await pack(document);
    const source = { file: "a.docx", sha256: "", paragraphs: 2, reach: { [kind]: ["body"] } };
    const { program } = new ProgramDrawer(1, [source], { edits: [kind], places }).draw(0);
    const { row } = await playLifecycle(
      { seed: 1, index: 0, document: source, program },
      () => bytes,
      { laws: lawIds, strict: false, consumerSample: 1, timeoutMs: 60_000 },
      { engine: referenceEngine, reader, consumer: { absent: "none" } },
    );
    expect(row.rounds[0].edits).toMatchObject([{ kind, status: "applied" }]);
    expect(row.rounds[0].held).toContain("counterparty");
    expect(row.rounds.flatMap(({ declined = [], violated }) => [...declined, ...violated])).toEqual([]);
  });

  it.each([
    ["Author", ["delete-text"]],
    ["Seller", ["delete-text", "delete-comment"]],
  ])("is sent an edit of Seller's comment only if the engine's last call left that name: %s", async (left, kinds) => {
    const discreet = {
      ...referenceEngine,
      capabilities: { ...referenceEngine.capabilities, batch: false },
      apply: async (input, request) => {
        const reply = await referenceEngine.apply(input, request);
        const renamed = (xml) => xml.replace("Seller", left);
        return reply.output ? { ...reply, output: await editPart(reply.output, renamed, "word/comments.xml") } : reply;
      },
    };
    const input = await open(document);
    const comment = { id: "0", author: "Seller", text: "Why?" };
    const first = applying(input.view, { kind: "delete-comment", at: [0, 0], index: 0, comment });
    const second = applying(input.view, { kind: "delete-text", at: [1, 0, 2] });
    const request = { ...first, edits: [...first.edits, ...second.edits] };
    const { calls } = await sendEdits(new Session(discreet, reader, 60_000), "editing", input, request, () => true);
    expect(calls.map(({ request: sent, reply }) => [sent.edits[0].kind, reply.status])).toEqual(
      kinds.map((kind) => [kind, "ok"]),
    );
  });
});
