import { describe, expect, it } from "vitest";
import { referenceEngine as reference } from "../../src/engines/reference/reference.js";
import { lawIds } from "../../src/laws/laws.js";
import { editPart, unzip } from "../support/files.js";
import { lawsBroken, play, violationsOf } from "../support/play.js";

const mainOf = async (bytes) => {
  const [name, content] = [...(await unzip(bytes))].find(([, each]) => each.includes("<w:body>"));
  return { name, xml: content.toString() };
};

/** The reference engine, with the main part of some outputs of one verb rewritten. */
const spoiling = (verb, change, when = () => true) => ({
  ...reference,
  [verb]: async (input, request) => {
    const reply = await reference[verb](input, request);
    if (reply.status !== "ok" || !when(request)) return reply;
    return {
      status: "ok",
      output: await editPart(reply.output, (xml) => change(xml, request), (await mainOf(reply.output)).name),
    };
  },
});

const tracked = ({ mode }) => mode === "tracked";
const misspell = (xml) => xml.replace(/(<w:t(?: [^>]*)?>)\w/, "$1§");
const ok = (output) => ({ status: "ok", output });

// law: the engines that it must catch
const broken = {
  "accept-direct": {
    "leaves a deleted paragraph's mark untracked": spoiling(
      "apply",
      (xml, { date }) => xml.replace(new RegExp(`<w:del [^>]*${date}"/>`), ""),
      tracked,
    ),
  },
  "reject-identity": {
    "forgets the old run properties": spoiling(
      "apply",
      (xml, { date }) => xml.replace(new RegExp(`(<w:rPrChange [^>]*${date}">)<w:rPr>.*?</w:rPr>`), "$1<w:rPr/>"),
      tracked,
    ),
    "makes every edit untracked": {
      ...reference,
      apply: (input, request) => reference.apply(input, { ...request, mode: "direct" }),
    },
  },
  roundtrip: { "drops tabs on saving": spoiling("save", (xml) => xml.replaceAll("<w:tab/>", "")) },
  fixpoint: {
    "leaves an empty insertion behind": spoiling(
      "resolve",
      (xml) => xml.replace("</w:p>", '<w:ins w:id="99999" w:author="Buyer"/></w:p>'),
      ({ select }) => select.all,
    ),
  },
  "revision-identity": {
    "accepts what was pending before it edits": {
      ...reference,
      apply: async (input, request) => {
        const reply = await reference.apply(input, request);
        return reply.status === "ok"
          ? reference.resolve(reply.output, {
              verb: "resolve",
              decision: "accept",
              select: { authors: ["Buyer", "Seller"].filter((name) => name !== request.author) },
            })
          : reply;
      },
    },
  },
  attribution: {
    "signs with its own name": {
      ...reference,
      apply: (input, request) => reference.apply(input, { ...request, author: "Engine" }),
    },
    "redates the revisions that it leaves": spoiling("resolve", (xml) => xml.replaceAll("T09:30:00Z", "T09:45:00Z")),
  },
  effect: {
    "returns its input": { ...reference, apply: async (input) => ok(input) },
    "drops the last edit of a batch": {
      ...reference,
      apply: (input, request) =>
        reference.apply(input, { ...request, edits: request.edits.slice(0, Math.max(1, request.edits.length - 1)) }),
    },
    "changes one other character of a direct edit": spoiling("apply", misspell, ({ mode }) => mode === "direct"),
  },
  resolution: {
    "resolves everything when asked for some": {
      ...reference,
      resolve: (input, request) => reference.resolve(input, { ...request, select: { all: true } }),
    },
    "says ok and does nothing": { ...reference, resolve: async (input) => ok(input) },
  },
  commutation: {
    "writes the last decision into the text": spoiling("resolve", (xml, { decision }) =>
      xml.replace(/(<w:t(?: [^>]*)?>)\w/, `$1${decision[0]}`),
    ),
  },
  validity: {
    "leaves deleted text outside a deletion": spoiling("resolve", (xml) =>
      xml.replace(/<w:t( [^>]*)?>([^<]*)<\/w:t>/, "<w:delText$1>$2</w:delText>"),
    ),
    "writes malformed XML": spoiling("apply", (xml) => xml.replaceAll("&amp;", "&")),
  },
  refusal: {
    "says ok to the impossible": Object.fromEntries([
      ...Object.entries(reference),
      ...["apply", "resolve"].map((verb) => [
        verb,
        async (input, request) => reference[verb](input, request).then((reply) => (reply.output ? reply : ok(input))),
      ]),
    ]),
    "spoils its input and then refuses": {
      ...reference,
      apply: async (input, request) => {
        const reply = await reference.apply(input, request);
        if (reply.status === "refused") input[0] = 0;
        return reply;
      },
    },
  },
  totality: {
    throws: { ...reference, resolve: async () => Promise.reject(new Error("index 3 is out of range")) },
  },
  counterparty: {
    "stumbles on proofing marks": {
      ...reference,
      apply: async (input, request) =>
        ((await mainOf(input)).xml.includes("w:proofErr") ? spoiling("apply", misspell) : reference).apply(
          input,
          request,
        ),
    },
  },
};

