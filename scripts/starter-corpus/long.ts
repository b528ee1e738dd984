import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { assemble } from "./hand-built/assemble.js";
import { longAgreements } from "./hand-built/long-agreements.js";

const folder = process.argv[2] ?? join("corpus", "long");

await mkdir(folder, { recursive: true });
for (const [name, draft] of Object.entries(longAgreements)) {
  const path = join(folder, `${name}.docx`);
  await writeFile(path, await assemble(draft));
  console.log(path);
}
