import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { capabilitiesSchema } from "../../../base/protocol/capabilities.js";
import { ownVersion } from "../../../base/system/locations.js";
import type { Identity } from "../../../engines/engine.js";
import { generatorVersion } from "../../../generators/programs/program.js";
import { boundarySchema } from "../../../oracles/boundaries/schema.js";
import { titleOfConsumer } from "../../../results/log/comparability.js";
import type { Header } from "../../../results/log/log-format.js";
import type { RunOptions } from "../options.js";

const named = z.object({ name: z.string(), version: z.string() });
const toolSchema = z.object({ toolVersion: z.string(), generatorVersion: z.number() });

/** How a run is to be played. It is all data: nothing in it is a command, a module or a path. */
const requirementsSchema = toolSchema.extend({
  formatVersion: z.literal(1),
  engine: named,
  capabilities: capabilitiesSchema,
  counterparty: named.optional(),
  /** Its name and version, if the run has one. */
  consumer: z.string().optional(),
  boundaries: z.array(boundarySchema),
  limits: z.object({ timeoutMs: z.number().positive(), memoryMb: z.number().min(32) }),
  rules: z.object({
    laws: z.array(z.string()),
    strict: z.boolean(),
    generator: z.number().optional(),
    consumerSample: z.number(),
    counterpartySample: z.number().default(1),
    timeoutMs: z.number(),
  }),
});
export type RunRequirements = z.infer<typeof requirementsSchema>;

/** What a worker has. */
export interface WorkerSetup {
  readonly engine: Identity;
  readonly counterparty: Identity | undefined;
  readonly consumer: string | undefined;
  /** The most that it lets a run ask for, where it was given any. */
  readonly limits: { readonly timeoutMs: number | undefined; readonly memoryMb: number | undefined };
}

export function requirementsOf(header: Header, { boundaries, limits, rules }: RunOptions): string {
  // A worker must have the same code as the run. The version that is played is among the rules.
  const { toolVersion, engine, capabilities, counterparty, consumer } = header;
  const who = {
    toolVersion,
    generatorVersion,
    engine,
    capabilities,
    counterparty,
    consumer: titleOfConsumer(consumer),
  };
  return JSON.stringify(requirementsSchema.parse({ formatVersion: 1, ...who, boundaries, limits, rules }));
}

/** The terms, if a worker with this offer would play them as the run itself would. Otherwise why not. */
export function considered(text: string, setup: WorkerSetup): RunRequirements | string {
  const [tool, requirements] = [parsed(toolSchema, text), parsed(requirementsSchema, text)];
  const release = (of: z.infer<typeof toolSchema>): string =>
    `docx-laws ${of.toolVersion} with generator ${of.generatorVersion}`;
  const own = release({ toolVersion: ownVersion(), generatorVersion });
  if (tool && release(tool) !== own) return unlike(release(tool), own);
  if (!requirements) return "the worker cannot read the run's requirements";

  const title = (of: z.infer<typeof named> | undefined): string => (of ? `${of.name} version ${of.version}` : "none");
  const { engine, capabilities, counterparty, consumer, limits } = requirements;
  if (title(engine) !== title(setup.engine)) return unlike(title(engine), title(setup.engine));
  if (!isDeepStrictEqual(capabilities, JSON.parse(JSON.stringify(setup.engine.capabilities))))
    return `the worker's ${title(engine)} declares other capabilities`;
  if (counterparty && title(counterparty) !== title(setup.counterparty))
    return unlike(`the counterparty ${title(counterparty)}`, title(setup.counterparty));
  if (consumer && consumer !== setup.consumer) return unlike(consumer, setup.consumer ?? "none");
  if (limits.timeoutMs > (setup.limits.timeoutMs ?? Infinity)) return "the run's --call-time is above the worker's";
  if (limits.memoryMb > (setup.limits.memoryMb ?? Infinity)) return "the run's --call-memory is above the worker's";
  return requirements;
}

function unlike(needed: string, offered: string): string {
  return `the run needs ${needed}, and the worker has ${offered}`;
}

function parsed<Value>(schema: z.ZodType<Value>, text: string): Value | undefined {
  try {
    return schema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}
