import { everyCapability } from "../../base/protocol/capabilities.js";
import type { Reply } from "../../base/protocol/requests.js";
import { ownVersion } from "../../base/system/locations.js";
import type { Engine } from "../engine.js";
import { Archive } from "../ooxml/archive.js";
import { applyEdits } from "./apply.js";
import { compareDocuments } from "./compare.js";
import { Refusal, Unsupported } from "./refusal.js";
import { resolveRevisions } from "./resolve.js";

async function withArchive(input: Uint8Array, change: (archive: Archive) => Promise<unknown>): Promise<Reply> {
  try {
    const archive = await Archive.open(input);
    await change(archive);
    return { status: "ok", output: await archive.save() };
  } catch (error) {
    if (error instanceof Refusal) return { status: "refused", reason: error.message };
    if (error instanceof Unsupported) return { status: "unsupported", reason: error.message };
    throw error;
  }
}

export const referenceEngine: Engine = {
  name: "reference",
  version: ownVersion(),
  capabilities: { ...everyCapability, verbs: [...everyCapability.verbs, "compare"] },
  save: (input) => withArchive(input, async (archive) => archive.edit((await archive.main()).name)),
  apply: (input, request) => withArchive(input, (archive) => applyEdits(archive, request)),
  resolve: (input, request) => withArchive(input, (archive) => resolveRevisions(archive, request)),
  compare: (input, revised, request) =>
    withArchive(input, async (archive) => compareDocuments(archive, await Archive.open(revised), request)),
};
