// Who loads each round's result: LibreOffice, or any adapter that saves.
import type { Installation } from "../../base/system/find-libreoffice.js";
import { InputError } from "../../base/system/input-error.js";
import { AdapterProcess } from "../../engines/adapters/adapter-process.js";
import { chooseEngine, launchOfCommand } from "../../engines/adapters/choose.js";
import type { Launch, Limits } from "../../engines/adapters/launch.js";
import type { Office } from "../../oracles/consumer/consumer.js";
import { chooseConsumer } from "../../oracles/consumer/offices.js";
import type { Load } from "../../oracles/libreoffice/warm-office.js";

/** A text says why there is none. */
export type ConsumerChoice = Installation | Launch | string;

export function chooseAnyConsumer({
  consumer,
  consumerCommand,
}: {
  consumer?: string | undefined;
  consumerCommand?: string | undefined;
}): ConsumerChoice {
  const mode = consumer ?? "auto";
  if (consumerCommand === undefined && (mode === "auto" || mode === "libreoffice" || mode === "none"))
    return chooseConsumer(mode);
  try {
    return (
      chooseEngine({ engine: consumer, engineCommand: consumerCommand }) ?? {
        ...launchOfCommand("laws serve"),
        shipped: "reference",
      }
    );
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(error.message.replaceAll("--engine", "--consumer").replace("one of ", "one of auto, none, "));
  }
}

/** An adapter loads a file if it saves it. */
export class AdapterOffice implements Office {
  private process: AdapterProcess;
  private isClosed = false;

  constructor(
    private readonly launch: Launch,
    private readonly limits: Limits,
  ) {
    this.process = new AdapterProcess(launch, limits);
  }

  async identify(): Promise<{ name: string; version: string; adapter?: string }> {
    const { name, version, capabilities } = await this.process.hello();
    if (!capabilities.verbs.includes("save"))
      throw new InputError(
        `${name} cannot be the consumer, since it does not declare the verb save. Name another with --consumer.`,
      );
    return { name, version, ...(this.launch.shipped && { adapter: this.launch.shipped }) };
  }

  async warm(bytes: Uint8Array): Promise<Load> {
    const reply = await this.process.ask(bytes, { verb: "save" });
    if (reply.status === "ok") return { loaded: true, text: undefined };
    return { loaded: false, reason: reply.reason, ...(reply.status === "unsupported" && { isUndecided: true }) };
  }

  async cold(bytes: Uint8Array): Promise<Load> {
    await this.process.close();
    if (!this.isClosed) this.process = new AdapterProcess(this.launch, this.limits);
    return this.warm(bytes);
  }

  close(): Promise<void> {
    this.isClosed = true;
    return this.process.close();
  }
}
