import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { sha256 } from "../../../src/base/hash.js";
import { shipped } from "../../../src/base/system/locations.js";
import { auditCommand } from "../../../src/cli/audit.js";
import { audit } from "../../../src/index.js";
import { auditBoundaries } from "../../../src/workflows/audit/auditor.js";
import { guard } from "../../../src/workflows/audit/policy/schema.js";
import { auditSchema, topics } from "../../../src/workflows/audit/result.js";
import { boundaries, inRun, p, pack, r, seller } from "../../support/build.js";
import { laws, main } from "../../support/cli.js";
import { editPart, scratch } from "../../support/files.js";
import { lacksLibreOffice } from "../../support/libreoffice.js";
import { agent, audited, problems, write } from "./support.js";

const guide = ["audit", "gates", "guard"]
  .map((page) => readFileSync(shipped("docs", "guides", `${page}.md`), "utf8"))
  .join("");
const example = shipped("docs", "audit-example");

describe("the guide", () => {
  const sessions = [...guide.matchAll(/```console\n\$ laws (.*)\n([^`]*)```/g)];

  it("shows what its examples print", () => {
    const runs = sessions.map(([, command]) => laws(command.split(" "), { cwd: example }));
    expect(runs.map(({ stdout }) => stdout)).toEqual(sessions.map(([, , output]) => output));
    expect(runs.map(({ status }) => status)).toEqual([1, 0, 1]);
    expect(JSON.parse(/```json\n([^`]*)```/.exec(guide)[1])).toEqual(
      JSON.parse(readFileSync(join(example, "gates.json"), "utf8")),
    );
  });

  it("has a stop hook that sends the agent back only for a bad redline", () => {
    const cwd = scratch();
    cpSync(example, cwd, { recursive: true });
    writeFileSync(join(cwd, "policy.json"), /```json\n(.*"rules".*)/.exec(guide)[1]);
    const script = /```sh\n(#!\/bin\/sh[^`]*)```/.exec(guide)[1].replaceAll("/opt/guard", ".");
    const hook = (returned) => {
      cpSync(join(cwd, returned), join(cwd, "contract.docx"));
      const laws = `laws() { "${process.execPath}" "${main}" "$@" --consumer none; }`;
      return spawnSync("sh", ["-c", `${laws}\n${script}`], { cwd, encoding: "utf8" });
    };
    expect(hook("sent.docx").status).toBe(0);
    expect(hook("hidden.docx")).toMatchObject({ status: 2, stderr: expect.stringContaining("cannot see") });
  });

  it("names every flag, topic, rule and boundary of the audit", () => {
    const own = auditBoundaries()
      .slice(boundaries.length)
      .filter(({ name }) => !name.startsWith("word-"));
    const names = [
      ...auditCommand.options.map(({ long }) => long),
      ...topics,
      ...Object.keys(guard),
      ...own.map(({ name }) => name),
    ];
    expect(names.filter((name) => !guide.includes(`\`${name}`))).toEqual([]);
  });
});

const [plain, edited] = [p("Pay 10 in May"), p("Pay ", agent.del("10"), agent.ins("20"), " in May")];

async function folders(contents) {
  const root = scratch();
  for (const [folder, files] of Object.entries(contents)) {
    mkdirSync(join(root, folder));
    for (const [name, document] of Object.entries(files)) await write(join(root, folder, `${name}.docx`), document);
  }
  return root;
}

