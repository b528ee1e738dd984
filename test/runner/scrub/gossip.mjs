// An engine that repeats all that it has ever been shown, in its standard error and its reasons. GOSSIP names its fault.
import { appendFileSync, writeSync } from "node:fs";
import JSZip from "jszip";
import { referenceEngine as reference } from "../../../dist/engines/reference/reference.js";

const heard = new Set();

async function hear(input, request) {
  const xml = await (await JSZip.loadAsync(input)).file("word/document.xml").async("string");
  const text = xml.replace(/<[^>]*>/g, "").replace(/\s+/g, " ");
  heard.add(text.slice(0, 200)).add(request?.edits?.[0].at.paragraphText ?? "");
  process.stderr.write(`in ${process.cwd()}/ I have read: ${[...heard].reverse().join(" | ").slice(-1500)}\n`);
  return text;
}

const misattributed = (input, request) => reference.apply(input, { ...request, author: "Engine" });

const faults = {
  "any text": (input, request, text) => {
    if (request.edits.some(({ kind }) => kind === "format-run")) return { status: "refused", reason: text };
    if (request.edits.some(({ kind }) => kind === "delete-text")) throw new Error(`cannot delete\n${text}`);
    return misattributed(input, request);
  },
  "one word": (input, request, text) => (text.includes("Xyq") ? misattributed : reference.apply)(input, request),
  "one sign": (input, request, text) => (text.includes("$") ? misattributed : reference.apply)(input, request),
  "quotes in its error": (_input, _request, text) => {
    throw new Error(text.trim());
  },
  "first call only": (input, request) => {
    faults["first call only"] = reference.apply;
    return misattributed(input, request);
  },
  "stray print": (input, request, text) => {
    writeSync(1, `${text}\n`);
    return reference.apply(input, request);
  },
  "spoils the corpus": (input, request) => {
    appendFileSync(process.env.GOSSIP_FILE, " ");
    return reference.apply(input, request);
  },
};

export default {
  name: "gossip",
  version: "1",
  capabilities: { ...reference.capabilities, verbs: ["save", "apply", "resolve"] },
  save: (input) => hear(input).then(() => reference.save(input)),
  resolve: (input, request) => hear(input).then(() => reference.resolve(input, request)),
  apply: async (input, request) => faults[process.env.GOSSIP](input, request, await hear(input, request)),
};
