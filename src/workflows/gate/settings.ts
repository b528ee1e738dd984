import { relative, resolve, sep } from "node:path";
import { starterCorpus } from "../../generators/corpus/find.js";
import type { RunOptions } from "../check/options.js";
import { PrivateError } from "../check/private-errors.js";
import { settingsLike } from "../check/recorded.js";
import { runOptionsOf } from "../check/run-options.js";
import type { Settings } from "../check/schema.js";
import type { Baseline } from "./baseline.js";
import { baselinePath } from "./baseline.js";

/** What a first baseline pins unless it is told otherwise. */
const firstPins: Settings = { seed: 1, lifecycles: 100, consumer: "none" };

/** What is given wins over what is pinned, so that a changed config shows as runs that cannot be compared. */
export function gateSettings(given: Settings, folder: string, baseline: Baseline | undefined): Settings {
  // The config's `known` would be a way past the baseline, and the others a way to play less of it, or elsewhere.
  const { known, time, shard, queue, resume, failFast, guided, ...rest } = given;
  if (!baseline) return { ...firstPins, ...(rest.consumerCommand && { consumer: undefined }), ...rest };
  if (baseline.corpusWithheld && !given.corpus?.length)
    throw new PrivateError(
      `${baselinePath(folder)} was recorded with --private, so it does not name its documents. Give --corpus again.`,
    );
  const corpus = baseline.corpus.map((path) => resolve(folder, path));
  const settings = settingsLike(baseline.run, {
    ...rest,
    consumer: rest.consumer === "auto" ? undefined : rest.consumer,
  });
  return { ...settings, corpus: settings.corpus ?? corpus };
}

/** Whether the public documents are fetched depends on the machine, so the default corpus goes without them. */
export function gateOptions(settings: Settings): RunOptions {
  const options = runOptionsOf(settings);
  return settings.corpus?.length ? options : { ...options, corpus: starterCorpus(settings.generator) };
}

export function pinnedCorpus(
  { corpus = [], private: isPrivate }: Settings,
  folder: string,
): Pick<Baseline, "corpus" | "corpusWithheld"> {
  if (isPrivate && corpus.length > 0) return { corpus: [], corpusWithheld: true };
  return { corpus: corpus.map((path) => relative(folder, path).split(sep).join("/") || ".") };
}
