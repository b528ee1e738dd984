import { spawnSync } from "node:child_process";
import { existsSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, dirname, join } from "node:path";

/** Plain data, so that it can be sent to a worker thread. */
export type Installation = { readonly soffice: string; readonly python: string; readonly version: string };

export const debianPackages: readonly string[] = ["libreoffice-writer", "libreoffice-math", "python3-uno"];

const linuxCommands: Record<string, string> = {
  "apt-get": `sudo apt-get install ${debianPackages.join(" ")}`,
  dnf: "sudo dnf install libreoffice-writer libreoffice-math libreoffice-pyuno",
  zypper: "sudo zypper install libreoffice-writer libreoffice-math libreoffice-pyuno",
  pacman: "sudo pacman -S libreoffice-still",
  apk: "sudo apk add libreoffice",
};

/** A LibreOffice together with a Python that can drive it. `LAWS_SOFFICE` names the only one to try. */
export function findLibreOffice(): Installation | undefined {
  for (const soffice of existing(sofficeCandidates())) {
    const python = existing(pythonCandidates(soffice)).find((path) => output(path, "-c", "import uno") !== undefined);
    const version = python && output(soffice, "--version")?.match(/\d+(\.\d+)+/)?.[0];
    if (python && version) return { soffice, python, version };
  }
  return undefined;
}

/** The one command that installs LibreOffice with UNO on this system. */
export function installAdvice(): string {
  if (process.platform === "darwin") return "brew install --cask libreoffice";
  if (process.platform === "win32") return "winget install TheDocumentFoundation.LibreOffice";
  const known = Object.entries(linuxCommands).find(([manager]) => existing(onPath(manager)).length > 0);
  return known?.[1] ?? "install LibreOffice Writer and its Python bridge (UNO) with your package manager";
}

function sofficeCandidates(): string[] {
  const { LAWS_SOFFICE, PROGRAMFILES = "C:\\Program Files" } = process.env;
  if (LAWS_SOFFICE) return [LAWS_SOFFICE];
  // Unlike soffice.exe, soffice.com waits and writes to standard output.
  if (process.platform === "win32")
    return [...onPath("soffice.com"), join(PROGRAMFILES, "LibreOffice/program/soffice.com")];
  const bundle = "Applications/LibreOffice.app/Contents/MacOS/soffice";
  if (process.platform === "darwin") return [join("/", bundle), join(homedir(), bundle), ...onPath("soffice")];
  return [...onPath("soffice"), ...onPath("libreoffice"), "/opt/libreoffice/program/soffice"];
}

/** UNO needs the Python that LibreOffice was built for: its own, or the system's, which may not be first on PATH. */
function pythonCandidates(soffice: string): string[] {
  const bundled = ["python", "python.exe", "../Resources/python"].map((name) => join(dirname(soffice), name));
  return [...bundled, "/usr/bin/python3", ...onPath("python3")];
}

function onPath(name: string): string[] {
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  return folders.map((folder) => join(folder, name));
}

function existing(paths: string[]): string[] {
  const files = paths.filter((path) => existsSync(path) && statSync(path).isFile());
  return [...new Set(files.map((path) => realpathSync(path)))];
}

function output(program: string, ...args: string[]): string | undefined {
  const { status, stdout } = spawnSync(program, args, { encoding: "utf8", timeout: 60_000, windowsHide: true });
  return status === 0 ? stdout : undefined;
}
