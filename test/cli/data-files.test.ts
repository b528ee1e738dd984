import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { readDataFile } from "../../src/base/system/data-file.js";
import { shipped } from "../../src/base/system/locations.js";
import { boundarySchema } from "../../src/oracles/boundaries/schema.js";
import { gatesSchema } from "../../src/workflows/audit/gates/schema.js";
import { policySchema } from "../../src/workflows/audit/policy/schema.js";
import { armsSchema } from "../../src/workflows/bench/runners/arms.js";
import { configSchema } from "../../src/workflows/check/schema.js";
import { scratch } from "../support/files.js";

function read(text, schema = configSchema) {
  const path = join(scratch(), "laws.config.json");
  writeFileSync(path, text);
  return readDataFile(path, schema, "docs/reference/commands.md");
}

describe("a file that a person wrote", () => {
  it("may have a byte-order mark, CRLF, comments and trailing commas", () => {
    const text = '\ufeff{\r\n// Ours\r\n"formatVersion": 1, /* few */ "corpus": ["a//b,]",],\r\n}\r\n';
    expect(read(text)).toEqual({ formatVersion: 1, corpus: ["a//b,]"] });
  });

  it.each([
    [
      '{"formatVersion": 1,\n  "lifecylces": 3}',
      /config\.json.*line 2, column 3.*"lifecylces".*nearest is "lifecycles"/,
    ],
    ['{"formatVersion": 1, "known": [{"id": "a",\r\n"reson": "b"}]}', /known\.0 \(line 2, column 1\).*"reason"/],
    ['{"formatVersion": 1\n"seed": 3}', /not valid JSON: comma expected at line 2, column 1/],
    ["", /not valid JSON: value expected at line 1/],
    ['{"known": [{"id": "a",\n"id": "b"}]}', /gives "id" twice, the second time at line 2, column 1/],
    ["{“seed”: 3}", /not valid JSON: invalid symbol at line 1, column 2/],
  ])("is told where it is wrong: %j", (text, message) => {
    expect(() => read(text)).toThrow(message);
  });
});

const shippedText = (...path) => readFileSync(shipped(...path), "utf8");

describe.each([
  ["config", configSchema, '{"formatVersion": 1,\n"corpus": ["Société £"]}'],
  ["boundary", boundarySchema, shippedText("boundaries", "rsid.json").replace("Microsoft", "Société £")],
  ["gates", gatesSchema, shippedText("docs", "audit-example", "gates.json").replace("liability", "Société £")],
  ["policy", policySchema, '// Société £\n{"formatVersion": 1, "rules": {"retyping": "note"}}'],
  ["arms", armsSchema, shippedText("arms", "claude-code.json").replace("sonnet", "Société £")],
])("a %s file", (_, schema, text) => {
  const wide = Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le");

  it.each([
    ["UTF-8 with a mark", `\ufeff${text}`],
    ["UTF-16, as PowerShell writes it", wide],
    ["big-endian UTF-16", Buffer.from(wide).swap16()],
    ["lines that end in a carriage return", text.replaceAll("\n", "\r")],
  ])("reads the same as %s", (_, saved) => {
    expect(read(saved, schema)).toEqual(schema.parse(JSON.parse(text.replace(/^\/\/.*/, ""))));
  });

  it.each([
    ["ANSI", Buffer.from(text, "latin1")],
    ["UTF-16 without a mark", wide.subarray(2)],
    ["UTF-16 that is cut short", wide.subarray(0, -1)],
  ])("is refused as %s", (_, saved) => {
    expect(() => read(saved, schema)).toThrow(/^Cannot read .*config\.json: .*\. Save it as UTF-8\.$/);
  });
});
