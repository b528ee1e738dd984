// Documents as people save and name them.
import { spawnSync } from "node:child_process";
import { closeSync, existsSync, mkdirSync, openSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { takeCensus } from "../../src/generators/corpus/census.js";
import { redate } from "../../src/runner/play/redate.js";
import { pairFiles } from "../../src/workflows/audit/pairing.js";
import { ins, open, p, pack, reader } from "../support/build.js";
import { laws, main } from "../support/cli.js";
import { rezip, scratch, starterFolder, unzip } from "../support/files.js";

const mainPart = async (bytes) => (await unzip(bytes)).get("word/document.xml").toString();

function saved(content, name = "lease.docx") {
  const path = join(scratch(), name);
  writeFileSync(path, content);
  return path;
}

/** A redline whose main part says that it is in `label`. In windows-1252, 92 is ’ and 80 is €. */
async function declaring(label) {
  return rezip(await pack(p("Buyer\x92s ", ins("\x8050"))), (entries) => {
    const xml = entries.get("word/document.xml").toString().replace("UTF-8", label);
    entries.set("word/document.xml", Buffer.from(xml, "latin1"));
  });
}

describe("a part in another encoding", () => {
  it("is read and resolved as the text that it is", async () => {
    const [input, output] = [saved(await declaring("windows-1252")), join(scratch(), "out.docx")];
    expect(laws(["diff", input, saved(await pack(p("Buyer’s ", ins("€50"))))]).status).toBe(0);
    expect(laws(["resolve", input, "--accept", "-o", output]).status).toBe(0);
    expect(await mainPart(readFileSync(output))).toMatch(/encoding="UTF-8".*Buyer’s .*€50/s);
  });

  it("keeps its text when an engine's dates are replaced", async () => {
    const request = { author: "Buyer", date: "2030-01-01T00:00:00Z" };
    const output = redate(await declaring("windows-1252"), (await open(p("x"))).view, request);
    expect(await mainPart(output)).toMatch(/encoding="UTF-8".*Buyer’s .*2030-01-01.*€50/s);
  });

  it.each([
    ["UTF-8", "its bytes are not valid utf-8"],
    ["x-own", "its encoding, x-own, is unknown"],
    ["UTF-16", "it declares UTF-16 but is not written in it"],
  ])("is refused if it falsely declares %s", async (label, cause) => {
    const bytes = await declaring(label);
    expect(() => reader.read(bytes)).toThrow(cause);
  });
});

describe("what is no document to read", () => {
  const flat = '<?xml version="1.0"?><pkg:package xmlns:pkg="http://schemas.microsoft.com/office/2006/xmlPackage"/>';

  it.each([flat, Buffer.from(`\ufeff${flat}`, "utf16le")])("is named as Flat OPC, with the way out", (content) => {
    expect(laws(["validate", saved(content, "lease.xml")])).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/lease\.xml: it is Flat OPC.*save it as "Word Document \(\.docx\)"/),
    });
  });

  it("meets a limit if it nests too deep", async () => {
    const path = saved(await pack(`${"<w:sdt>".repeat(600)}${"</w:sdt>".repeat(600)}`));
    for (const command of [["validate"], ["diff", path], ["audit", join(starterFolder, "mutual-nda.docx")]])
      expect(laws([...command, path])).toMatchObject({
        status: 2,
        stderr: expect.stringMatching(/nest over 500 deep.*#limits/),
      });
  });

  it("is refused by its size", () => {
    const path = saved("");
    truncateSync(path, 3 * 2 ** 30);
    expect(laws(["validate", path])).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/it is over 512 MB\. Give a smaller file/),
    });
    expect(takeCensus({ path, file: "lease.docx" }, reader)).toMatchObject({ reason: "it is over 512 MB" });
  });
});

describe("the files of two folders", () => {
  const [composed, decomposed] = ["NFC", "NFD"].map((form) => "Müller".normalize(form));

  function paired(folders) {
    const root = scratch();
    for (const [folder, names] of Object.entries(folders)) {
      mkdirSync(join(root, folder));
      for (const name of names) writeFileSync(join(root, folder, name), "");
    }
    const { pairings } = pairFiles(Object.fromEntries(Object.keys(folders).map((each) => [each, join(root, each)])));
    return pairings.map((each) => Object.keys(folders).map((side) => each[side]?.slice(join(root, side).length + 1)));
  }

  it("pair whatever their capitals, and however an accent is stored", () => {
    const rows = [
      [`${decomposed}.docx`, `${composed}.docx`, `${decomposed}.JSON`, `${decomposed}.DOCX`],
      ["lease.docx", "lease.DOCX", "Lease.json", "LEASE.docx"],
    ];
    const sides = ["before", "after", "gates", "against"].map((side, at) => [side, rows.map((row) => row[at])]);
    expect(paired(Object.fromEntries(sides))).toEqual(rows);
  });

  it("do not pair across an accent or a format", () => {
    expect(paired({ before: ["Muller.docx", "a.docx"], after: [`${composed}.docx`, "a.docm"] })).toHaveLength(4);
  });

  it.runIf(process.platform === "linux")("are named where either could be meant", () => {
    const both = ["lease.DOCX", "lease.docx"];
    expect(() => paired({ before: ["lease.docx"], after: both })).toThrow(/after has lease\.DOCX and lease\.docx/);
    expect(paired({ before: both, after: both })).toEqual(both.map((name) => [name, name]));
  });
});

it.runIf(existsSync("/dev/full"))("gives no verdict where the output cannot be written", () => {
  const full = openSync("/dev/full", "w");
  const command = [main, "validate", join(starterFolder, "mutual-nda.docx"), "--json"];
  const { status, stderr } = spawnSync(process.execPath, command, { stdio: ["ignore", full], encoding: "utf8" });
  closeSync(full);
  expect([status, stderr]).toEqual([2, expect.stringContaining("Cannot write the output: the disk is full")]);
});
