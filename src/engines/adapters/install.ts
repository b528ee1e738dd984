import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { sha256 } from "../../base/hash.js";
import { writeAtomically } from "../../base/system/files.js";
import { findLibreOffice, type Installation, installAdvice } from "../../base/system/find-libreoffice.js";
import { InputError } from "../../base/system/input-error.js";
import type { ShippedAdapter } from "./manifest.js";
import { findPython, missingPython, pythonOf } from "./python.js";
import { findWindowsPython, requireWindowsPython } from "./windows.js";

const isWindows = process.platform === "win32";

function pinsOf(adapter: ShippedAdapter): [name: string, version: string][] {
  return Object.entries({ [adapter.package]: adapter.version ?? "", ...adapter.also });
}

/** Written last, so that an install that was cut short, or made for other pins, does not count. */
function markerOf(adapter: ShippedAdapter): { file: string; text: string } {
  const { registry, folder, program } = adapter;
  const source = program && sha256(readFileSync(join(folder, program)));
  const marker = { formatVersion: 1, registry, pins: Object.fromEntries(pinsOf(adapter)), source };
  return { file: join(adapter.home, "installed.json"), text: `${JSON.stringify(marker)}\n` };
}

export function isInstalled(adapter: ShippedAdapter): boolean {
  if (adapter.registry === "system") return findLibreOffice() !== undefined;
  if (adapter.registry === "windows") return findWindowsPython() !== undefined;
  const { file, text } = markerOf(adapter);
  // A virtual environment dies with the Python that it was made from.
  if (adapter.registry === "pypi" && !existsSync(pythonOf(join(adapter.home, "venv")))) return false;
  return existsSync(file) && readFileSync(file, "utf8") === text;
}

export function requireLibreOffice(): Installation {
  const office = findLibreOffice();
  if (!office) throw new InputError(`LibreOffice with its Python bridge was not found. Run: ${installAdvice()}`);
  return office;
}

/** Fetches the engine into the adapter's home. */
export function install(adapter: ShippedAdapter): void {
  if (adapter.registry === "system") return void requireLibreOffice();
  if (adapter.registry === "windows") return void requireWindowsPython(adapter.name);
  const { file, text } = markerOf(adapter);
  // This also makes the home, or says why it cannot be made.
  writeAtomically(file, "{}\n");
  installers[adapter.registry](adapter);
  writeAtomically(file, text);
}

const installers = {
  npm(adapter: ShippedAdapter): void {
    for (const name of ["node_modules", "package-lock.json"]) remove(join(adapter.home, name));
    const manifest = { private: true, dependencies: Object.fromEntries(pinsOf(adapter)) };
    writeAtomically(join(adapter.home, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);
    run(adapter, "npm", "install", "--prefix", ".", "--ignore-scripts", "--no-audit", "--no-fund");
  },

  pypi(adapter: ShippedAdapter): void {
    const venv = join(adapter.home, "venv");
    run(adapter, findPython(adapter.python) ?? condaPython(adapter), "-m", "venv", "--clear", venv);
    const pins = pinsOf(adapter).map((pin) => pin.join("=="));
    run(
      adapter,
      pythonOf(venv),
      "-m",
      "pip",
      "install",
      "--quiet",
      "--disable-pip-version-check",
      "--no-input",
      ...pins,
    );
  },

  crates(adapter: ShippedAdapter): void {
    const { home, folder, program = "" } = adapter;
    const dependencies = pinsOf(adapter).map(([name, version]) => `${name} = "=${version}"\n`);
    const about = `[package]\nname = "${basename(program, ".rs")}"\nversion = "1.0.0"\nedition = "2024"\n[workspace]\n`;
    // Full optimisation would take several times as long to compile.
    const profile = "[profile.release]\nopt-level = 1\n";
    writeAtomically(join(home, "source", "Cargo.toml"), `${about}${profile}[dependencies]\n${dependencies.join("")}`);
    writeAtomically(join(home, "source", "src", "main.rs"), readFileSync(join(folder, program)));
    run(adapter, "cargo", "install", "--force", "--path", "source", "--root", ".");
    remove(join(home, "source"));
  },

  maven(adapter: ShippedAdapter): void {
    remove(join(adapter.home, "lib"));
    const dependencies = pinsOf(adapter).map((pin) => `<dependency>${coordinates(...pin)}</dependency>`);
    writeAtomically(
      join(adapter.home, "pom.xml"),
      `<project><modelVersion>4.0.0</modelVersion>${coordinates("docx-laws:adapter", "1")}<dependencies>${dependencies.join("")}</dependencies></project>\n`,
    );
    run(adapter, "mvn", "--batch-mode", "--quiet", "dependency:copy-dependencies", "-DoutputDirectory=lib");
  },
};

function coordinates(name: string, version: string): string {
  const [group, artifact] = name.split(":");
  return `<groupId>${group}</groupId><artifactId>${artifact}</artifactId><version>${version}</version>`;
}

function condaPython(adapter: ShippedAdapter): string {
  const conda = ["micromamba", "mamba", "conda"].find((name) => spawnSync(name, ["--version"]).status === 0);
  if (!conda) throw missingPython(adapter.python);
  const prefix = join(adapter.home, "python");
  remove(prefix);
  const source = ["--override-channels", "--channel", "conda-forge", `python=${adapter.python}`];
  run(adapter, conda, "create", "--yes", "--quiet", "--prefix", prefix, ...source);
  return join(prefix, isWindows ? "python.exe" : "bin/python");
}

function remove(path: string): void {
  rmSync(path, { recursive: true, force: true });
}

function run({ name, home }: ShippedAdapter, program: string, ...args: string[]): void {
  const { status, error, stdout, stderr } = spawnSync(program, args, {
    cwd: home,
    encoding: "utf8",
    maxBuffer: 2 ** 26,
    // There these are batch files. Their arguments are fixed words.
    shell: isWindows && (program === "npm" || program === "mvn"),
  });
  if (status === 0) return;
  const again = `then run again: laws adapter install ${name}`;
  if ((error as NodeJS.ErrnoException | undefined)?.code === "ENOENT")
    throw new InputError(`Cannot install ${name}: there is no ${program} on the PATH. Install it, ${again}`);
  const said = (error?.message ?? `${stdout}${stderr}`).trim().split(/\r?\n/).slice(-12);
  throw new InputError(
    [
      `Cannot install ${name}: ${[program, ...args].join(" ")} failed.`,
      ...said.map((line) => `  ${line}`),
      `Check that the registry can be reached, ${again}`,
    ].join("\n"),
  );
}