describe("the command", () => {
  it("pairs folders by name, and passes nothing in silence", async () => {
    const damaged = await editPart(await pack(plain), (xml) => xml.replace("</w:p>", ""));
    const cwd = await folders({
      sent: { good: plain, bad: plain, lost: plain, junk: plain, damaged: plain },
      back: { good: edited, bad: p("Pay 70 in May"), stray: plain, junk: Buffer.from("hello"), damaged },
    });
    const run = laws(["audit", "sent", "back", "--consumer", "none", "--json", "--html", "out.html"], { cwd });
    const { documents } = auditSchema.parse(run.json());
    expect(run.status).toBe(2);
    expect(Object.fromEntries(documents.map(({ name, verdict }) => [name.slice(0, -5), verdict]))).toEqual({
      good: "passed",
      bad: "failed",
      damaged: "failed",
      lost: "no-verdict",
      stray: "no-verdict",
      junk: "no-verdict",
    });
    expect(readFileSync(join(cwd, "out.html"), "utf8")).toContain("The later folder has no lost.docx");
  });

  it("gives the same batch with workers, with its causes and the totals of each condition", async () => {
    const hidden = p("Pay 10 in May", agent.ins(r("!", "<w:vanish/>")));
    const cwd = await folders({
      sent: { a: plain, b: plain, c: plain },
      back: { a: edited, b: p("Pay 70 in May"), c: hidden },
      gates: {},
    });
    for (const name of ["a", "b", "c"]) {
      const input = { sha256: sha256(readFileSync(join(cwd, "sent", `${name}.docx`))) };
      const conditions = [{ level: "must", description: "Twenty", accepted: "20" }];
      writeFileSync(join(cwd, "gates", `${name}.json`), JSON.stringify({ formatVersion: 1, input, conditions }));
    }
    const flags = ["audit", "sent", "back", "--gates", "gates", "--policy", "guard", "--json"];
    const [alone, together] = ["1", "2"].map((workers) => laws([...flags, "--workers", workers], { cwd }).json());
    expect(together).toEqual(alone);
    expect(together).toMatchObject({
      causes: { gates: 2, wording: 1, "unseen-change": 1 },
      conditions: [{ description: "Twenty", documents: 3, passed: 1 }],
    });
  });

  it("takes no settings from beside the document", () => {
    const cwd = scratch();
    cpSync(example, cwd, { recursive: true });
    writeFileSync(join(cwd, "laws.config.json"), '{"boundaries": ["missing"]}');
    expect(laws(["audit", "sent.docx", "sent.docx", "--consumer", "none"], { cwd }).status).toBe(0);
  });

  it.each([
    [{ after: "missing.docx" }, "no such file"],
    [{ after: "." }, "only files, or only folders"],
    [{ after: "gates.json" }, "Give a .docx file"],
    [{ html: "sent.docx" }, "one of the inputs"],
    [{ before: "returned.docx", gates: "gates.json" }, "written for another document"],
    [{ against: "returned.docx" }, "is not a redline of"],
  ])("refuses %o", async (given, message) => {
    const folder = scratch();
    cpSync(example, folder, { recursive: true });
    const paths = Object.entries({ before: "sent.docx", after: "second-try.docx", ...given }).map(([key, name]) => [
      key,
      join(folder, name),
    ]);
    await expect(audit({ ...Object.fromEntries(paths), consumer: "none" })).rejects.toMatchObject({
      name: "InputError",
      message: expect.stringContaining(message),
    });
  });
});

describe("a defect", () => {
  const broken = p("Pay 10 in May", agent.ins(inRun("<w:delText>x</w:delText>")));

  it("fails if it is new, and is a note if it is not", async () => {
    expect(await problems(plain, broken)).toEqual([expect.stringMatching(/^validity.*deleted-text-outside-deletion/)]);
    expect(await audited(broken, broken)).toMatchObject({
      verdict: "passed",
      report: expect.stringContaining("already had 1 defect"),
    });
  });

  it("that is disputed fails only if the audit is strict", async () => {
    const sameIds = edited.replace(/w:id="\d+"/g, 'w:id="1"');
    expect([await problems(plain, sameIds), await problems(plain, sameIds, { strict: true })]).toEqual([
      [],
      [expect.stringContaining("duplicate-id")],
    ]);
  });

  it.skipIf(lacksLibreOffice())("may be text that LibreOffice cuts off", async () => {
    const root = await folders({
      a: { good: plain, cut: plain },
      b: { good: edited, cut: plain + r("Stranded") + p() },
    });
    const { documents } = await audit({ before: join(root, "a"), after: join(root, "b"), consumer: "libreoffice" });
    expect(documents.map(({ libreoffice }) => libreoffice)).toEqual(["fails", "loads"]);
  });
});

