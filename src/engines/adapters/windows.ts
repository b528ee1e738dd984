// An adapter that must run on Windows, started from there or from WSL.
import { spawnSync } from "node:child_process";
import { InputError } from "../../base/system/input-error.js";

/** Windows programs can be started from WSL, and see its files under other paths. */
const isWsl = (): boolean => process.platform === "linux" && process.env.WSL_DISTRO_NAME !== undefined;

/** A Python that has pywin32. */
export function findWindowsPython(): string | undefined {
  const usual = process.platform === "win32" ? ["python", "py"] : isWsl() ? ["python.exe", "py.exe"] : [];
  const { LAWS_WINDOWS_PYTHON: named } = process.env;
  return (named ? [named] : usual).find(
    (python) =>
      spawnSync(python, ["-B", "-c", "import win32com.client"], { stdio: "ignore", timeout: 60_000, windowsHide: true })
        .status === 0,
  );
}

export function requireWindowsPython(adapter: string): string {
  const python = findWindowsPython();
  if (python) return python;
  throw new InputError(
    `The adapter ${adapter} needs Windows or WSL, and a Windows Python 3.10 or later with pywin32. There, run: python -m pip install pywin32. LAWS_WINDOWS_PYTHON names another Python.`,
  );
}

function seenFromWindows(path: string): string {
  const { status, stdout } = spawnSync("wslpath", ["-w", path], { encoding: "utf8" });
  if (status !== 0)
    throw new InputError(`wslpath cannot say how Windows sees ${path}. Run docx-laws on Windows itself.`);
  return stdout.trim();
}

/** Under WSL the script is also told where the Linux root is, since requests name Linux paths. */
export function windowsCommand(adapter: string, script: string): [string, ...string[]] {
  return [requireWindowsPython(adapter), "-B", ...(isWsl() ? [script, "/"].map(seenFromWindows) : [script])];
}
