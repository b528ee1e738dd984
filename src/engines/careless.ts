import { decodeXml, encodeXml } from "../base/decoding.js";
import { everyCapability } from "../base/protocol/capabilities.js";
import type { Reply } from "../base/protocol/requests.js";
import type { Engine } from "./engine.js";
import { filesOf, packed, unpacked, zipOf } from "./ooxml/zip.js";
import { referenceEngine } from "./reference/reference.js";

function rewritten(reply: Reply, change: (xml: string) => string): Reply {
  if (reply.status !== "ok") return reply;
  const files = filesOf(reply.output);
  const main = files.get("word/document.xml");
  if (main) files.set("word/document.xml", packed(encodeXml(change(decodeXml(unpacked(main))))));
  return { status: "ok", output: zipOf(files) };
}

const signed = '<w:sectPr xmlns:care="urn:example:careless" care:savedBy="1.0">';

/** The engine of the manual's examples: the reference engine, with one fault and one harmless quirk. */
export const carelessEngine: Engine = {
  ...referenceEngine,
  name: "careless",
  version: "1.0",
  capabilities: everyCapability,
  /** The fault: rejecting loses every tab. */
  async resolve(input, request) {
    const reply = await referenceEngine.resolve(input, request);
    return request.decision === "reject" ? rewritten(reply, (xml) => xml.replaceAll("<w:tab/>", "")) : reply;
  },
  /** The quirk: saving signs each section. */
  async save(input) {
    return rewritten(await referenceEngine.save(input), (xml) => xml.replaceAll("<w:sectPr>", signed));
  },
};
