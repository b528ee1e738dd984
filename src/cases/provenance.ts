import type { Identity } from "../engines/engine.js";
import { loadBoundaries } from "../oracles/boundaries/load.js";
import type { Staffing } from "../runner/pool.js";
import type { CaseFiles, Origin } from "./format.js";

type Provenance = Pick<Origin, "engine" | "boundaries" | "limits">;

/** What a case must know of the set-up that made it. It is all data: no command and no path. */
export function provenanceOf({ launch, limits, boundaries }: Staffing, { name, version }: Identity): Provenance {
  const builtIn = new Set(loadBoundaries().map((boundary) => boundary.name));
  return {
    engine: { name, version, adapter: launch ? launch.shipped : "reference" },
    boundaries: boundaries.filter((boundary) => !builtIn.has(boundary.name)),
    limits,
  };
}

export function withProvenance(files: CaseFiles, provenance: Provenance): CaseFiles {
  return { ...files, description: { ...files.description, ...provenance } };
}
