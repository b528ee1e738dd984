import { referenceEngine as reference } from "../../src/engines/reference/reference.js";
import { editPart, unzip } from "./files.js";

export const mainOf = async (bytes) => {
  const [name, content] = [...(await unzip(bytes))].find(([, each]) => each.includes("<w:body>"));
  return { name, xml: content.toString() };
};

/** The reference engine, with the main part of some outputs of one verb rewritten. */
export const spoiling = (verb, change, when = () => true) => ({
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
export const misspell = (xml) => xml.replace(/(<w:t(?: [^>]*)?>)\w/, "$1§");
export const ok = (output) => ({ status: "ok", output });

// law: the engines that it must catch
export const broken = {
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

/** Each of them, by its fault. */
export const brokenEngines = Object.assign({}, ...Object.values(broken));
