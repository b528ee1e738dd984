import { existsSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, isAbsolute, join, resolve } from "node:path";
import { InputError } from "../../base/system/input-error.js";
import { shipped } from "../../base/system/locations.js";
import { splitCommand } from "./command-line.js";
import { isInstalled, requireLibreOffice } from "./install.js";
import type { Launch } from "./launch.js";
import { type ShippedAdapter, shippedAdapter, shippedNames } from "./manifest.js";
import { pythonOf, requirePython } from "./python.js";
import { windowsCommand } from "./windows.js";

const moduleEnding = /\.[cm]?[jt]s$/;
const python = process.platform === "win32" ? "python" : "python3";
const moduleHost = [process.execPath, shipped("dist", "engines", "adapters", "module-host.js")] as const;

export const controlNames: readonly string[] = ["control-idle", "control-pretender", "control-untracked"];

const hostedNames = [...controlNames, "careless"];

/** The engines that a stored file may name, since starting one runs nothing of that file's. */
export function builtInNames(): string[] {
  return ["reference", ...shippedNames(), ...hostedNames];
}

/** How to start the engine that the user named. The built-in reference engine needs no start. */
export function chooseEngine({
  engine,
  engineCommand,
}: {
  engine?: string;
  engineCommand?: string;
}): Launch | undefined {
  if (engine !== undefined && engineCommand !== undefined)
    throw new InputError("Both --engine and --engine-command are set, by flag or in laws.config.json. Give only one.");
  if (engineCommand !== undefined) return launchOfCommand(engineCommand);
  if (engine === undefined || engine === "reference") return undefined;
  if (hostedNames.includes(engine))
    return {
      label: engine,
      shipped: engine,
      command: [process.execPath, shipped("dist", "engines", "adapters", "control-host.js"), engine],
      env: {},
    };
  const adapter = shippedAdapter(engine);
  if (adapter) return launchOfShipped(adapter);
  // A folder that `laws adapter new` wrote stands for the adapter in it.
  const file = ["adapter.ts", "adapter.py"].map((entry) => join(engine, entry)).find(existsSync) ?? engine;
  if (file.endsWith(".py") && existsSync(file))
    return { label: engine, command: [python, "-B", resolve(file)], env: {} };
  return { label: engine, command: [...moduleHost, findModule(file)], env: {} };
}

/** The folders of boundaries that come with a shipped adapter. */
export function adapterBoundaries(launch: Launch | undefined): string[] {
  return launch?.shipped ? [shipped("adapters", launch.shipped, "boundaries")].filter(existsSync) : [];
}

export function launchOfCommand(text: string): Launch {
  const [program, ...rest] = splitCommand(text);
  if (!program) throw new InputError('--engine-command is empty. Give a command, such as "python3 adapter.py".');
  const start =
    program === "laws" ? ([process.execPath, shipped("dist", "cli", "main.js")] as const) : ([program] as const);
  return { label: text, command: [...start, ...rest], env: {} };
}

function findModule(name: string): string {
  const isFile = existsSync(name) && statSync(name).isFile();
  if (isFile && moduleEnding.test(name)) return resolve(name);
  if (isFile)
    throw new InputError(
      `--engine ${name}: it is not a JavaScript or TypeScript module. Run it with --engine-command "PROGRAM ${name}".`,
    );
  try {
    const found = createRequire(resolve("index.js")).resolve(name);
    if (isAbsolute(found)) return found;
  } catch (error) {
    // A package that can only be imported is left to the host to find.
    if ((error as NodeJS.ErrnoException).code === "ERR_PACKAGE_PATH_NOT_EXPORTED") return name;
  }
  throw new InputError(
    `--engine ${name}: there is no such ${moduleEnding.test(name) ? "file" : "engine"}. Give the path of a JavaScript or TypeScript module, or one of ${builtInNames().join(", ")}.`,
  );
}

function launchOfShipped(adapter: ShippedAdapter): Launch {
  const { name, home, registry } = adapter;
  if (registry === "windows")
    return { label: name, shipped: name, command: windowsCommand(name, join(adapter.folder, adapter.entry)), env: {} };
  const office = registry === "system" ? requireLibreOffice() : undefined;
  if (!office && !isInstalled(adapter))
    throw new InputError(`The engine of the adapter ${name} is not installed. Run: laws adapter install ${name}`);
  const entry = join(adapter.folder, adapter.entry);
  const about = { label: name, shipped: name };
  const env = {
    ...adapter.env,
    LAWS_ADAPTER_HOME: home,
    LAWS_ADAPTER_VERSION: office?.version ?? adapter.version ?? "",
    ...(office && { LAWS_SOFFICE: office.soffice }),
  };
  if (moduleEnding.test(entry))
    return { ...about, command: [...moduleHost, entry, home], env: { ...env, NODE_PATH: join(home, "node_modules") } };
  // Left to itself, Java would take a quarter of the memory of the machine, and pass the limit of a call.
  if (registry === "maven")
    return { ...about, command: ["java", "-XX:+UseSerialGC", "-Xmx768m", "-cp", join(home, "lib", "*"), entry], env };
  const interpreter =
    office?.python ?? (registry === "pypi" ? pythonOf(join(home, "venv")) : requirePython(adapter.python));
  const PYTHONPATH = [shipped("adapters"), shipped("libreoffice")].join(delimiter);
  return { ...about, command: [interpreter, "-B", entry], env: { ...env, PYTHONPATH } };
}
