import fc from "fast-check";
import JSZip from "jszip";
import { describe, expect, it } from "vitest";
import { wireReplySchema } from "../../src/base/protocol/wire.js";
import { ProtocolError, parseReply } from "../../src/engines/adapters/protocol-error.js";
import { referenceEngine } from "../../src/engines/reference/reference.js";
import { Unreadable } from "../../src/oracles/package/unreadable.js";
import { Reader } from "../../src/oracles/reader.js";
import { p, pack } from "../support/build.js";
import { editPart, rezip, starter, unzip } from "../support/files.js";

const read = (bytes) => new Reader([]).read(bytes);

describe("a hostile file", () => {
  const padded = async (megabytes) => {
    const zip = await JSZip.loadAsync(await pack(p("a")));
    zip.file("word/media/blank.bin", Buffer.alloc(megabytes * 2 ** 20));
    return zip.generateAsync({ type: "nodebuffer", compression: "DEFLATE" });
  };

  it("is refused for its ratio, but only above the size at which that matters", async () => {
    const [small, large] = [await padded(31), await padded(33)];
    expect(read(small).view.parts.length).toBeGreaterThan(0);
    expect(() => read(large)).toThrow("over 300 times its size");
  });

  it.each([
    ["nest over 500 deep", (xml) => xml.replace("<w:body>", `$&${"<w:sdt>".repeat(1e6)}${"</w:sdt>".repeat(1e6)}`)],
    ["over 5 million XML tags", (xml) => xml.replace("<w:body>", `$&${"<a/>".repeat(5e6)}`)],
    ["has a DTD", (xml) => xml.replace("<w:document", '<!DOCTYPE d [<!ENTITY a "a"><!ENTITY b "&a;&a;">]>$&')],
  ])("is refused: %s", async (cause, change) => {
    const bytes = await editPart(await pack(p("a")), change);
    expect(() => read(bytes)).toThrow(cause);
  });
});

describe("seeded mutations give a result or a refusal", () => {
  const source = starter("data-processing-redline.docx");
  /** Each is a place, a length to cut, and a place to copy from in its stead. */
  const splices = fc.array(fc.noBias(fc.tuple(fc.nat(), fc.nat(3), fc.nat(), fc.nat(3))), {
    minLength: 1,
    maxLength: 3,
  });
  const spliced = (items, changes) =>
    changes.reduce(
      (all, [at, cut, from, length]) =>
        all.toSpliced(at % all.length, cut, ...all.slice(from % all.length).slice(0, length)),
      items,
    );

  async function outcomesOf(mutate, attempt, Refusal, numRuns) {
    const outcomes = new Set();
    const property = fc.asyncProperty(splices, async (changes) => {
      try {
        await attempt(await mutate(changes));
        outcomes.add("result");
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        outcomes.add("refusal");
      }
    });
    await fc.assert(property, { seed: 1, numRuns: numRuns * (process.env.LAWS_THOROUGH ? 20 : 1) });
    return [...outcomes].sort();
  }

  it("of a zip's directory", async () => {
    const directory = source.indexOf("PK\x01\x02");
    const mutate = (changes) => {
      const bytes = Buffer.from(source);
      for (const [at, , value] of changes) bytes[directory + (at % (bytes.length - directory))] = value;
      return bytes;
    };
    expect(await outcomesOf(mutate, read, Unreadable, 200)).toEqual(["refusal", "result"]);
  });

  it("of a part's tags, and the reference engine saves what is read", async () => {
    const tags = (await unzip(source)).get("word/document.xml").toString().split(/(?=<)/);
    const mutate = (changes) =>
      rezip(source, (entries) => void entries.set("word/document.xml", spliced(tags, changes).join("")));
    const attempt = async (bytes) => {
      read(bytes);
      expect((await referenceEngine.save(bytes, { verb: "save" })).status).not.toBe("error");
    };
    expect(await outcomesOf(mutate, attempt, Unreadable, 200)).toEqual(["refusal", "result"]);
  });

  it("of an adapter's reply", async () => {
    const line = [...'{"id": 1, "status": "refused", "reason": "There is no such paragraph"}'];
    const attempt = (received) =>
      parseReply(wireReplySchema, 1, { label: "engine", received, expected: "", stderr: "" });
    const mutate = (changes) => spliced(line, changes).join("");
    expect(await outcomesOf(mutate, attempt, ProtocolError, 500)).toEqual(["refusal", "result"]);
  });
});
