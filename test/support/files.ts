import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import JSZip from "jszip";
import { onTestFinished } from "vitest";
import { shipped } from "../../src/base/system/locations.js";

export const starterFolder = shipped("corpus", "starter");
export const starterNames = readdirSync(starterFolder);
export const starter = (name) => readFileSync(join(starterFolder, name));

export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "laws-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export async function unzip(bytes) {
  const entries = new Map();
  for (const file of Object.values((await JSZip.loadAsync(bytes)).files)) {
    if (!file.dir) entries.set(file.name, await file.async("nodebuffer"));
  }
  return entries;
}

/** Rewrites a package as a map from entry names to their bytes. */
export async function rezip(bytes, change) {
  const entries = await unzip(bytes);
  const zip = new JSZip();
  for (const [name, content] of (await change(entries)) ?? entries) zip.file(name, content, { createFolders: false });
  return zip.generateAsync({ type: "nodebuffer" });
}

/** Rewrites the text of one part. */
export function editPart(bytes, change, name = "word/document.xml") {
  return rezip(bytes, (entries) => void entries.set(name, Buffer.from(change(entries.get(name).toString()))));
}
