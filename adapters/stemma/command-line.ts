import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Answer } from "docx-laws";

/** A reply other than ok, thrown from wherever the reason is found. */
export class Declined extends Error {
  constructor(
    readonly status: "refused" | "unsupported",
    reason: string,
  ) {
    super(reason);
  }
}

interface Receipt {
  items: { code?: string; message?: string }[];
}

export interface Stemma {
  /** What a command that only reads prints about the input. */
  report<Report>(command: string, ...flags: string[]): Report;
  /** The name under which commands find a second document. */
  file(bytes: Uint8Array): string;
  /** What a command writes, given a plan file or none. */
  output(command: string, flags: string[], plan?: object): Uint8Array;
}

const program = join(process.env.LAWS_ADAPTER_HOME ?? "", "bin", "stemma");

/** Exit 1 is a refusal with a one-line reason, and 3 a refused worklist item. A panic is 101. */
function run(folder: string, args: string[]): string {
  const { status, signal, stdout, stderr, error } = spawnSync(program, args, {
    cwd: folder,
    encoding: "utf8",
    maxBuffer: 1 << 29,
  });
  if (error) throw error;
  if (status === 0) return stdout;
  const item = status === 3 ? (JSON.parse(stdout) as Receipt).items.find(({ code }) => code) : undefined;
  const reason = item ? `${item.code}: ${item.message}` : stderr.trim();
  const deliberate = (status === 1 || status === 3) && !/\binternal(_error|error|:)/i.test(reason);
  throw deliberate ? new Declined("refused", reason) : new Error(`stemma ended with ${status ?? signal}: ${reason}`);
}

/** Stemma overwrites nothing, so each call has a folder of its own. */
export function withStemma(input: Uint8Array, work: (stemma: Stemma) => Uint8Array): Answer {
  const folder = mkdtempSync(join(tmpdir(), "laws-stemma-"));
  try {
    writeFileSync(join(folder, "input.docx"), input);
    return work({
      report: (command, ...flags) => JSON.parse(run(folder, [command, "input.docx", ...flags])),
      file(bytes) {
        writeFileSync(join(folder, "revised.docx"), bytes);
        return "revised.docx";
      },
      output(command, flags, plan) {
        if (plan) writeFileSync(join(folder, "plan.json"), JSON.stringify(plan));
        run(folder, [command, "input.docx", "-o", "output.docx", ...flags, ...(plan ? ["--plan", "plan.json"] : [])]);
        return readFileSync(join(folder, "output.docx"));
      },
    });
  } catch (error) {
    if (error instanceof Declined) return { status: error.status, reason: error.message };
    throw error;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
