// Small inputs on which an earlier release gave the wrong answer. They lie beside the public documents.
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { laws } from "../support/cli.js";
import { documents, lacksDocuments } from "../support/documents.js";
import { scratch } from "../support/files.js";

const inputs = join(documents, "..", "inputs");
const isMissing = lacksDocuments();
const rows = (isMissing ? "" : readFileSync(join(inputs, "expected.tsv"), "utf8"))
  .trim()
  .split("\n")
  .slice(1)
  .map((line) => line.split("\t"));

describe.skipIf(isMissing)("a reported input", () => {
  it.each(rows)("%s: %s exits with %s", (folder, command, code, healthy) => {
    const cwd = scratch();
    cpSync(join(inputs, folder), cwd, { recursive: true });
    const statusOf = (line) => laws(line.split(" ").slice(1), { cwd }).status;
    expect([statusOf(command), statusOf(healthy)]).toEqual([Number(code), 0]);
  });
});
