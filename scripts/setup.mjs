// Makes a fresh clone ready to run. It runs before anything is installed, so it uses Node alone.
// All that it prints goes to standard error, which leaves standard output to `laws --json`.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromiumAdvice, findChromium } from "./chromium.mjs";

/** @typedef {Record<string, { version?: string, integrity?: string, optional?: boolean }>} Packages */

const root = fileURLToPath(new URL("..", import.meta.url));

/**
 * @param {string} program
 * @param {string[]} args
 * @returns {boolean} whether it succeeded. Only if it did not is its output shown.
 */
function run(program, ...args) {
  const { status, stdout, stderr, error } = spawnSync(program, args, {
    cwd: root,
    stdio: ["ignore", "pipe", "pipe"],
    encoding: "utf8",
    maxBuffer: 2 ** 28,
    env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" },
    // On Windows npm is a batch file.
    shell: process.platform === "win32" && program === "npm",
  });
  if (status !== 0) console.error(error?.message ?? stdout + stderr);
  return status === 0;
}

/**
 * @param {string} message
 * @returns {never}
 */
function fail(message) {
  console.error(message);
  process.exit(2);
}

/**
 * @param {string} lockFile
 * @returns {Packages | undefined}
 */
function packagesOf(lockFile) {
  try {
    return JSON.parse(readFileSync(join(root, lockFile), "utf8")).packages;
  } catch {
    return undefined;
  }
}

/** @returns {boolean} whether npm's own record of node_modules agrees with the lock file */
function dependenciesAreCurrent() {
  const locked = packagesOf("package-lock.json");
  const installed = packagesOf("node_modules/.package-lock.json");
  if (!locked || !installed) return false;
  return Object.entries(locked).every(([path, wanted]) => {
    const found = installed[path];
    // The empty path is this project, and optional packages are mostly other systems' binaries.
    if (!found) return path === "" || wanted.optional;
    return found.version === wanted.version && found.integrity === wanted.integrity && existsSync(join(root, path));
  });
}

/**
 * @param {string} name
 * @param {string[]} packages
 * @returns {boolean} whether this is root on Debian, and it succeeded
 */
function installFromDebian(name, ...packages) {
  if (process.getuid?.() !== 0 || !existsSync("/usr/bin/apt-get")) return false;
  console.error(`Installing ${name}…`);
  // One broken package source fails the update, yet the installation may still work.
  run("apt-get", "update", "-qq");
  return run("apt-get", "install", "-qq", "-y", "--no-install-recommends", ...packages);
}

/** @returns {Promise<void>} */
async function provideLibreOffice() {
  const { debianPackages, findLibreOffice, installAdvice } = await import("../dist/base/system/find-libreoffice.js");
  if (findLibreOffice()) return;
  if (process.env.LAWS_SOFFICE) {
    console.error(`LAWS_SOFFICE (${process.env.LAWS_SOFFICE}) is not a LibreOffice with UNO. Going on without one.`);
    return;
  }
  if (installFromDebian("LibreOffice", ...debianPackages) && findLibreOffice()) return;
  console.error(`LibreOffice with UNO was not found. Going on without it. To install it:\n  ${installAdvice()}`);
}

/** @returns {void} */
function provideChromium() {
  if (findChromium()) return;
  if (!process.env.LAWS_CHROMIUM && installFromDebian("Chromium", "chromium", "fonts-dejavu-core")) return;
  console.error(`${chromiumAdvice} Going on without the tests that need it.`);
}

/** @returns {void} */
function provideRedis() {
  if (spawnSync("redis-server", ["--version"]).status === 0 || installFromDebian("Redis", "redis-server")) return;
  console.error("redis-server was not found. Going on without the tests that need it.");
}

if (Number.parseInt(process.versions.node, 10) < 20) fail(`docx-laws needs Node 20 or later, not ${process.version}.`);
if (!dependenciesAreCurrent()) {
  console.error("Installing dependencies…");
  if (!run("npm", "ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"))
    fail("npm ci failed. Its reason is above.");
}
console.error("Building…");
if (!run(process.execPath, join(root, "scripts", "build.mjs"))) fail("The build failed. Its reason is above.");
await provideLibreOffice();
if (process.argv.includes("--for-tests")) {
  provideChromium();
  provideRedis();
}
