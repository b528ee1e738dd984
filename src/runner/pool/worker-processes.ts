import type { Installation } from "../../base/system/find-libreoffice.js";
import { AdapterProcess } from "../../engines/adapters/adapter-process.js";
import type { Launch, Limits } from "../../engines/adapters/launch.js";
import type { Identity } from "../../engines/engine.js";
import { referenceEngine } from "../../engines/reference/reference.js";
import { OwnedOffice } from "../../oracles/consumer/offices.js";

export interface ProcessOptions {
  /** Without a launch, the engine is the built-in one. */
  readonly launch: Launch | undefined;
  /** Without one, the counterparty is the modelled one. */
  readonly counterparty?: Launch | undefined;
  readonly limits: Limits;
  readonly consumer: Installation | string;
}

/** The child processes that serve one worker. */
export class WorkerProcesses {
  readonly adapter: AdapterProcess | undefined;
  readonly counterparty: AdapterProcess | undefined;
  readonly office: OwnedOffice | string;
  private greeting: Promise<Identity> | undefined;
  private theirGreeting: Promise<Identity> | undefined;

  constructor({ launch, counterparty, limits, consumer }: ProcessOptions) {
    this.adapter = launch && new AdapterProcess(launch, limits);
    this.counterparty = counterparty && new AdapterProcess(counterparty, limits);
    this.office = typeof consumer === "string" ? consumer : new OwnedOffice(consumer);
  }

  identify(): Promise<Identity> {
    const { name, version, capabilities } = referenceEngine;
    this.greeting ??= this.adapter?.hello() ?? Promise.resolve({ name, version, capabilities });
    return this.greeting;
  }

  identifyCounterparty(): Promise<Identity> | undefined {
    this.theirGreeting ??= this.counterparty?.hello();
    return this.theirGreeting;
  }

  async close(): Promise<void> {
    await Promise.all([
      this.adapter?.close(),
      this.counterparty?.close(),
      typeof this.office !== "string" && this.office.close(),
    ]);
  }
}
