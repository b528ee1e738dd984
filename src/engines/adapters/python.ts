import { spawnSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { InputError } from "../../base/system/input-error.js";

/** The interpreter of a virtual environment. */
export function pythonOf(venv: string): string {
  return join(venv, process.platform === "win32" ? "Scripts/python.exe" : "bin/python");
}

/** A Python of at least that version which can make a virtual environment. */
export function findPython(oldest: string): string | undefined {
  const probe = `import ensurepip, sys, venv; sys.exit(sys.version_info < tuple(map(int, sys.argv[1].split("."))))`;
  return candidates().find(
    (python) => spawnSync(python, ["-c", probe, oldest], { stdio: "ignore", timeout: 60_000 }).status === 0,
  );
}

export function missingPython(oldest: string): InputError {
  return new InputError(
    `No Python ${oldest} or later with the venv module was found. Install one, or name it in LAWS_PYTHON.`,
  );
}

export function requirePython(oldest: string): string {
  const python = findPython(oldest);
  if (!python) throw missingPython(oldest);
  return python;
}

function candidates(): string[] {
  const { LAWS_PYTHON, PATH = "", PYENV_ROOT = join(homedir(), ".pyenv") } = process.env;
  const versioned = PATH.split(delimiter).flatMap((folder) => entries(folder, /^python3(\.\d+)?(\.exe)?$/));
  const ofPyenv = entries(join(PYENV_ROOT, "versions"), /^3\./).map(pythonOf);
  return [...(LAWS_PYTHON ? [LAWS_PYTHON] : []), "python3", ...versioned, ...ofPyenv.filter(existsSync), "python"];
}

/** The oldest first, since it has the most wheels. */
function entries(folder: string, pattern: RegExp): string[] {
  try {
    return readdirSync(folder)
      .filter((name) => pattern.test(name))
      .sort((a, b) => a.localeCompare(b, "en", { numeric: true }))
      .map((name) => join(folder, name));
  } catch {
    return [];
  }
}
