// Compiles src/ into dist/.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
const dist = join(root, "dist");
const tsc = join(root, "node_modules", "typescript", "bin", "tsc");
const emittedPrefix = "TSFILE: ";

/** @returns {Set<string>} the files written */
function compile() {
  const { status, stdout } = spawnSync(process.execPath, [tsc, "--listEmittedFiles"], {
    cwd: root,
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
    maxBuffer: 2 ** 26,
  });
  const lines = stdout.split(/\r?\n/);
  if (status !== 0) {
    console.error(lines.filter((line) => !line.startsWith(emittedPrefix)).join("\n"));
    process.exit(2);
  }
  const emitted = lines.filter((line) => line.startsWith(emittedPrefix));
  return new Set(emitted.map((line) => resolve(line.slice(emittedPrefix.length))));
}

/**
 * Prunes after compiling, rather than emptying before, so that a run in progress keeps its modules.
 * @param {string} folder
 * @param {Set<string>} emitted
 * @returns {void}
 */
function removeStale(folder, emitted) {
  for (const path of readdirSync(folder).map((name) => join(folder, name))) {
    const isFolder = statSync(path).isDirectory();
    if (isFolder) removeStale(path, emitted);
    if (isFolder ? readdirSync(path).length === 0 : !emitted.has(path)) rmSync(path, { recursive: true });
  }
}

if (!existsSync(tsc)) {
  console.error("The dependencies are not installed. Run: npm ci");
  process.exit(2);
}
const emitted = compile();
removeStale(dist, emitted);
// What one build has cached, another must not trust.
const id = createHash("sha256");
for (const file of [...emitted].sort()) id.update(readFileSync(file));
writeFileSync(join(dist, "build-id"), `${id.digest("hex").slice(0, 16)}\n`);
chmodSync(join(dist, "cli", "main.js"), 0o755);
