import { availableParallelism } from "node:os";
import { Command } from "commander";
import { InputError } from "../base/system/input-error.js";
import { counted } from "../base/text.js";
import { chooseEngine } from "../engines/adapters/choose.js";
import { chooseCounterparty } from "../engines/adapters/choose-counterparty.js";
import { chooseAnyConsumer } from "../runner/pool/consumers.js";
import { checkedAddress, withConnection } from "../workflows/check/queue/connection.js";
import { QueueWorker } from "../workflows/check/queue/worker.js";
import { settingsFrom } from "./config.js";
import { interruptible } from "./interruption.js";
import {
  consumerCommandOption,
  consumerOption,
  counterpartyCommandOption,
  counterpartyOption,
  jsonOption,
  withEngineOptions,
  workersOption,
} from "./options.js";
import { exitCodes, finish, remark } from "./output.js";

export const workerCommand = withEngineOptions(new Command("worker"))
  .description("take lifecycles from a queue, until it is stopped")
  .option("--queue <redis://…>", "the queue that laws check --queue fills")
  .addOption(workersOption())
  .addOption(consumerOption())
  .addOption(consumerCommandOption())
  .addOption(counterpartyOption("model"))
  .addOption(counterpartyCommandOption())
  .addOption(jsonOption())
  .action(async (flags: Record<string, unknown>) => {
    const settings = settingsFrom(flags);
    if (!settings.queue) throw new InputError("A worker needs a queue. Give --queue redis://HOST:PORT.");
    const address = checkedAddress(settings.queue);
    const options = {
      launch: chooseEngine(settings),
      counterparty: chooseCounterparty(settings),
      consumer: chooseAnyConsumer(settings),
      limits: { timeoutMs: settings.callTime, memoryMb: settings.callMemory },
      workers: settings.workers ?? availableParallelism(),
      onRemark: remark,
    };
    const tally = await interruptible((signal) =>
      withConnection(address, async (connection) => {
        const queueWorker = new QueueWorker(connection, { ...options, signal });
        await queueWorker.labour();
        return queueWorker.tally;
      }),
    );
    const line = `Played ${counted(tally.lifecycles, "lifecycle")} of ${counted(tally.runs, "run")}, and refused ${counted(tally.refused, "run")}.`;
    finish(settings.json, tally, [line], exitCodes.yes);
  });
