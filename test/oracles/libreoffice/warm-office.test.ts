import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { findLibreOffice, type Installation } from "../../../src/base/system/find-libreoffice.js";
import { WarmOffice } from "../../../src/oracles/libreoffice/warm-office.js";
import { lacksLibreOffice } from "../../support/libreoffice.js";
import { agreement, broken, docx, paragraph, run, tome } from "./packages.js";
import { patiently, type Traces, traceTest } from "./traces.js";

const installation = findLibreOffice() as Installation;
const paid = { loaded: true, text: "Pay in thirty days." };

const by = 'w:author="Ann" w:date="2024-01-01T00:00:00Z"';
const inserted = (text: string): string => `<w:ins w:id="1" ${by}>${run(text)}</w:ins>`;
const deleted = (text: string): string => `<w:del w:id="2" ${by}><w:r><w:delText>${text}</w:delText></w:r></w:del>`;
const table = (cell: string): string =>
  `<w:tbl><w:tblGrid><w:gridCol w:w="4000"/></w:tblGrid><w:tr><w:tc>${cell}</w:tc></w:tr></w:tbl><w:p/>`;
const redline = (place: string): string =>
  `<w:p>${run(`${place}-kept `)}${inserted(`${place}-inserted`)}${run(" ")}${deleted(`${place}-deleted`)}</w:p>`;

function notes(kind: "footnote" | "endnote"): string {
  return `<w:${kind} w:type="separator" w:id="-1"><w:p/></w:${kind}>
    <w:${kind} w:type="continuationSeparator" w:id="0"><w:p/></w:${kind}>
    <w:${kind} w:id="1">${redline(kind)}</w:${kind}>`;
}

const margins = (["header", "footer"] as const).flatMap((kind) =>
  ["default", "first", "even"].map((type) => ({ kind, type, id: `${type}_${kind}` })),
);

function everyPlace(): Promise<Buffer> {
  const references = margins.map(({ kind, type, id }) => `<w:${kind}Reference w:type="${type}" r:id="${id}"/>`);
  const body = `${redline("body")}${table(redline("cell") + table(redline("nested")))}
    <w:sdt><w:sdtPr/><w:sdtContent>${redline("control")}</w:sdtContent></w:sdt>
    <w:p><w:sdt><w:sdtPr/><w:sdtContent>${run("inline-control")}</w:sdtContent></w:sdt></w:p>
    <w:p><w:hyperlink w:anchor="top">${inserted("hyperlink")}</w:hyperlink></w:p>
    <w:p>${run("un")}<w:r><w:footnoteReference w:id="1"/></w:r>${run("broken")}<w:r><w:endnoteReference w:id="1"/></w:r></w:p>
    <w:p><w:r><w:pict><v:rect style="position:absolute;width:200pt;height:50pt">
      <v:textbox><w:txbxContent>${redline("box")}</w:txbxContent></v:textbox></v:rect></w:pict></w:r></w:p>
    <w:sectPr>${references.join("")}<w:titlePg/></w:sectPr>`;
  return docx(body, {
    parts: [
      ...margins.map(({ kind, id }) => ({ id, kind, content: redline(id) })),
      { id: "footnotes", kind: "footnotes", content: notes("footnote") },
      { id: "endnotes", kind: "endnotes", content: notes("endnote") },
      { id: "settings", kind: "settings", content: "<w:evenAndOddHeaders/>" },
    ],
  });
}

function tracedOffice(options?: { timeoutMs: number }, using: Installation = installation): [WarmOffice, Traces] {
  const traces = traceTest();
  const office = new WarmOffice(using, options);
  onTestFinished(() => office.close());
  return [office, traces];
}

async function untilLoading({ folder }: Traces, document: Buffer): Promise<void> {
  const size = (): number => statSync(join(folder, readdirSync(folder)[0] ?? "", "document.docx")).size;
  await expect.poll(size, patiently).toBe(document.length);
}

