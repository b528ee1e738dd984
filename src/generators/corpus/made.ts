import { readFileSync } from "node:fs";
import { shipped } from "../../base/system/locations.js";
import { syntheticDocument, syntheticName } from "../synthetic/document.js";
import type { CorpusFile } from "./find.js";

const longAgreements = ["agreement-50-pages.docx", "agreement-150-pages.docx"];

/**
 * On the default corpus, one lifecycle in five plays on a document that was made for it. Of those, one in forty gets a
 * long agreement, and the others each get a new synthetic document.
 */
export function madeDocumentFor(seed: number, lifecycle: number): CorpusFile | undefined {
  if (lifecycle % 5 !== 4) return undefined;
  const index = (lifecycle - 4) / 5;
  if (index % 40 !== 19) return syntheticFile(seed, index);
  return longDocument(longAgreements[((index - 19) / 40) % longAgreements.length] as string);
}

export function longDocument(file = "agreement-10-pages.docx"): CorpusFile {
  return { file, path: shipped("corpus", "long", file) };
}

export function syntheticFile(seed: number, index: number, isConventional = false): CorpusFile {
  return { file: syntheticName(seed, index, isConventional), path: "", synthetic: [seed, index, isConventional] };
}

/** The place of a lifecycle among those that play on the corpus itself. */
export function turnOnCorpus(lifecycle: number): number {
  return lifecycle - Math.floor(lifecycle / 5);
}

export async function bytesOf({ path, synthetic }: CorpusFile): Promise<Uint8Array> {
  return synthetic ? syntheticDocument(...synthetic) : readFileSync(path);
}
