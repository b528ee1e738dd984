import { randomInt } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { Command } from "commander";
import { writeAtomically } from "../base/system/files.js";
import { InputError } from "../base/system/input-error.js";
import { counted } from "../base/text.js";
import { syntheticDocument, syntheticName } from "../generators/synthetic/document.js";
import { settingsFrom } from "./config.js";
import { jsonOption } from "./options.js";
import { exitCodes, finish } from "./output.js";

const most = 100_000;

export const synthesizeCommand = new Command("synthesize")
  .description("write synthetic documents into a folder, to use with --corpus")
  .argument("<dir>")
  .option("--count <n>", "how many", "100")
  .option("--seed <n>", "the same seed gives the same documents (default: random)")
  .addOption(jsonOption())
  .action(async (folder: string, { count, ...flags }: Record<string, unknown>) => {
    const { seed = randomInt(2 ** 31), json } = settingsFrom(flags);
    if (!/^[1-9]\d*$/.test(String(count)) || Number(count) > most)
      throw new InputError(`--count ${count}: expected a whole number from 1 to ${most}.`);
    const files = Array.from({ length: Number(count) }, (_, index) => syntheticName(seed, index));
    const taken = files.find((file) => existsSync(join(folder, file)));
    if (taken) throw new InputError(`${join(folder, taken)} exists already. Name another folder or seed.`);
    for (const [index, file] of files.entries())
      writeAtomically(join(folder, file), await syntheticDocument(seed, index));
    finish(
      json,
      { seed, folder, files },
      [`${counted(files.length, "document")} of seed ${seed} in ${folder}`],
      exitCodes.yes,
    );
  });
