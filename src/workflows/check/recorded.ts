import { existsSync } from "node:fs";
import { join, relative, resolve, sep } from "node:path";
import { z } from "zod";
import { readDataFile } from "../../base/system/data-file.js";
import { writeAtomically } from "../../base/system/files.js";
import { InputError } from "../../base/system/input-error.js";
import { builtInNames } from "../../engines/adapters/choose.js";
import { generatorVersion, oldestGenerator } from "../../generators/programs/program.js";
import { readHeader } from "../../results/log/log.js";
import type { Header } from "../../results/log/log-format.js";
import type { Settings } from "./schema.js";

// A run's own settings, for going on with it. What is stored never names a module or a command to run.

const pathsSchema = z.object({
  formatVersion: z.literal(1),
  /** From the run's folder. */
  corpus: z.array(z.string()).optional(),
  boundaries: z.array(z.string()).optional(),
  shrink: z.boolean().optional(),
});

const pathsFile = (run: string): string => join(run, "resume.json");

/** A private run names no folder, so its flags have to be given again. */
export function recordSettings(run: string, { corpus, boundaries, shrink, private: isPrivate }: Settings): void {
  const fromRun = (paths: string[] | undefined): string[] | undefined =>
    paths?.map((path) => relative(run, path).split(sep).join("/") || ".");
  const paths = isPrivate ? {} : { corpus: fromRun(corpus), boundaries: fromRun(boundaries) };
  writeAtomically(pathsFile(run), `${JSON.stringify({ formatVersion: 1, ...paths, shrink })}\n`);
}

type Pins = Pick<
  Header,
  | "seed"
  | "generatorVersion"
  | "lifecycles"
  | "laws"
  | "edits"
  | "places"
  | "strict"
  | "consumer"
  | "counterparty"
  | "engine"
  | "maxDeclined"
>;

/** `given` over what a stored run was played with. */
export function settingsLike(pins: Pins, given: Settings): Settings {
  const { seed, lifecycles, laws, edits, places, strict, consumer, counterparty, engine } = pins;
  const builtIn = (name: string | undefined): string | undefined => builtInNames().find((each) => each === name);
  const namesEngine = (given.engine ?? given.engineCommand) !== undefined;
  const namesCounterparty = (given.counterparty ?? given.counterpartyCommand) !== undefined;
  const stored = {
    seed,
    lifecycles: lifecycles ?? undefined,
    law: laws,
    edit: edits,
    place: places,
    strict,
    generator: Math.min(Math.max(pins.generatorVersion, oldestGenerator), generatorVersion),
    maxDeclined: pins.maxDeclined,
    consumer: given.consumerCommand
      ? undefined
      : consumer.name
        ? builtIn(consumer.adapter)
        : consumer.version
          ? "libreoffice"
          : "none",
    consumerSample: consumer.sampleRate,
    counterpartySample: counterparty?.sampleRate,
    engine: namesEngine
      ? undefined
      : builtIn(engine.adapter ?? (engine.name === "reference" ? engine.name : undefined)),
    counterparty: namesCounterparty ? undefined : builtIn(counterparty?.adapter),
  } as Settings;
  if (!namesEngine && !stored.engine)
    throw new InputError(
      `The engine was "${engine.name}", and a stored file never names a program to run. Give --engine or --engine-command.`,
    );
  return { ...stored, ...Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined)) };
}

/** The settings, with what the run to be resumed has for those that are not given. */
export async function resumed(given: Settings): Promise<Settings> {
  const { resume: run, out } = given;
  if (run === undefined) return given;
  if (out !== undefined && resolve(out) !== resolve(run))
    throw new InputError(`A resumed run stays in its own folder, ${run}. Leave --out out.`);
  const header = await readHeader(run);
  const paths = existsSync(pathsFile(run))
    ? readDataFile(pathsFile(run), pathsSchema, "docs/reference/files.md")
    : undefined;
  const fromHere = (list: string[] | undefined): string[] | undefined => list?.map((path) => resolve(run, path));
  return {
    corpus: fromHere(paths?.corpus),
    boundaries: fromHere(paths?.boundaries),
    shrink: paths?.shrink,
    private: header.private,
    guided: header.guided,
    shard: header.shard?.join("/"),
    time: header.timeLimit === null ? undefined : header.timeLimit * 1000,
    known: [
      ...Object.entries(header.known).map(([id, reason]) => ({ id, reason })),
      ...(header.knownWhere ?? []),
    ] as Settings["known"],
    ...settingsLike(header, given),
  };
}
