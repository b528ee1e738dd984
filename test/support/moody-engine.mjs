// For --engine: the reference engine with the faults that MOODS lists. It needs no compiling, so it starts quickly.
import { existsSync, writeFileSync } from "node:fs";
import { filesOf, packed, unpacked, zipOf } from "../../dist/engines/ooxml/zip.js";
import { referenceEngine as reference } from "../../dist/engines/reference/reference.js";

const moods = process.env.MOODS?.split(" ") ?? [];
const has = (mood) => moods.includes(mood);
const { BROKEN_DOWN } = process.env;
if (has("breaks-down") && existsSync(BROKEN_DOWN)) process.exit(1);

function changed(reply, mood, change) {
  if (!has(mood) || reply.status !== "ok") return reply;
  const files = filesOf(reply.output);
  files.set("word/document.xml", packed(change(unpacked(files.get("word/document.xml")).toString())));
  return { status: "ok", output: zipOf(files) };
}

export const capabilities = {
  ...reference.capabilities,
  verbs: ["save", "apply", "resolve"],
};
export const name = "moody";
export const version = process.env.MOODY_VERSION ?? "1";

export async function save(input) {
  if (has("hangs")) await new Promise(() => {});
  if (has("fills-the-disk")) throw new Error("ENOSPC: no space left on device, write");
  if (has("breaks-down")) {
    writeFileSync(BROKEN_DOWN, "");
    setTimeout(() => process.exit(), 1);
  }
  const saved = changed(await reference.save(input), "drops-tabs", (xml) => xml.replaceAll("<w:tab/>", ""));
  const clipped = changed(saved, "drops-a-word", (xml) => xml.replaceAll("Tenant", ""));
  return changed(clipped, "signs", (xml) => xml.replace(/<w:pgSz (?!w:code)/, '<w:pgSz w:code="77" '));
}

export async function apply(input, request) {
  const reply = await reference.apply(input, request);
  if (has("refuses") && request.edits.some(({ kind }) => kind === "delete-text"))
    return { status: "refused", reason: "no" };
  if (has("drops-typed-tabs")) return changed(reply, "drops-typed-tabs", (xml) => xml.replaceAll("<w:tab/>", ""));
  return has("pretends") && reply.status === "ok" ? input : reply;
}

export async function resolve(input, request) {
  const reply = await reference.resolve(input, request);
  const isHit = request.decision === "reject" && (has("always") || !request.select.all);
  return changed(
    isHit ? changed(reply, "rejects-tabs", (xml) => xml.replaceAll("<w:tab/>", "")) : reply,
    "redates",
    (xml) => xml.replaceAll("T09:30:00Z", "T09:45:00Z"),
  );
}
