import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { crc32 } from "node:zlib";
import { describe, expect, it } from "vitest";
import { laws } from "../support/cli.js";
import { editPart, rezip, scratch, starter, unzip } from "../support/files.js";
import { respellings } from "../support/respell.js";

const sound = starter("office-lease.docx");
const renamed = (rename) => (entries) => new Map([...entries].map(([name, content]) => [rename(name), content]));
const typed = (type) => editPart(sound, (xml) => xml.replace(/[\w.-]+\.document\.main/, type), "[Content_Types].xml");

function numbers(...fields) {
  return Buffer.concat(
    fields.map(([width, value]) => {
      const bytes = Buffer.alloc(8);
      bytes.writeBigUInt64LE(BigInt(value));
      return bytes.subarray(0, width);
    }),
  );
}

/** Every size and offset is in the wide fields alone, as some libraries write even small files. */
async function asZip64(bytes) {
  const [files, directory] = [[], []];
  const full = [4, 0xffffffff];
  for (const [name, content] of await unzip(bytes)) {
    const sizes = [
      [8, content.length],
      [8, content.length],
    ];
    const common = [[2, 45], [8, 0], [4, crc32(content)], full, full, [2, name.length]];
    const offset = Buffer.concat(files).length;
    files.push(
      numbers([4, 0x04034b50], ...common, [2, 20]),
      Buffer.from(name),
      numbers([2, 1], [2, 16], ...sizes),
      content,
    );
    directory.push(numbers([4, 0x02014b50], [2, 45], ...common, [2, 28], [2, 0], [8, 0], full), Buffer.from(name));
    directory.push(numbers([2, 1], [2, 24], ...sizes, [8, offset]));
  }
  const [start, length, count] = [Buffer.concat(files).length, Buffer.concat(directory).length, files.length / 4];
  return Buffer.concat([
    ...files,
    ...directory,
    numbers([4, 0x06064b50], [8, 44], [2, 45], [2, 45], [8, 0], [8, count], [8, count], [8, length], [8, start]),
    numbers([4, 0x07064b50], [4, 0], [8, start + length], [4, 1]),
    numbers([4, 0x06054b50], [4, 0], full, full, full, [2, 0]),
  ]);
}

function withMainNamed(name) {
  return rezip(sound, (entries) => {
    for (const list of ["[Content_Types].xml", "_rels/.rels"])
      entries.set(list, entries.get(list).toString().replace("word/document.xml", `word/${name}`));
    return renamed((entry) => entry.replace("document.xml", name))(entries);
  });
}

/** The signature of an Office file from before 2007, the name of its stream, and a zip such as a theme. */
const compound = (stream) =>
  Buffer.concat([Buffer.from("d0cf11e0a1b11ae1", "hex"), Buffer.from(`${stream}\0`, "utf16le"), sound]);

function folderOf(files) {
  const folder = join(scratch(), "Mes contrats signés");
  for (const [name, bytes] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), bytes);
  }
  return folder;
}

describe("files as people have them", () => {
  it("are all played, and lock files and macOS litter are passed over", async () => {
    const files = {
      "LEASE.DOCX": sound,
      "macros.docm": await typed("vnd.ms-word.document.macroEnabled.main"),
      "template.dotx": await typed("vnd.openxmlformats-officedocument.wordprocessingml.template.main"),
      "année 2/copie (1)/bail à loyer.docx": await rezip(
        sound,
        renamed((name) => name.replaceAll("/", "\\")),
      ),
      "zip64.docx": await asZip64(sound),
      "mark.docx": await editPart(sound, (xml) => `\ufeff${xml}`),
      "utf-16.docx": await respellings["UTF-16"](sound),
      "online.docx": await withMainNamed("document2.xml"),
    };
    const corpus = folderOf({
      ...files,
      "~$LEASE.DOCX": "lock",
      "__MACOSX/lease.docx": "fork",
      "._zip64.docx": "fork",
    });
    const out = join(scratch(), "run");
    const flags =
      "--seed 1 --lifecycles 24 --workers 1 --edit insert-text --law effect --law roundtrip --consumer none --json".split(
        " ",
      );
    expect(laws(["check", "--corpus", corpus, "--out", out, ...flags]).json()).toMatchObject({
      verdict: "held",
      documents: { refused: [] },
    });
    const rows = readFileSync(join(out, "log.jsonl"), "utf8").trim().split("\n").slice(1).map(JSON.parse);
    expect(new Set(rows.map(({ document }) => document.file))).toEqual(new Set(Object.keys(files)));
  });

  it("are refused by their cause, if they are no Word document", async () => {
    const files = {
      "password-protected": compound("EncryptedPackage"),
      "an old .doc file": compound("WordDocument"),
      "an old spreadsheet": compound("Workbook"),
      "an RTF file": "{\\rtf1 Terms}",
      "a spreadsheet": await editPart(sound, () => "<workbook/>"),
      "an OpenDocument file": await rezip(
        sound,
        () =>
          new Map([
            ["mimetype", "x"],
            ["content.xml", "<a/>"],
          ]),
      ),
      empty: "",
      truncated: sound.subarray(0, 2000),
    };
    const corpus = folderOf({
      ...Object.fromEntries(Object.values(files).map((bytes, at) => [`${at}.docx`, bytes])),
      "sound.docx": sound,
    });
    expect(laws(["corpus", "list", "--corpus", corpus, "--json"]).json().refused).toMatchObject(
      Object.keys(files).map((cause, at) => ({ file: `${at}.docx`, reason: expect.stringContaining(` is ${cause}`) })),
    );
    expect(laws(["diff", join(corpus, "0.docx"), join(corpus, "sound.docx")])).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/0\.docx: it is password-protected\. .* without a password/),
    });
  });
});
