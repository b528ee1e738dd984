// Writes schemas/ and the generated parts of docs/reference/. Run: npm run generate
import { spawnSync } from "node:child_process";
import { writeAtomically } from "../src/base/system/files.js";
import { shipped } from "../src/base/system/locations.js";
import { jsonSchemas } from "./json-schemas.js";
import { referencePages } from "./reference.js";

for (const [name, schema] of Object.entries(jsonSchemas()))
  writeAtomically(shipped("schemas", name), `${JSON.stringify(schema, null, 2)}\n`);
for (const [path, text] of await referencePages()) writeAtomically(path, text);

const biome = shipped("node_modules", "@biomejs", "biome", "bin", "biome");
const { status } = spawnSync(process.execPath, [biome, "format", "--write", "schemas", "docs/reference"], {
  cwd: shipped(),
  stdio: "inherit",
});
process.exitCode = status ?? 2;
