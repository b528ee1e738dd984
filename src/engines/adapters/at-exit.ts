const signals = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const duties = new Set<() => void>();

/** Runs `duty` when this process exits or a signal ends it, unless the function that it returns was called before. */
export function atExit(duty: () => void): () => void {
  if (duties.size === 0) listen("prependListener");
  duties.add(duty);
  return () => {
    if (duties.delete(duty) && duties.size === 0) listen("off");
  };
}

function listen(method: "prependListener" | "off"): void {
  const emitter: NodeJS.EventEmitter = process;
  emitter[method]("exit", runDuties);
  for (const name of signals) emitter[method](name, onSignal);
}

function runDuties(): void {
  for (const duty of duties) duty();
  duties.clear();
  listen("off");
}

function onSignal(name: NodeJS.Signals): void {
  // Whoever else listens has chosen to go on, and ends things in order.
  if (process.listenerCount(name) > 1) return;
  runDuties();
  process.kill(process.pid, name);
}
