import type { Launch } from "../../engines/adapters/launch.js";
import type { Identity } from "../../engines/engine.js";
import { loadBoundaries } from "../../oracles/boundaries/load.js";
import type { CaseFiles, Origin } from "../../results/cases/format.js";
import type { PoolOptions } from "./pool.js";

type Provenance = Pick<Origin, "engine" | "boundaries" | "limits" | "consumer"> & {
  readonly counterpartyAdapter?: string | undefined;
};

/** What a case must know of the set-up that made it. It is all data: no command and no path. */
export function provenanceOf(
  { launch, counterparty, consumer, limits, boundaries }: PoolOptions,
  { name, version }: Identity,
): Provenance {
  const builtIn = new Set(loadBoundaries().map((boundary) => boundary.name));
  return {
    engine: { name, version, adapter: launch ? launch.shipped : "reference" },
    boundaries: boundaries.filter((boundary) => !builtIn.has(boundary.name)),
    limits,
    ...(typeof consumer !== "string" && "command" in consumer && { consumer: { adapter: consumer.shipped } }),
    ...(counterparty?.shipped && { counterpartyAdapter: counterparty.shipped }),
  };
}

export function namedAs({ name, version }: Identity, launch: Launch | undefined): Origin["engine"] {
  return { name, version, ...(launch?.shipped && { adapter: launch.shipped }) };
}

export function withProvenance(files: CaseFiles, { counterpartyAdapter, ...provenance }: Provenance): CaseFiles {
  const { counterparty } = files.description;
  const withAdapter = counterparty && {
    counterparty: { ...counterparty, adapter: counterpartyAdapter ?? counterparty.adapter },
  };
  return { ...files, description: { ...files.description, ...provenance, ...withAdapter } };
}
