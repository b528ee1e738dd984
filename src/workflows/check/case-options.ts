import { InputError } from "../../base/system/input-error.js";
import { adapterBoundaries, builtInNames, chooseEngine } from "../../engines/adapters/choose.js";
import { chooseCounterparty } from "../../engines/adapters/choose-counterparty.js";
import { defaultLimits, type Launch } from "../../engines/adapters/launch.js";
import { needsCounterparty } from "../../laws/handover.js";
import { loadBoundaries } from "../../oracles/boundaries/load.js";
import type { SavedCase } from "../../results/cases/store.js";
import { chooseAnyConsumer } from "../../runner/pool/consumers.js";
import type { PoolOptions } from "../../runner/pool/pool.js";
import type { Settings } from "./schema.js";

/** Who plays a saved case. `namesEngine` says that a flag did, which then wins over the case. */
export function poolOptionsForCase(saved: SavedCase, settings: Settings, namesEngine: boolean): PoolOptions {
  const { limits = defaultLimits, boundaries: carried = [], violation } = saved.description;
  const launch = namesEngine ? chooseEngine(settings) : engineOf(saved, settings);
  const local = loadBoundaries([...adapterBoundaries(launch), ...(settings.boundaries ?? [])]);
  return {
    launch,
    counterparty: needsCounterparty(violation) ? counterpartyOf(saved, settings) : undefined,
    // A case can ask for tighter limits than the usual ones, and never for looser.
    limits: {
      timeoutMs: settings.callTime ?? Math.min(limits.timeoutMs, defaultLimits.timeoutMs),
      memoryMb: settings.callMemory ?? Math.min(limits.memoryMb, defaultLimits.memoryMb),
    },
    workers: 1,
    boundaries: [...local, ...carried.filter(({ name }) => !local.some((each) => each.name === name))],
    consumer: chooseAnyConsumer(violation.law === "consumer" ? consumerOf(saved, settings) : { consumer: "none" }),
  };
}

function consumerOf({ description: { consumer }, folder }: SavedCase, settings: Settings): Settings {
  if (!consumer || (settings.consumer ?? settings.consumerCommand)) return settings;
  const shipped = builtInNames().find((name) => name === consumer.adapter);
  if (shipped) return { consumer: shipped };
  throw new InputError(
    `${folder} is about how a consumer loads a file, and a case never names a program to run. Say which to use, with --consumer or --consumer-command.`,
  );
}

function counterpartyOf({ description: { counterparty }, folder }: SavedCase, settings: Settings): Launch {
  const shipped = builtInNames().find((name) => name === counterparty?.adapter);
  const launch = chooseCounterparty(settings) ?? chooseCounterparty({ counterparty: shipped });
  if (launch) return launch;
  throw new InputError(
    `${folder} is about how the counterparty "${counterparty?.name}" reads a file, and a case never names a program to run. ` +
      "Say which to use, with --counterparty, --counterparty-command or laws.config.json.",
  );
}

function engineOf({ description: { engine, laws }, folder }: SavedCase, settings: Settings): Launch | undefined {
  // The first release recorded neither the laws nor an adapter.
  const adapter = engine.adapter ?? (!laws && engine.name === "reference" ? "reference" : undefined);
  if (adapter && builtInNames().includes(adapter)) return chooseEngine({ engine: adapter });
  if (settings.engine ?? settings.engineCommand) return chooseEngine(settings);
  throw new InputError(
    `${folder} was made by "${engine.name}", which is not a shipped adapter, and a case never names a program to run. ` +
      "Say which engine to use, with --engine, --engine-command or laws.config.json.",
  );
}
