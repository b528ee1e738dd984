import { homedir } from "node:os";
import type { CaseFiles } from "../../results/cases/format.js";
import { tellsNothing } from "../../results/privacy/record.js";
import type { Pool } from "./pool.js";
import type { Shrinking } from "./shrink-findings.js";
import { WorkerProcesses } from "./worker-processes.js";

/** A stack trace names the folder that the engine was run from, which may be the documents' own. */
function withoutFolders(text: string): string {
  const folders = [
    [process.cwd(), "."],
    [homedir(), "~"],
  ] as const;
  return folders
    .filter(([folder]) => folder.length > 1)
    .reduce(
      (left, [folder, short]) =>
        left.replaceAll(`${folder}/`, `${short}/`).replaceAll(`${encodeURI(folder)}/`, `${short}/`),
      text,
    );
}

/** Has a worker scrub a case. Undefined if the failure does not survive that, or in private needs any wording. */
export async function scrubOn(
  pool: Pool,
  processes: WorkerProcesses,
  options: Shrinking & { readonly private?: boolean | undefined },
  found: CaseFiles,
): Promise<CaseFiles | undefined> {
  const { timeoutMs } = options.limits;
  const task = { found, timeLimitMs: options.shrinkTimeMs, timeoutMs, mayKeepWording: !options.private };
  const scrubbed = await pool.work("scrub", task, processes);
  const record = scrubbed?.description.scrubbed;
  if (!record || (options.private && !tellsNothing(record))) return undefined;

  // A process that has seen the original can repeat it: from a cache, or in standard error that comes late.
  const fresh = new WorkerProcesses(options);
  const close = (): Promise<void> => fresh.close();
  options.signal?.addEventListener("abort", close);
  try {
    const { description, source } = scrubbed;
    const replay = await pool.work("replay", { description, source, timeoutMs }, fresh);
    if (replay.outcome !== "reproduced") return undefined;
    const { shrunk, flaky, siblings, needsStrictDocument } = description;
    const seen = replay.files.description.violation;
    const violation = {
      ...seen,
      actual: withoutFolders(seen.actual),
      stderr: seen.stderr && withoutFolders(seen.stderr),
    };
    return {
      ...replay.files,
      description: { ...replay.files.description, violation, shrunk, flaky, siblings, needsStrictDocument },
    };
  } finally {
    options.signal?.removeEventListener("abort", close);
    await close();
  }
}
