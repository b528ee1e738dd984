import { describe, expect, it } from "vitest";
import { everyCapability } from "../../../src/base/protocol/capabilities.js";
import { shipped } from "../../../src/base/system/locations.js";
import { chooseCounterparty } from "../../../src/engines/adapters/choose-counterparty.js";
import { referenceEngine as reference } from "../../../src/engines/reference/reference.js";
import { unfitForCounterparty } from "../../../src/generators/programs/counterparty-eligibility.js";
import { placeEdits } from "../../../src/generators/programs/place-edits.js";
import { readLog } from "../../../src/results/log/log.js";
import { privateRow } from "../../../src/results/privacy/log.js";
import { summarize } from "../../../src/results/summary/summary.js";
import { matchesModel } from "../../../src/runner/play/counterparty/matches-model.js";
import { counterpartyTurns } from "../../../src/runner/play/counterparty/turns.js";
import { replay } from "../../../src/runner/play/replay.js";
import { shrink } from "../../../src/runner/shrink/shrink.js";
import { mainOf, ok, spoiling } from "../../support/broken-engines.js";
import { bold, end, open, p, r, sdt, start } from "../../support/build.js";
import { editPart } from "../../support/files.js";
import { violationsOf } from "../../support/play.js";
import provincial from "../../support/provincial-engine.js";
import { applying, mine } from "../../support/requests.js";
import { contextOf, replayed } from "../shrink/support.js";
import { drawn, played } from "./support.js";

/** The reference engine, on a rewritten input. */
const misreading = (verb, change) => ({
  ...reference,
  [verb]: async (input, request) => reference[verb](await editPart(input, change), request),
});

