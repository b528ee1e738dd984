import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { documents as packageDocuments } from "./docx-package/documents.js";
import { saveWithPackage } from "./docx-package/save.js";
import { agreements } from "./hand-built/agreements.js";
import { assemble } from "./hand-built/assemble.js";
import { redlines } from "./hand-built/redlines.js";
import { reports } from "./hand-built/reports.js";
import { tableRedlines } from "./hand-built/table-redlines.js";
import { convert } from "./libreoffice/convert.js";
import { documents as officeDocuments } from "./libreoffice/documents.js";

const folder = process.argv[2] ?? join("corpus", "starter");

async function write<T>(sources: Record<string, T>, produce: (source: T) => Promise<Uint8Array>): Promise<void> {
  for (const [name, source] of Object.entries(sources)) {
    const path = join(folder, `${name}.docx`);
    await writeFile(path, await produce(source));
    console.log(path);
  }
}

await mkdir(folder, { recursive: true });
await write({ ...agreements, ...reports, ...redlines, ...tableRedlines }, assemble);
await write(packageDocuments, saveWithPackage);
await write(officeDocuments, convert);
