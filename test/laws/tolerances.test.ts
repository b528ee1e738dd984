import { describe, expect, it } from "vitest";
import { referenceEngine } from "../../src/engines/reference/reference.js";
import { lawIds } from "../../src/laws/laws.js";
import { playLifecycle } from "../../src/runner/play/lifecycle.js";
import { probeOrders } from "../../src/runner/play/probes.js";
import { Session } from "../../src/runner/play/session.js";
import {
  bold,
  by,
  change,
  del,
  end,
  flag,
  ins,
  mark,
  open,
  p,
  pack,
  r,
  reader,
  sdt,
  seller,
  start,
  tbl,
  tc,
  tr,
  trPr,
} from "../support/build.js";
import { editPart } from "../support/files.js";

/** Plays one round with an edit at each place, and returns what each law said. */
async function playOne(document, kind, place, engine = referenceEngine) {
  const bytes = await pack(document);
  const editAt = (aim) => ({
    kind,
    places: [aim],
    anywhere: false,
    site: 0,
    offset: 0,
    length: 0,
    side: false,
    format: 1,
    text: "x",
  });
  const abstractEdits = [place].flat().map(editAt);
  const round = { author: "Counsel", date: "2025-03-10T09:30:00Z", resolutions: [], edits: abstractEdits, seed: 1 };
  const program = { rounds: [round], refusal: { round: 1, request: "absent-text" }, commutationFrom: 0 };
  const rules = { laws: lawIds, strict: true, consumerSample: 1, timeoutMs: 60_000 };
  const { row } = await playLifecycle({ seed: 1, index: 0, document: {}, program }, () => bytes, rules, {
    engine,
    reader,
    consumer: { absent: "none" },
  });
  const [{ held, skipped, violated, edits }] = row.rounds;
  expect(edits).toMatchObject(abstractEdits.map(() => ({ status: "applied" })));
  return {
    ...skipped,
    ...Object.fromEntries([
      ...held.map((id) => [id, "held"]),
      ...violated.flatMap(({ law, alsoBreaks = [] }) => [law, ...alsoBreaks].map((id) => [id, "violated"])),
    ]),
  };
}

/** The reference engine, but for one misspelt word in some resolutions. */
const misresolving = (when) => ({
  ...referenceEngine,
  resolve: async (input, request) => {
    const { output } = await referenceEngine.resolve(input, request);
    return {
      status: "ok",
      output: when(request) ? await editPart(output, (xml) => xml.replace(">Z<", ">Y<")) : output,
    };
  },
});
const inScopedForm = misresolving(({ select }) => !select.all);
const bothHold = { "accept-direct": "held", "reject-identity": "held" };

describe("an edit that consumes a revision", () => {
  it.each([
    [
      "deleting one's own insertion",
      p(by("Counsel").ins("a"), seller.ins("b")) + p("Z"),
      "replace-text",
      "own-insertion",
    ],
    [
      "formatting over a pending change",
      p(r("a", bold + change("rPr")), seller.ins("b")) + p("Z"),
      "format-run",
      "pending-format",
    ],
  ])("is not held to the scoped form: %s", async (_, document, kind, place) => {
    expect(await playOne(document, kind, place)).toMatchObject(bothHold);
  });

  it("but one that consumes nothing is", async () => {
    const outcomes = await playOne(p(ins("a")) + p("Z"), "insert-text", "other-insertion", inScopedForm);
    expect(outcomes).toMatchObject({ "accept-direct": "violated", "reject-identity": "violated" });
  });
});

describe("an insertion that makes the author's earlier one grow", () => {
  const document = p(by("Counsel").ins("a")) + p(seller.ins("b")) + p("Z");
  /** The first edit's text joins the earlier insertion, so that only the second is left to reject. */
  const growing = (engine) => ({
    ...engine,
    apply: async (input, request) => {
      const { output } = await referenceEngine.apply(input, request);
      return {
        status: "ok",
        output: await editPart(output, (xml) => xml.replace(request.date, "2024-01-01T10:00:00Z")),
      };
    },
  });
  const aims = ["own-insertion", "last-paragraph"];

  it("is not held to the scoped form, though a wrong result of that call is still caught", async () => {
    expect(await playOne(document, "insert-text", aims, growing(referenceEngine))).toMatchObject({
      ...bothHold,
      effect: "held",
    });
    expect(await playOne(document, "insert-text", aims, growing(inScopedForm))).toMatchObject({
      resolution: "violated",
    });
  });
});