describe("a foreign counterparty", () => {
  it("plays every other round, as far as the sample goes", () => {
    expect(counterpartyTurns(1, 0, 5, 1)).toEqual([false, true, false, true, false]);
    expect(counterpartyTurns(1, 0, 5, 0)).not.toContain(true);
    expect(counterpartyTurns(1, 0, 2000, 0.2).filter(Boolean).length / 1000).toBeCloseTo(0.2, 1);
  });

  it("resolves and edits, and the engine carries on from its file", async () => {
    const seen = [];
    const save = async (input) => {
      seen.push((await mainOf(input)).xml);
      return reference.save(input);
    };
    const watched = { ...reference, capabilities: everyCapability, save };
    const { rounds } = (await played(watched, reference)).row;
    expect(rounds[0].handover).toEqual({ save: "held", resolve: "held" });
    expect(rounds[1].foreign).toMatchObject({
      played: true,
      resolutions: { made: 1 },
      edits: { "made as modelled": 1 },
    });
    expect(rounds[1].held).toEqual([]);
    expect(seen.at(-1)).toContain('w:author="Bob"');
    expect(seen.at(-1)).not.toContain('w:author="Ann"');
  });

  it.each([
    ["fails", async () => ({ status: "error", reason: "crashed" }), "it gave no file: error"],
    ["writes no document", async () => ok(new Uint8Array(9)), "it gave no file: unreadable"],
  ])("is no finding when it %s, and the engine goes on from its own file", async (_, save, setAside) => {
    const result = await played(reference, { ...reference, save });
    expect(violationsOf(result)).toEqual([]);
    expect(result.row.rounds[1].foreign).toMatchObject({ played: false, setAside });
    expect(result.row.rounds[2].held).toContain("effect");
  });

  it("leaves a case that starts from its file, and replays without it", async () => {
    const stamping = spoiling("save", (xml) =>
      xml.replace(/<w:sectPr\b([^>]*?)\/?>(<\/w:sectPr>)?/, '<w:sectPr$1><w:formProt w:val="0"/></w:sectPr>'),
    );
    expect((await played(provincial, undefined)).cases).toEqual([]);
    const [found] = (await played(provincial, stamping)).cases;
    expect(found.description.program.rounds.map(({ author }) => author)).toEqual(["Cleo"]);
    expect((await replayed(found, provincial)).outcome).toBe("reproduced");
    expect((await replayed(found, reference)).outcome).toBe("fixed");
  });

  // The engine spells an insertion in a legal way of its own.
  const peculiar = spoiling("apply", (xml) => xml.replace(/<w:ins (?=[^>]*[^/]>)/g, "<w:ins  "));
  const dropping = (opening) => (xml) => xml.replace(new RegExp(`${opening}.*?</w:ins>`), "");
  describe.each([
    ["save", "apply: counterparty loses a revision"],
    ["resolve", "apply: counterparty resolves otherwise"],
  ])("whose %s loses an insertion", (verb, signature) => {
    it("has a limitation of its own, if it loses the reference engine's too", async () => {
      const result = await played(peculiar, misreading(verb, dropping("<w:ins ")));
      expect(violationsOf(result)).toEqual([]);
      expect(result.row.rounds[0].handover[verb]).toContain("does the same to the reference engine's edit");
    });

    it("convicts the engine otherwise, in a case that replays and shrinks with it", async () => {
      const counterparty = misreading(verb, dropping("<w:ins  "));
      const [found] = (await played(peculiar, counterparty)).cases;
      expect(found.description.violation).toMatchObject({ law: "counterparty", signature });
      const small = await shrink(
        { found, timeLimitMs: 600_000, timeoutMs: 60_000 },
        { ...contextOf(peculiar), counterparty },
      );
      expect(small.description.size).toEqual({ rounds: 1, edits: 1, paragraphs: 1 });
      const outcome = async (context) => (await replay({ ...small, timeoutMs: 60_000 }, context)).outcome;
      expect(await outcome({ ...contextOf(peculiar), counterparty })).toBe("reproduced");
      expect(await outcome({ ...contextOf(reference), counterparty })).toBe("fixed");
      expect(await outcome(contextOf(peculiar))).toBe("not-exercised");
    });
  });

  it("may choose the font of what it types, and nothing else", async () => {
    const { view } = await open(p("Pay"));
    const request = applying(view, { kind: "insert-text", at: [0, 3], attach: "previous", text: " net" });
    const typedIn = async (format) =>
      matchesModel(view, request, (await open(p("Pay", mine.ins(r(" net", format))))).view);
    expect(await typedIn('<w:rFonts w:ascii="Arial"/>')).toBe(true);
    expect(await typedIn(bold)).toBe(false);
  });

  it("is summed up with its sample, and a run that could use none of its files is inconclusive", async () => {
    const { header } = await readLog(shipped("test", "stored", "first-release"));
    const counterparty = { name: "theirs", version: "1", sampleRate: 0.5 };
    const summed = async (theirs) => {
      const row = privateRow((await played(reference, theirs)).row);
      return summarize({ ...header, counterparty }, [row]);
    };
    expect(await summed(reference)).toMatchObject({
      verdict: "held",
      counterparty: { sampleRate: 0.5, turns: 1, rounds: 1, adopted: 1, exercised: 1 },
    });
    const failing = { ...reference, save: async () => ({ status: "error", reason: "crashed" }) };
    expect(await summed(failing)).toMatchObject({ verdict: "inconclusive", counterparty: { rounds: 0, exercised: 0 } });
  });

  it("is named as an engine is", () => {
    expect(chooseCounterparty({ counterparty: "model" })).toBeUndefined();
    expect(chooseCounterparty({ counterpartyCommand: "python3 word.py" }).command).toEqual(["python3", "word.py"]);
    expect(() => chooseCounterparty({ counterparty: "nobody" })).toThrow("--counterparty nobody: there is no such");
  });
});

describe("shapes with no twin", () => {
  const untracked = (value) => ({ body: p("a"), settings: `<w:doNotTrackFormatting w:val="${value}"/>` });
  it.each([
    ["smart-cut-space", "delete-paragraph", p("a") + p(" b"), p("a") + p("b ")],
    ["insert-before-empty", "insert-paragraph", p("a") + p(), p() + p("a")],
    ["insert-before-marker", "insert-paragraph", p(start(), "a") + end() + p("b"), p(start(), "a", end()) + p("b")],
    ["formatting-untracked", "format-run", untracked("1"), untracked("0")],
    ["deletion-in-plain-control", "delete-text", p(sdt("abc", "<w:text/>")), p(sdt("abc"))],
  ])("%s rules out %s, and spares its near miss", async (rule, kind, shape, nearMiss) => {
    const excluded = async (document) => {
      const { view } = await open(document);
      return placeEdits(view, "Bob", [{ ...drawn, kind }], (edit, site) => unfitForCounterparty(view, edit, site))
        .excluded[rule];
    };
    expect([await excluded(shape), await excluded(nearMiss)]).toEqual([1, undefined]);
  });
});
