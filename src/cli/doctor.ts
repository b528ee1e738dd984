import { Command } from "commander";
import { findLibreOffice, installAdvice } from "../base/system/find-libreoffice.js";
import { ownVersion } from "../base/system/locations.js";
import { table } from "../base/text.js";
import { isInstalled } from "../engines/adapters/install.js";
import { shippedAdapter, shippedNames } from "../engines/adapters/manifest.js";
import { fetchedWild } from "../generators/corpus/wild-cache.js";
import { queueAdvice, queuePackages } from "../workflows/check/queue/connection.js";
import { settingsFrom } from "./config.js";
import { jsonOption } from "./options.js";
import { exitCodes, finish } from "./output.js";

interface Item {
  readonly name: string;
  readonly installed: boolean;
  readonly detail: string;
  /** The command that installs it, if it is missing. */
  readonly mend: string | null;
}

function item(name: string, installed: boolean, detail: string, mend: string): Item {
  return { name, installed, detail, mend: installed ? null : mend };
}

async function items(): Promise<Item[]> {
  const office = findLibreOffice();
  const { files, total } = fetchedWild();
  const engines = shippedNames()
    .flatMap((name) => shippedAdapter(name) ?? [])
    .filter(({ registry }) => registry !== "system");
  return [
    item("LibreOffice", office !== undefined, office?.version ?? "for the consumer law", installAdvice()),
    item("public corpus", files.length === total, `${files.length} of ${total} documents`, "laws corpus fetch"),
    item("queue", (await queuePackages()) !== undefined, "bullmq and ioredis", queueAdvice),
    ...engines.map((each) =>
      item(
        `adapter ${each.name}`,
        isInstalled(each),
        [each.package, each.version].filter(Boolean).join(" "),
        `laws adapter install ${each.name}`,
      ),
    ),
  ];
}

export const doctorCommand = new Command("doctor")
  .description("print what is installed, what is missing, and the command that mends it")
  .addOption(jsonOption())
  .action(async (flags: Record<string, unknown>) => {
    const { json } = settingsFrom(flags);
    const all = await items();
    const rows = all.map(({ name, installed, detail, mend }) => [
      installed ? "ok" : "missing",
      name,
      detail,
      mend ?? "",
    ]);
    const lines = [
      `docx-laws ${ownVersion()} on Node ${process.versions.node}. laws check runs without any of these:`,
      ...table(rows),
    ];
    finish(json, { version: ownVersion(), node: process.versions.node, items: all }, lines, exitCodes.yes);
  });
