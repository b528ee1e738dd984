import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Declined } from "../templates/typescript/helpers.ts";

const program = join(process.env.LAWS_ADAPTER_HOME ?? "", "bin", "bridge");

/** One call of the program in bridge.rs. */
export function call(request: object, ...documents: Uint8Array[]): Buffer {
  const folder = mkdtempSync(join(tmpdir(), "laws-stemma-"));
  try {
    const paths = documents.map((_, index) => join(folder, `${index}.docx`));
    for (const [index, path] of paths.entries()) writeFileSync(path, documents[index] as Uint8Array);
    const input = JSON.stringify(request);
    const { status, signal, stdout, stderr, error } = spawnSync(program, paths, { input, maxBuffer: 1 << 29 });
    if (error) throw error;
    if (status === 0) return stdout;
    const reason = stderr.toString().trim();
    throw status === 1
      ? new Declined("refused", reason)
      : new Error(`stemma ended with ${status ?? signal}: ${reason}`);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

export function report<Report>(verb: "read" | "revisions", input: Uint8Array): Report {
  return JSON.parse(call({ verb }, input).toString());
}