describe("each law", () => {
  it("has a broken engine here, but for the one that needs LibreOffice", () => {
    expect(Object.keys(broken)).toEqual(lawIds.filter((id) => id !== "consumer"));
  });

  const cases = Object.entries(broken).flatMap(([law, engines]) =>
    Object.entries(engines).map(([fault, engine]) => [law, fault, engine]),
  );
  it.each(cases)("%s fails for an engine that %s", async (law, _, engine) => {
    let failed = [];
    for (let index = 0; index < 30 && !failed.includes(law); index++) {
      const played = await play(index, { engine });
      expect(played.row.fault).toBeUndefined();
      failed = lawsBroken(played);
    }
    expect(failed).toContain(law);
  });

  it("holds for the reference engine, strictly, on the same lifecycles", async () => {
    const held = new Set();
    for (let index = 0; index < 30; index++) {
      const played = await play(index, { rules: { strict: true } });
      expect([played.row.fault, violationsOf(played)]).toEqual([undefined, []]);
      for (const id of played.row.rounds.flatMap((round) => round.held)) held.add(id);
    }
    expect([...held].sort()).toEqual(Object.keys(broken).sort());
  });
});

describe("a lifecycle", () => {
  it("blames damage that every save does on roundtrip alone", async () => {
    const damaging = async (reply) =>
      reply.output
        ? ok(
            await editPart(
              reply.output,
              (xml) => xml.replace(/<w:pgMar [^>]*>/g, ""),
              (await mainOf(reply.output)).name,
            ),
          )
        : reply;
    const engine = {
      ...reference,
      ...Object.fromEntries(
        ["save", "apply", "resolve"].map((verb) => [verb, (...args) => reference[verb](...args).then(damaging)]),
      ),
    };
    expect(lawsBroken(await play(0, { engine }))).toEqual(["roundtrip"]);
  });

  it("goes on from the last sound document", async () => {
    const played = await play(0, {
      engine: spoiling("apply", misspell, ({ mode, date }) => mode === "tracked" && date.includes("-11T")),
    });
    expect(played.row.rounds.map(({ violated }) => violated.length > 0).slice(0, 5)).toEqual([
      false,
      true,
      false,
      false,
      false,
    ]);
    const { played: rounds } = played.cases[0].description;
    expect(rounds[1].kept).toBe(rounds[1].requests.length - 1);
  });

  it("gives one cause one id, whatever the document", async () => {
    const engine = broken.attribution["signs with its own name"];
    const ids = [];
    for (const index of [0, 2, 4])
      ids.push(
        ...violationsOf(await play(index, { engine }))
          .filter(({ signature }) => signature.includes("wrong"))
          .map(({ finding }) => finding),
      );
    expect(ids.length).toBeGreaterThan(10);
    expect(new Set(ids).size).toBe(1);
  });

  it("counts a disputed defect as a warning, and as a violation only when strict", async () => {
    const engine = spoiling("apply", (xml) => xml.replace(/(<w:(?:ins|del) w:id=")\d+/g, "$177777"));
    const lenient = await play(0, { engine, rules: { laws: ["validity"] } });
    expect([lawsBroken(lenient), lenient.row.rounds.flatMap(({ warnings }) => warnings)[0]]).toEqual([
      [],
      "duplicate-id",
    ]);
    expect(lawsBroken(await play(0, { engine, rules: { laws: ["validity"], strict: true } }))).toEqual(["validity"]);
  });

  it("never turns a fault of the harness into a finding", async () => {
    const played = await play(0, { load: () => Buffer.alloc(0) });
    expect([played.row.fault, played.cases]).toEqual(["round 1: the file is empty", []]);
  });

  it("holds no law about edits for an engine that refuses them all", async () => {
    const { row } = await play(0, {
      engine: { ...reference, apply: async () => ({ status: "refused", reason: "no" }) },
    });
    expect(
      row.rounds
        .flatMap(({ held }) => held)
        .filter((id) => ["effect", "accept-direct", "reject-identity"].includes(id)),
    ).toEqual([]);
    expect(new Set(row.rounds.flatMap(({ edits }) => edits.map(({ status }) => status)))).toEqual(new Set(["refused"]));
  });
});
