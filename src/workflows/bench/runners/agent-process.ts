import { spawn } from "node:child_process";
import { once } from "node:events";
import { causeOf } from "../../../base/system/files.js";
import { InputError } from "../../../base/system/input-error.js";
import type { Scratch } from "../../../engines/adapters/scratch.js";
import { runnable } from "./arms.js";

export interface Ending {
  readonly code: number | null;
  readonly isOutOfTime: boolean;
  readonly seconds: number;
  /** Its standard output and error, as they came. */
  readonly transcript: string;
}

const longestTranscript = 16 * 2 ** 20;

/** Runs an agent to its end or to its time limit, and leaves none of its processes behind. */
export async function runAgent(
  command: readonly string[],
  scratch: Scratch,
  stdin: Uint8Array,
  env: Record<string, string>,
  timeMs: number,
  signal: AbortSignal,
): Promise<Ending> {
  const [program, ...rest] = runnable(command);
  const started = performance.now();
  const cwd = scratch.folder;
  const child = spawn(program, rest, {
    cwd,
    env: { ...process.env, PWD: cwd, OLDPWD: undefined, INIT_CWD: undefined, ...scratch.env, ...env },
    detached: process.platform !== "win32",
    windowsHide: true,
  });
  await once(child, "spawn").catch((error: unknown) => {
    throw new InputError(`${program} cannot be run: ${causeOf(error)}. Install it, or correct the arm's command.`);
  });
  const tree = scratch.adopt(child);
  const kill = (): void => tree.kill();
  let [transcript, isOutOfTime] = ["", false];
  for (const stream of [child.stdout, child.stderr])
    stream.setEncoding("utf8").on("data", (text: string) => {
      if (transcript.length < longestTranscript) transcript += text;
    });
  child.stdin.on("error", () => {}).end(stdin);
  const limit = setTimeout(() => {
    isOutOfTime = true;
    kill();
  }, timeMs);
  // A descendant may leave the group, and is then known only from an earlier look.
  const watch = setInterval(() => tree.survey(), 1000);

  signal.addEventListener("abort", kill);
  const closed = once(child, "close");
  const [code] = (await once(child, "exit")) as [number | null];
  const seconds = (performance.now() - started) / 1000;
  clearTimeout(limit);
  clearInterval(watch);
  signal.removeEventListener("abort", kill);

  const patience = setTimeout(() => [child.stdout, child.stderr].map((stream) => stream.destroy()), 2000);
  await closed;
  clearTimeout(patience);
  return { code, isOutOfTime, seconds, transcript };
}
