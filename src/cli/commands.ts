import type { Command } from "commander";

/** Loading them all takes longer than most take to run, so only the one that is named is loaded. */
export const commands = new Map<string, () => Promise<Command>>([
  ["check", async () => (await import("./check.js")).checkCommand],
  ["replay", async () => (await import("./replay.js")).replayCommand],
  ["shrink", async () => (await import("./shrink.js")).shrinkCommand],
  ["report", async () => (await import("./report.js")).reportCommand],
  ["compare", async () => (await import("./compare.js")).compareCommand],
  ["gate", async () => (await import("./gate.js")).gateCommand],
  ["diff", async () => (await import("./diff.js")).diffCommand],
  ["validate", async () => (await import("./validate.js")).validateCommand],
  ["audit", async () => (await import("./audit.js")).auditCommand],
  ["bench", async () => (await import("./bench.js")).benchCommand],
  ["mcp", async () => (await import("./mcp.js")).mcpCommand],
  ["resolve", async () => (await import("./resolve.js")).resolveCommand],
  ["corpus", async () => (await import("./corpus.js")).corpusCommand],
  ["boundaries", async () => (await import("./boundaries.js")).boundariesCommand],
  ["adapter", async () => (await import("./adapter.js")).adapterCommand],
  ["serve", async () => (await import("./serve.js")).serveCommand],
  ["worker", async () => (await import("./worker.js")).workerCommand],
  ["doctor", async () => (await import("./doctor.js")).doctorCommand],
]);
