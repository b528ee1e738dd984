import { sha256 } from "../../base/hash.js";
import { basicEditKinds, editKinds } from "../../base/protocol/edits.js";
import { causeOf, readBounded } from "../../base/system/files.js";
import { pendingIn } from "../../oracles/model/pending.js";
import { Unreadable } from "../../oracles/package/unreadable.js";
import type { Reader } from "../../oracles/reader.js";
import { outlineOf } from "../../oracles/view/outline.js";
import type { View } from "../../oracles/view/view.js";
import type { Reach } from "../programs/draw.js";
import { documentPlaces, extendedPlaces, type Place } from "../programs/places.js";
import { oldestGenerator } from "../programs/program.js";
import { basicSections, type Counts, count, sitesFor } from "../programs/sites.js";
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

/** `extended` says whether to look beyond the basic edits and places. */
export function takeCensus(
  entry: CorpusFile,
  reader: Reader,
  extended = false,
  content?: Uint8Array,
): Source | RefusedSource {
  const { path, file } = entry;
  let bytes: Uint8Array;
  let view: View;
  try {
    bytes = content ?? readBounded(path);
  } catch (error) {
    return { file, reason: causeOf(error) };
  }
  try {
    view = reader.read(bytes).view;
  } catch (error) {
    if (error instanceof Unreadable) return { file, reason: error.message };
    throw error;
  }

  const paragraphs = basicSections(view).flatMap(({ story }) => outlineOf(story));
  const revisions: Counts = {};
  for (const { revision } of pendingIn(view))
    count(revisions, revision.kind === "ins" && revision.of === "numbering" ? "numPr/ins" : revision.kind);
  const reach: Reach = {};
  for (const kind of extended ? editKinds : basicEditKinds) {
    const found = new Set<Place>();
    // The oldest rules admit the least. With them, every version draws the same programs and differs only in placing them.
    for (const { places } of sitesFor(view, kind, "", {}, extended, oldestGenerator))
      for (const place of places) found.add(place);
    if (found.size > 0)
      reach[kind] = [...documentPlaces, ...(extended ? extendedPlaces : [])].filter((place) => found.has(place));
  }
  const words = paragraphs.reduce((sum, { text }) => sum + (text.match(/\S+/g)?.length ?? 0), 0);
  return { ...entry, sha256: sha256(bytes), paragraphs: paragraphs.length, words, revisions, reach };
}
