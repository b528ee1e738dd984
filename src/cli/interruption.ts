import { exitCodes } from "./output.js";

/** Runs `work` with a signal that Ctrl-C raises. A third Ctrl-C exits at once: npm passes the first one on again. */
export async function interruptible<Value>(work: (signal: AbortSignal) => Promise<Value>): Promise<Value> {
  const controller = new AbortController();
  const signals = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
  let received = 0;
  const stop = (): void => (++received < 3 ? controller.abort() : process.exit(exitCodes.noVerdict));
  for (const name of signals) process.on(name, stop);
  try {
    return await work(controller.signal);
  } finally {
    for (const name of signals) process.off(name, stop);
  }
}
