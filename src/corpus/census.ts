import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import type { Reach } from "../generators/draw.js";
import { documentPlaces } from "../generators/places.js";
import { type Counts, count, editableSections, sitesFor } from "../generators/sites.js";
import { pendingIn } from "../oracles/model/pending.js";
import { Unreadable } from "../oracles/package/unreadable.js";
import type { Reader } from "../oracles/reader.js";
import { outlineOf } from "../oracles/view/outline.js";
import type { View } from "../oracles/view/view.js";
import { editKinds } from "../protocol/edits.js";
import { causeOf } from "../system/files.js";
import type { CorpusFile } from "./find.js";

export interface Source extends CorpusFile {
  readonly sha256: string;
  readonly paragraphs: number;
  readonly words: number;
  /** Pending revisions, by kind. */
  readonly revisions: Counts;
  readonly reach: Reach;
}

export interface RefusedSource {
  readonly file: string;
  readonly reason: string;
}

export function sha256(content: Uint8Array | string): string {
  return createHash("sha256").update(content).digest("hex");
}

export function takeCensus({ path, file }: CorpusFile, reader: Reader): Source | RefusedSource {
  let bytes: Buffer;
  let view: View;
  try {
    bytes = readFileSync(path);
  } catch (error) {
    return { file, reason: causeOf(error) };
  }
  try {
    view = reader.read(bytes).view;
  } catch (error) {
    if (error instanceof Unreadable) return { file, reason: error.message };
    throw error;
  }

  const paragraphs = editableSections(view).flatMap(({ story }) => outlineOf(story));
  const revisions: Counts = {};
  for (const { revision } of pendingIn(view))
    count(revisions, revision.kind === "ins" && revision.of === "numbering" ? "numPr/ins" : revision.kind);
  const reach: Reach = {};
  for (const kind of editKinds) {
    const found = new Set(sitesFor(view, kind, "").flatMap(({ places }) => places));
    if (found.size > 0) reach[kind] = documentPlaces.filter((place) => found.has(place));
  }
  const words = paragraphs.reduce((sum, { text }) => sum + (text.match(/\S+/g)?.length ?? 0), 0);
  return { path, file, sha256: sha256(bytes), paragraphs: paragraphs.length, words, revisions, reach };
}
