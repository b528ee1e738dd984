import { execFile } from "node:child_process";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { withFixedDates } from "../archive.js";
import { type Draft, flatOdt } from "./flat-odt.js";

export async function convert(draft: Draft): Promise<Uint8Array> {
  const folder = await mkdtemp(join(tmpdir(), "starter-corpus-"));
  try {
    const source = join(folder, "draft.fodt");
    await writeFile(source, flatOdt(draft));
    // A private profile keeps the user's name out of the document, and their open LibreOffice out of the job.
    const profile = `-env:UserInstallation=${pathToFileURL(join(folder, "profile"))}`;
    const conversion = ["--convert-to", "docx:MS Word 2007 XML", "--outdir", folder, source];
    await promisify(execFile)("soffice", [profile, "--headless", "--norestore", ...conversion], { timeout: 120_000 });
    return await withFixedDates(await readFile(join(folder, "draft.docx")));
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
