import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { shipped } from "../src/base/system/locations.js";
import { scratch } from "./support/files.js";

it("runs from its tarball with only the required dependencies, and writes nothing into itself", () => {
  const home = scratch();
  const packing = ["pack", "--ignore-scripts", "--json", "--pack-destination", home];
  const [{ filename, files }] = JSON.parse(execFileSync("npm", packing, { cwd: shipped(), encoding: "utf8" }));
  const paths = files.map(({ path }) => path);
  expect(paths.filter((path) => /^(test|src|benchmarks)\/|\.test\./.test(path))).toEqual([]);
  expect(paths).toEqual(
    expect.arrayContaining(["dist/index.d.ts", "adapters/adeu/adapter.json", "boundaries/rsid.json"]),
  );
  expect(paths.some((path) => path.startsWith("schemas/"))).toBe(true);

  const own = join(home, "node_modules", "docx-laws");
  mkdirSync(own, { recursive: true });
  execFileSync("tar", ["-xzf", join(home, filename), "--strip-components=1", "-C", own]);
  for (const name of Object.keys(JSON.parse(readFileSync(join(own, "package.json"), "utf8")).dependencies)) {
    const link = join(home, "node_modules", name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(shipped("node_modules", name), link);
  }
  const state = () => readdirSync(own, { recursive: true }).map((path) => [path, statSync(join(own, path)).mtimeMs]);
  const before = state();
  const laws = (...args) =>
    spawnSync(process.execPath, [join(own, "dist", "cli", "main.js"), ...args, "--json"], {
      cwd: home,
      env: { ...process.env, LAWS_CACHE: join(home, "cache") },
      encoding: "utf8",
    });

  const run = laws(..."check --lifecycles 2 --seed 1 --workers 1 --consumer none".split(" "));
  expect([run.status, JSON.parse(run.stdout).lifecycles]).toEqual([0, 2]);
  const example = (name) => join(own, "docs", "audit-example", name);
  const audit = laws("audit", example("sent.docx"), example("returned.docx"), "--consumer", "none");
  expect([audit.status, JSON.parse(audit.stdout).verdict]).toEqual([1, "failed"]);
  const idle = ["--task", "edit-footnote", "--trials", "1", "--agent-command", "cp input.docx output.docx"];
  const bench = laws("bench", "run", ...idle);
  expect([bench.status, JSON.parse(bench.stdout).arms.length]).toEqual([1, 1]);
  const { items } = JSON.parse(laws("doctor").stdout);
  expect(items).toContainEqual(expect.objectContaining({ name: "queue", mend: "npm install bullmq ioredis" }));
  expect(items).toContainEqual(expect.objectContaining({ installed: false, mend: "laws adapter install adeu" }));
  expect(state()).toEqual(before);
});
