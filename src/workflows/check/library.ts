import { fileURLToPath } from "node:url";
import { InputError } from "../../base/system/input-error.js";
import { runReport } from "../../reports/terminal.js";
import { writeReports } from "../../reports/write.js";
import type { Summary } from "../../results/summary/format.js";
import { privateError } from "./private-errors.js";
import { recordSettings, resumed } from "./recorded.js";
import { run } from "./run.js";
import { runOptionsOf } from "./run-options.js";
import type { Settings } from "./schema.js";
import { type Config, configSchema } from "./schema.js";

/** The settings of `laws.config.json`. That file itself is not read. */
export type CheckOptions = Omit<Config, "engine" | "json" | "formatVersion"> & { engine?: string | URL };

export interface CheckResult extends Summary {
  /** The folder that holds the log and the cases. */
  readonly out: string;
  /** What `laws check` would print, for the message of a failed assertion. */
  readonly report: string;
}

export function settingsGiven(caller: string, { engine, ...rest }: CheckOptions): Settings {
  const parsed = configSchema.safeParse({ ...rest, engine: engine instanceof URL ? fileURLToPath(engine) : engine });
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map(({ path, message }) => `${path.join(".") || "options"}: ${message}`);
  throw new InputError(`${caller}() cannot run. ${problems.join("; ")}. See docs/reference/config.md.`);
}

/** `laws check` as a function. It prints nothing, and throws only where the command would give no summary. */
export async function check(given: CheckOptions = {}): Promise<CheckResult> {
  const settings = await resumed(settingsGiven("check", given));
  const options = runOptionsOf(settings);
  await run({ ...options, onEvent: ({ type }) => type === "started" && recordSettings(options.out, settings) }).catch(
    (error) => {
      throw settings.private ? privateError(error) : error;
    },
  );
  const summary = await writeReports(options.out);
  return {
    ...summary,
    out: options.out,
    report: runReport(summary, options.out, { verbose: settings.verbose }).join("\n"),
  };
}
