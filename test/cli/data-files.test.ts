import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { readDataFile } from "../../src/base/system/data-file.js";
import { configSchema } from "../../src/workflows/check/schema.js";
import { scratch } from "../support/files.js";

function read(text) {
  const path = join(scratch(), "laws.config.json");
  writeFileSync(path, text);
  return readDataFile(path, configSchema, "docs/reference/commands.md");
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
  ])("is told where it is wrong: %j", (text, message) => {
    expect(() => read(text)).toThrow(message);
  });
});