describe.skipIf(lacksLibreOffice())("a warm LibreOffice", () => {
  describe("given documents", () => {
    let office: WarmOffice;
    beforeAll(() => {
      office = new WarmOffice(installation);
    });
    afterAll(() => office.close());

    it("returns kept, inserted and deleted text from every place", async () => {
      const places = [
        "body",
        "cell",
        "nested",
        "control",
        "box",
        "footnote",
        "endnote",
        ...margins.map(({ id }) => id),
      ];
      const words = places.flatMap((place) => ["kept", "inserted", "deleted"].map((state) => `${place}-${state}`));
      const load = await office.load(await everyPlace());
      const text = load.loaded ? load.text : load.reason;
      expect([...words, "inline-control", "hyperlink", "unbroken"].filter((word) => !text.includes(word))).toEqual([]);
      expect(text).not.toContain("Ann");
    });

    it("keeps awkward characters and spacing", async () => {
      const body = `<w:p>${run(" a   &lt;&amp;&gt;\u00a0😀 e\u0301 שלום")}<w:r><w:tab/><w:t>b</w:t><w:br/><w:t>c</w:t></w:r></w:p>`;
      expect(await office.load(await docx(body))).toEqual({
        loaded: true,
        text: " a   <&>\u00a0😀 e\u0301 שלום\tb\nc",
      });
    });

    it("loads a Strict document", async () => {
      expect(await office.load(await docx(paragraph(paid.text), { dialect: "strict" }))).toEqual(paid);
    });

    it.each(Object.entries(broken))("refuses %s and goes on", async (_, make) => {
      expect(await office.load(await make())).toMatchObject({ loaded: false });
      expect(await office.load(await agreement())).toEqual(paid);
    });

    it("gives each of several concurrent loads its own text", async () => {
      const texts = ["one", "two", "three", "four"];
      const loads = await Promise.all(texts.map(async (text) => office.load(await docx(paragraph(text)))));
      expect(loads).toEqual(texts.map((text) => ({ loaded: true, text })));
    });
  });

  it("starts on the first load and leaves nothing after closing", async () => {
    const [office, traces] = tracedOffice();
    expect(traces.remaining()).toEqual([]);
    await office.load(await agreement());
    expect(traces.remaining()).not.toEqual([]);
    await office.close();
    expect(traces.remaining()).toEqual([]);
    await expect(office.load(await agreement())).rejects.toThrow("closed");
  });

  it("reports a hang and starts afresh", async () => {
    const [office, traces] = tracedOffice({ timeoutMs: 8_000 });
    await office.load(await agreement());
    process.kill(await traces.office(), "SIGSTOP");
    expect(await office.load(await agreement())).toEqual({ loaded: false, reason: expect.stringContaining("hung") });
    expect(traces.remaining()).toEqual([]);
    expect(await office.load(await agreement())).toEqual(paid);
  });

  it("reports a crash and starts afresh", async () => {
    const [office, traces] = tracedOffice();
    const document = await tome();
    const load = office.load(document);
    await untilLoading(traces, document);
    process.kill(await traces.office(), "SIGKILL");
    expect(await load).toEqual({ loaded: false, reason: "LibreOffice crashed" });
    expect(await office.load(await agreement())).toEqual(paid);
  });

  it.each(["soffice.bin", "bridge.py"])("does not blame the next document when %s dies while idle", async (name) => {
    const [office, traces] = tracedOffice();
    await office.load(await agreement());
    const bridge = traces.processes().find(({ command }) => command.includes(name));
    process.kill(name === "bridge.py" ? Number(bridge?.pid) : await traces.office(), "SIGKILL");
    expect(await office.load(await agreement())).toEqual(paid);
    await office.close();
    expect(traces.remaining()).toEqual([]);
  });

  it("gives no verdict on a load that closing interrupts", async () => {
    const [office, traces] = tracedOffice();
    const document = await tome();
    const rejection = expect(office.load(document)).rejects.toThrow("closed");
    await untilLoading(traces, document);
    await office.close();
    await rejection;
    expect(traces.remaining()).toEqual([]);
  });

  it.each(["soffice", "python"])("throws when %s cannot be started", async (program) => {
    const [office, traces] = tracedOffice(undefined, {
      ...installation,
      [program]: join(import.meta.dirname, "absent"),
    });
    await expect(office.load(await agreement())).rejects.toThrow(/did not start.*absent/s);
    expect(traces.remaining()).toEqual([]);
  });
});