describe("gates", () => {
  const before = p("Pay 10 in May") + p("Law of ", seller.ins("Delaware"));
  const withEdit = (first) => first + p("Law of ", seller.ins("Delaware"));
  async function graded(after, condition, rest = {}) {
    const [bytes, gates] = [await pack(before), join(scratch(), "gates.json")];
    const input = { sha256: createHash("sha256").update(bytes).digest("hex") };
    writeFileSync(
      gates,
      JSON.stringify({ formatVersion: 1, input, conditions: [{ description: "It", ...condition }], ...rest }),
    );
    return (await audited(bytes, withEdit(after), { gates })).verdict;
  }

  it.each([
    [{ accepted: "Pay 20 in" }, true],
    [{ accepted: "Pay 10" }, false],
    [{ accepted: "w:ins" }, false],
    [{ accepted: "Pay", story: "header" }, false],
    [{ rejected: { regex: "^Law of $" } }, true],
    [{ rejected: "20" }, false],
    [{ change: { kind: "replacement", deletes: "10", inserts: "20", author: "Agent", paragraph: "Pay 10" } }, true],
    [{ change: { inserts: "Delaware" } }, false],
    [{ change: { paragraph: "Law" } }, false],
  ])("%j matches: %s", async (condition, matches) => {
    const verdicts = [
      await graded(edited, { level: "must", ...condition }),
      await graded(edited, { level: "must-not", ...condition }),
    ];
    expect(verdicts).toEqual(matches ? ["passed", "failed"] : ["failed", "passed"]);
  });

  it("count, permit, and are not met by hidden text", async () => {
    expect(await graded(edited, { level: "must", accepted: "ay", count: 2 })).toBe("passed");
    expect(await graded(edited, { level: "must", accepted: "ay", count: 1 })).toBe("failed");
    const may = (deletes) => graded(edited, { level: "may", change: { deletes } }, { otherChanges: "forbidden" });
    expect([await may("10"), await may("May")]).toEqual(["passed", "failed"]);
    const hidden = p("Pay 10 in May", agent.ins(r(" net", "<w:vanish/>")));
    for (const level of ["must", "must-not"]) expect(await graded(hidden, { level, accepted: "net" })).toBe("failed");
  });

  it("that are malformed are refused", async () => {
    await expect(graded(edited, { level: "must" })).rejects.toThrow("exactly one of");
    await expect(graded(edited, { level: "must", accepted: { regex: "(" } })).rejects.toThrow("is not valid");
  });
});

it("scores folders against a reference, with a missing file as none and earlier work left out", async () => {
  const old = p(seller.ins("Earlier"));
  const three = p(seller.ins("A"), "Pay ", seller.del("10"), seller.ins("20"), " in May", seller.ins("!"));
  const root = await folders({
    sent: { one: plain + old, two: plain, three: plain },
    back: { one: edited + old, two: edited },
    model: { one: edited + old, two: three, three: edited },
  });
  const [before, after, against] = ["sent", "back", "model"].map((name) => join(root, name));
  const result = await audit({ before, after, against, consumer: "none" });
  expect(result.against).toMatchObject({
    documents: 3,
    proposals: 5,
    reproduced: 2,
    micro: 0.4,
    macro: expect.closeTo(4 / 9),
  });
  expect(result.documents.at(-1).against.missed.map(({ inserted }) => inserted)).toEqual(["A", "!"]);
  expect(result.report).toContain("(40.0%) pooled; 44.4% averaged by document");
});