describe("a direct edit that answers a disputed question in its own way", () => {
  const dropsControl = {
    ...referenceEngine,
    apply: async (input, request) => {
      const { output } = await referenceEngine.apply(input, request);
      const emptied = (xml) => xml.replace(/<w:sdt>.*<\/w:sdt>/, "");
      return { status: "ok", output: request.mode === "direct" ? await editPart(output, emptied) : output };
    },
  };

  it("has its effect, but does not agree with the tracked one", async () => {
    expect(await playOne(p(sdt("a")) + p("Z"), "delete-text", "content-control", dropsControl)).toMatchObject({
      effect: "held",
      "accept-direct": "violated",
    });
  });
});

describe("where the order of removal matters in the model", () => {
  const torn = tbl(tr(tc(p(start(), "a"))), tr("b")) + p(del("c", end())) + p("Z");

  it("accept-direct is skipped, and says why", async () => {
    expect(await playOne(torn, "delete-row", "table-cell")).toMatchObject({
      "accept-direct": expect.stringContaining("order of removal"),
      resolution: "held",
    });
  });

  it("a wrong result is still caught, by resolution", async () => {
    expect(
      await playOne(
        torn,
        "delete-row",
        "table-cell",
        misresolving(() => true),
      ),
    ).toMatchObject({ resolution: "violated" });
  });
});

describe("a direct deletion that takes the paragraph's bookmark", () => {
  const taking = (change) => ({
    ...referenceEngine,
    apply: async (input, request) => {
      const { output } = await referenceEngine.apply(input, request);
      return { status: "ok", output: request.mode === "direct" ? await editPart(output, change) : output };
    },
  });
  const unmarked = (xml) => xml.replace(/<w:bookmark[^>]*>/g, "");
  const outcomeOf = async (change) =>
    (await playOne(p(start(), end(), "a") + p("Z"), "delete-paragraph", "body", taking(change)))["accept-direct"];

  it("does not break accept-direct, unless something else differs too", async () => {
    expect(await outcomeOf(unmarked)).toContain("bookmarks");
    expect(await outcomeOf((xml) => unmarked(xml).replace(">Z<", ">Y<"))).toBe("violated");
  });
});

describe("commutation", () => {
  const ordersFor = async (body) => {
    const session = new Session(referenceEngine, reader, 60_000);
    const document = await open(body);
    const outcomes = [];
    for (let seed = 0; seed < 12; seed++)
      outcomes.push((await probeOrders(session, document, seed)).absent ?? "required");
    return new Set(outcomes);
  };

  it("is not required where the order matters in the model, and is next door", async () => {
    // The first paragraph's mark can go only once the table after it has.
    const beforeTable = (between) =>
      p(mark(flag("del")), "a") + between + tbl(tr(trPr(seller.flag("del")), "b")) + p("Z");
    expect(await ordersFor(beforeTable(""))).toEqual(
      new Set(["required", "the order matters in the model, under some policy"]),
    );
    expect(await ordersFor(beforeTable(p("c")))).toEqual(new Set(["required"]));
  });
});

describe("a document that asks for names to be removed", () => {
  const anonymous = {
    ...referenceEngine,
    apply: (input, request) => referenceEngine.apply(input, { ...request, author: "Author" }),
  };

  it("may have them removed, and no other may", async () => {
    const withSettings = (settings) => playOne({ body: p("a"), settings }, "insert-text", "body", anonymous);
    expect(await withSettings("<w:removePersonalInformation/>")).toMatchObject({ attribution: "held" });
    expect(await withSettings('<w:removePersonalInformation w:val="0"/>')).toMatchObject({ attribution: "violated" });
  });
});
