// The engine of docs/findings.md: the reference engine, with one fault and one harmless quirk.
import JSZip from "jszip";
import type { Reply, ResolveRequest } from "../../src/base/protocol/requests.js";
import { referenceEngine as reference } from "../../src/engines/reference/reference.js";

export const { capabilities, apply } = reference;
export const name = "careless";
export const version = "1.0";

/** The fault: rejecting loses every tab. */
export async function resolve(input: Uint8Array, request: ResolveRequest): Promise<Reply> {
  const reply = await reference.resolve(input, request);
  return request.decision === "reject" ? rewritten(reply, (xml) => xml.replaceAll("<w:tab/>", "")) : reply;
}

/** The quirk: saving signs each section. */
export async function save(input: Uint8Array): Promise<Reply> {
  const signed = '<w:sectPr xmlns:care="urn:example:careless" care:savedBy="1.0">';
  return rewritten(await reference.save(input), (xml) => xml.replaceAll("<w:sectPr>", signed));
}

async function rewritten(reply: Reply, change: (xml: string) => string): Promise<Reply> {
  if (reply.status !== "ok") return reply;
  const zip = await JSZip.loadAsync(reply.output);
  const main = zip.file("word/document.xml");
  if (main) zip.file(main.name, change(await main.async("string")), { createFolders: false });
  return { status: "ok", output: await zip.generateAsync({ type: "uint8array" }) };
}
