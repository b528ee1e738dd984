import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { readDataFile } from "../../base/system/data-file.js";
import { cached, shipped } from "../../base/system/locations.js";

const manifestSchema = z.strictObject({
  formatVersion: z.literal(1),
  /** `system` and `windows` are programs that the machine has, and so have no version to pin. */
  registry: z.enum(["npm", "pypi", "crates", "maven", "system", "windows"]),
  package: z.string(),
  version: z.string().optional(),
  /** Further packages of the same registry that the adapter needs, with their versions. */
  also: z.record(z.string(), z.string()).default({}),
  /** The oldest Python that the engine runs on. */
  python: z.string().default("3.10"),
  license: z.string(),
  homepage: z.string(),
  entry: z.string(),
  /** For a Rust library: the source of the program that calls it, which is compiled when it is installed. */
  program: z.string().optional(),
  /** For switching telemetry and update checks off. */
  env: z.record(z.string(), z.string()).default({}),
  /** The steps of `laws adapter test` that the engine itself gets wrong, each with what it does. */
  known: z.array(z.strictObject({ id: z.string(), reason: z.string().min(1) })).default([]),
});

export interface ShippedAdapter extends z.output<typeof manifestSchema> {
  readonly name: string;
  readonly folder: string;
  /** Where its engine is installed. */
  readonly home: string;
}

export function shippedNames(): string[] {
  return readdirSync(shipped("adapters"))
    .filter((name) => existsSync(shipped("adapters", name, "adapter.json")))
    .sort();
}

export function shippedAdapter(name: string): ShippedAdapter | undefined {
  if (!shippedNames().includes(name)) return undefined;
  const folder = shipped("adapters", name);
  const manifest = readDataFile(join(folder, "adapter.json"), manifestSchema, "docs/guides/adapters.md");
  return { ...manifest, name, folder, home: cached("adapters", `${name}-${manifest.version ?? "system"}`) };
}
