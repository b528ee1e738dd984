import { Command, Option } from "commander";
import { InputError } from "../base/system/input-error.js";
import { table } from "../base/text.js";
import { install, isInstalled } from "../engines/adapters/install.js";
import { type ShippedAdapter, shippedAdapter, shippedNames } from "../engines/adapters/manifest.js";
import { type Language, languages, writeTemplate } from "../workflows/adapter-test/template.js";
import { adapterTestCommand } from "./adapter-test.js";
import { settingsFrom } from "./config.js";
import { jsonOption } from "./options.js";
import { exitCodes, finish, remark } from "./output.js";

function named(name: string): ShippedAdapter {
  const adapter = shippedAdapter(name);
  if (!adapter)
    throw new InputError(`No shipped adapter is called "${name}". Give one of ${shippedNames().join(", ")}.`);
  return adapter;
}

function engineOf(adapter: ShippedAdapter): string {
  return [adapter.package, adapter.version].filter(Boolean).join(" ");
}

const listCommand = new Command("list")
  .description("print the shipped adapters, and whether their engines are installed")
  .addOption(jsonOption())
  .action((flags: Record<string, unknown>) => {
    const { json } = settingsFrom(flags);
    const all = shippedNames()
      .map((name) => named(name))
      .map((adapter) => ({ ...adapter, installed: isInstalled(adapter) }));
    const adapters = all.map(({ name, registry, package: engine, version = null, license, homepage, installed }) => ({
      name,
      registry,
      package: engine,
      version,
      license,
      homepage,
      installed,
    }));
    const rows = all.map((each) => [
      each.name,
      engineOf(each),
      each.registry,
      each.license,
      each.installed ? "yes" : "no",
    ]);
    finish(json, { adapters }, table([["adapter", "engine", "from", "licence", "installed"], ...rows]), exitCodes.yes);
  });

const installCommand = new Command("install")
  .description("fetch the engines of shipped adapters into the cache")
  .argument("<name...>")
  .addOption(jsonOption())
  .action((names: string[], flags: Record<string, unknown>) => {
    const { json } = settingsFrom(flags);
    const adapters = names
      .map((name) => named(name))
      .map((adapter) => {
        const fetched = !isInstalled(adapter);
        if (fetched && adapter.registry !== "system") {
          const wait = adapter.registry === "crates" ? " It is compiled, which takes minutes." : "";
          remark(`Fetching ${engineOf(adapter)} from ${adapter.registry} into ${adapter.home}.${wait}`);
        }
        if (fetched) install(adapter);
        return { name: adapter.name, version: adapter.version ?? null, home: adapter.home, fetched };
      });
    const lines = adapters.map(
      ({ name, fetched }) => `${name} is installed${fetched ? "" : " already"}. Try: laws check --engine ${name}`,
    );
    finish(json, { adapters }, lines, exitCodes.yes);
  });

const newCommand = new Command("new")
  .description("write a working adapter into a new folder, to be edited into your own")
  .argument("<name>")
  .addOption(new Option("--language <language>", "what to write it in").choices(languages).default("typescript"))
  .addOption(jsonOption())
  .action((name: string, { language, ...flags }: { language: Language }) => {
    const { json } = settingsFrom(flags);
    const files = writeTemplate(name, language);
    const file = `${name}/adapter.${language === "python" ? "py" : "ts"}`;
    const command = `${process.platform === "win32" ? "python" : "python3"} ${file}`;
    const engine = language === "python" ? { engineCommand: command } : { engine: file };
    const flag = language === "python" ? `--engine-command "${command}"` : `--engine ${file}`;
    const next = [`laws adapter test ${flag}`, `laws check ${flag}`];
    const lines = [`Wrote ${files.join(" and ")}. It runs as it stands:`, ...next.map((line) => `  ${line}`)];
    lines.push(`Then put your engine in at the numbered comments of ${file}. The guide is docs/guides/adapters.md.`);
    finish(json, { file, files, ...engine, next }, lines, exitCodes.yes);
  });

export const adapterCommand = new Command("adapter")
  .description("work on adapters")
  .addCommand(listCommand)
  .addCommand(installCommand)
  .addCommand(newCommand)
  .addCommand(adapterTestCommand);
