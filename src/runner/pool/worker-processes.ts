import { AdapterProcess } from "../../engines/adapters/adapter-process.js";
import type { Launch, Limits } from "../../engines/adapters/launch.js";
import type { Identity } from "../../engines/engine.js";
import { referenceEngine } from "../../engines/reference/reference.js";
import { OwnedOffice } from "../../oracles/consumer/offices.js";
import type { Header } from "../../results/log/log-format.js";
import { AdapterOffice, type ConsumerChoice } from "./consumers.js";

export interface ProcessOptions {
  /** Without a launch, the engine is the built-in one. */
  readonly launch: Launch | undefined;
  /** Without one, the counterparty is the modelled one. */
  readonly counterparty?: Launch | undefined;
  readonly limits: Limits;
  readonly consumer: ConsumerChoice;
}

/** The child processes that serve one worker. */
export class WorkerProcesses {
  readonly adapter: AdapterProcess | undefined;
  readonly counterparty: AdapterProcess | undefined;
  readonly office: OwnedOffice | AdapterOffice | string;
  private readonly officeVersion: string | undefined;
  private greeting: Promise<Identity> | undefined;
  private theirGreeting: Promise<Identity> | undefined;

  constructor({ launch, counterparty, limits, consumer }: ProcessOptions) {
    this.adapter = launch && new AdapterProcess(launch, limits);
    this.counterparty = counterparty && new AdapterProcess(counterparty, limits);
    if (typeof consumer === "string") this.office = consumer;
    else if ("command" in consumer) this.office = new AdapterOffice(consumer, limits);
    else [this.office, this.officeVersion] = [new OwnedOffice(consumer), consumer.version];
  }

  /** As a log's header gives it. Only an adapter has a name there. */
  async identifyConsumer(): Promise<Omit<Header["consumer"], "sampleRate">> {
    if (typeof this.office === "string") return { absent: this.office };
    return this.office instanceof AdapterOffice ? this.office.identify() : { version: this.officeVersion };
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
