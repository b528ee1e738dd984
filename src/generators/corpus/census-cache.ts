import { readdirSync, readFileSync, rmSync } from "node:fs";
import { sha256 } from "../../base/hash.js";
import { readBounded, writeAtomically } from "../../base/system/files.js";
import { cached, shipped } from "../../base/system/locations.js";
import type { Source } from "./census.js";
import type { CorpusFile } from "./find.js";

type Counted = Pick<Source, "paragraphs" | "words" | "revisions" | "reach">;

/** Whatever goes wrong with a cache, the census can be taken anew. */
function attempt<Value>(work: () => Value): Value | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** The census of each document that this build has seen, by the hash of its bytes. It holds no name and no text. */
export class CensusCache {
  private readonly build = attempt(() => readFileSync(shipped("dist", "build-id"), "utf8").trim());
  private readonly key: string;

  /** `circumstances` is all else that a census depends on. */
  constructor(circumstances: unknown) {
    this.key = sha256(JSON.stringify(circumstances)).slice(0, 16);
  }

  private readonly recalled = new Set<string>();

  recall(file: CorpusFile): Source | undefined {
    return attempt(() => {
      const hash = sha256(readBounded(file.path));
      const { check, counted } = JSON.parse(readFileSync(this.pathOf(hash), "utf8")) as {
        check: string;
        counted: Counted;
      };
      if (check !== sha256(hash + JSON.stringify(counted))) return undefined;
      this.recalled.add(hash);
      return { ...file, sha256: hash, ...counted };
    });
  }

  keep(sources: readonly Source[]): void {
    const fresh = sources.filter((source) => !this.recalled.has(source.sha256));
    if (fresh.length === 0 || !this.build) return;
    attempt(() => {
      for (const { sha256: hash, paragraphs, words, revisions, reach } of fresh) {
        const counted: Counted = { paragraphs, words, revisions, reach };
        writeAtomically(this.pathOf(hash), JSON.stringify({ check: sha256(hash + JSON.stringify(counted)), counted }));
      }
      for (const other of readdirSync(cached("census")))
        if (other !== this.build) rmSync(cached("census", other), { recursive: true, force: true });
    });
  }

  private pathOf(hash: string): string {
    return cached("census", this.build ?? "unbuilt", `${hash}-${this.key}.json`);
  }
}
