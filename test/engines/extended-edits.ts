import {
  bold,
  center,
  commented,
  comments,
  del,
  end,
  field,
  fldChar,
  footnote,
  inRun,
  ins,
  link,
  mark,
  noteReference,
  p,
  pPr,
  r,
  sdt,
  start,
  tbl,
  tc,
  tcPr,
  textBox,
  tr,
  trPr,
} from "../support/build.js";
import { mine } from "../support/requests.js";

// The results are written out by hand from docs/reference/edits.md.

export const png = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";
const [newMark, goneMark] = [() => mark(mine.flag("ins")), () => mark(mine.flag("del"))];
const [newLine, goneLine] = [(...runs) => p(newMark(), mine.ins(...runs)), (text) => p(goneMark(), mine.del(text))];
const range = (kind, attributes = "") => {
  const opening = mine.flag(`${kind}RangeStart`, attributes);
  return [opening, `<w:${kind}RangeEnd ${/w:id="\d+"/.exec(opening)[0]}/>`];
};
const moved = (kind, text) => range(kind, 'w:name="move1"').join(mine[kind](text));
const movedLine = (kind, content) =>
  range(kind, 'w:name="move1"')
    .join(`${content}</w:p>`)
    .replace(/^/, `<w:p>${mark(mine.flag(kind), center)}`);
const control = (content) =>
  `<w:sdt><w:sdtPr><w:tag w:val="t"/></w:sdtPr><w:sdtContent>${content}</w:sdtContent></w:sdt>`;
const marked = (kind, content) => {
  const [opening, closing] = [range(`customXml${kind}`), range(`customXml${kind}`)];
  return opening[0] + control(opening[1] + content + closing[0]) + closing[1];
};
const columns = (...widths) => widths.map((width) => `<w:gridCol w:w="${width}"/>`).join("");
const grid = (now, old) =>
  `<w:tblGrid>${columns(...now)}${old ? `<w:tblGridChange w:id="9"><w:tblGrid>${columns(...old)}</w:tblGrid></w:tblGridChange>` : ""}</w:tblGrid>`;
const table = (...content) => tbl(...content) + p();
const tblPr = (inside) => `<w:tblPr>${inside}</w:tblPr>`;
const tblPrEx = (inside) => `<w:tblPrEx>${inside}</w:tblPrEx>`;
const sectPr = (inside) => `<w:sectPr>${inside}</w:sectPr>`;
const [autoWidth, width] = ['<w:tblW w:w="0" w:type="auto"/>', '<w:tcW w:w="2000" w:type="dxa"/>'];
const [look, bottom] = ['<w:tblLook w:val="0000"/>', '<w:vAlign w:val="bottom"/>'];
const shd = '<w:shd w:val="clear" w:color="auto" w:fill="EEEEEE"/>';
const raised = (inside) => inRun(`<w:rPr><w:vertAlign w:val="superscript"/></w:rPr>${inside}`);
const code = (text) => fldChar("begin") + inRun(`<w:instrText>${text}</w:instrText>`) + fldChar("separate");
const styles = '<w:style w:type="paragraph" w:styleId="Q1"><w:name w:val="Quote"/></w:style>';
const list = (id, format) =>
  `<w:abstractNum w:abstractNumId="${id}"><w:lvl w:ilvl="0"><w:numFmt w:val="${format}"/></w:lvl></w:abstractNum>`;
const num = (id) => `<w:num w:numId="${id}"><w:abstractNumId w:val="${id}"/></w:num>`;
const numbering = list(4, "decimal") + list(7, "bullet") + num(4) + num(7);
const numPr = (id, record = "") => `<w:numPr><w:ilvl w:val="0"/><w:numId w:val="${id}"/>${record}</w:numPr>`;
const remark = (id, text) =>
  `<w:comment w:id="${id}" w:author="Counsel" w:date="2024-01-03T10:00:00Z">${p(inRun("<w:annotationRef/>"), text)}</w:comment>`;
const twinBoxes = (content) =>
  p(
    inRun(
      `<mc:AlternateContent>${['mc:Choice Requires="v"', "mc:Fallback"]
        .map((tag) => `<${tag}>${textBox(content()).slice(5, -6)}</${tag.split(" ")[0]}>`)
        .join("")}</mc:AlternateContent>`,
    ),
  );
const notes = { footnotes: footnote(1, p("One")) };
const italic = "<w:i/>";
export const question = { index: 0, comment: { id: "0", author: "Seller", text: "Why?" } };

/** name: [before, edit, tracked, direct]. An address is `[paragraph, text, start, end]`. */
export const extendedEdits = {
  "move text": [
    p("a", r("bc", bold)) + p("xy"),
    { kind: "move-text", at: [0, "abc", 1, 2], to: [1, "xy", 1], attach: "previous" },
    p("a", moved("moveFrom", r("b", bold)), r("c", bold)) + p("x", moved("moveTo", r("b", bold)), "y"),
    p("a", r("c", bold)) + p("x", r("b", bold), "y"),
  ],
  "move a paragraph with a control": [
    p("a") + p(pPr(center), control(r("b"))) + p("c"),
    { kind: "move-paragraph", at: [1, "b"], to: [0, "a"] },
    movedLine("moveTo", marked("MoveTo", mine.moveTo("b"))) +
      p("a") +
      movedLine("moveFrom", marked("MoveFrom", mine.moveFrom("b"))) +
      p("c"),
    p(pPr(center), control(r("b"))) + p("a") + p("c"),
  ],
  "delete a range over a table and a section break": [
    p("ab") + tbl(tr("t")) + p(pPr(sectPr(bottom)), "s") + p("cd"),
    { kind: "delete-range", at: [0, "ab", 1, 2], to: [3, "cd", 0, 1] },
    p(goneMark(), "a", mine.del("b")) +
      tbl(tr(trPr(mine.flag("del")), tc(goneLine("t")))) +
      p(pPr(`<w:rPr>${mine.flag("del")}</w:rPr>${sectPr(bottom)}`), mine.del("s")) +
      p(mine.del("c"), "d"),
    p("ad"),
  ],
  "comment on part of a pending insertion": [
    p(ins("abc")),
    { kind: "add-comment", at: [0, "abc", 1, 2], text: "Hm" },
    { body: p(ins("a"), commented(ins("b")), ins("c")), comments: remark(0, "Hm") },
  ],
  "delete a comment": [
    { body: p(commented("a")), comments },
    { kind: "delete-comment", at: [0, "a"], ...question },
    p("a"),
  ],
  "edit a comment's text": [
    { body: p(commented("a")), comments },
    { kind: "delete-text", at: [0, "Why?", 3, 4, { story: "comment", part: "word/comments.xml", note: "0" }] },
    { body: p(commented("a")), comments: comments.replace(p("Why?"), p("Why", mine.del("?"))) },
    { body: p(commented("a")), comments: comments.replace("?", "") },
  ],
  "edit a text box and its fallback": [
    twinBoxes(() => p("ab")),
    { kind: "replace-text", at: [0, "ab", 1, 2, { story: "text-box", box: 0 }], text: "x" },
    twinBoxes(() => p("a", mine.del("b"), mine.ins("x"))),
    twinBoxes(() => p("ax")),
  ],
  "insert a note": [
    { body: p("a", noteReference(1)), ...notes },
    { kind: "insert-note", at: [0, "a", 0], attach: "previous", type: "footnote", text: "New" },
    {
      body: p(mine.ins(raised('<w:footnoteReference w:id="2"/>')), "a", noteReference(1)),
      footnotes: notes.footnotes + footnote(2, newLine(raised("<w:footnoteRef/>"), " New")),
    },
    {
      body: p(raised('<w:footnoteReference w:id="2"/>'), "a", noteReference(1)),
      footnotes: notes.footnotes + footnote(2, p(raised("<w:footnoteRef/>"), " New")),
    },
  ],
  "delete a note": [
    { body: p(inRun('<w:t>a</w:t><w:footnoteReference w:id="1"/>')), ...notes },
    { kind: "delete-note", at: [0, "a"], index: 0 },
    { body: p("a", mine.del(noteReference(1))), ...notes },
    p("a"),
  ],
  "insert a link": [
    p("ab"),
    { kind: "insert-hyperlink", at: [0, "ab", 1], attach: "next", text: "x", url: "https://example.com/?a&b" },
    ...[mine.ins("x"), r("x")].map((content) => ({
      body: p("a", `<w:hyperlink r:id="new">${content}</w:hyperlink>`, "b"),
      links: { new: "https://example.com/?a&b" },
    })),
  ],
  "delete a link, counting a deleted one": [
    p(link(del("a")), link("b")),
    { kind: "delete-hyperlink", at: [0, "b"], index: 1 },
    p(link(del("a")), link(mine.del("b"))),
    p(link(del("a")), link()),
  ],
  "delete a picture": [
    p(inRun("<w:t>a</w:t><w:pict><v:shape/></w:pict>")),
    { kind: "delete-image", at: [0, "a"], index: 0 },
    p("a", mine.del(inRun("<w:pict><v:shape/></w:pict>"))),
    p("a"),
  ],
  "insert a field": [
    p("a"),
    { kind: "insert-field", at: [0, "a", 1], attach: "previous", instruction: "PAGE", text: "1" },
    p("a", mine.ins(field("PAGE", "1"))),
    p("a", field("PAGE", "1")),
  ],
  "insert a table of contents": [
    p("a"),
    { kind: "insert-toc", at: [0, "a"], instruction: "TOC", entries: ["x", "y"] },
    newLine(code("TOC"), "x") + newLine("y", fldChar("end")) + p("a"),
    p(code("TOC"), "x") + p("y", fldChar("end")) + p("a"),
  ],
  "delete a field over two paragraphs, with one inside": [
    p("a", code("TOC"), field("PAGE", "1")) + p("y", fldChar("end"), "b"),
    { kind: "delete-field", at: [0, "a1"], index: 0 },
    p(goneMark(), "a", mine.del(code("TOC"), field("PAGE", "1"))) + p(mine.del("y", fldChar("end")), "b"),
    p("ab"),
  ],
  "delete a simple field": [
    p(field("DATE", "0"), `<w:fldSimple w:instr="PAGE">${r("1")}</w:fldSimple>`),
    { kind: "delete-field", at: [0, "01"], index: 1 },
    p(field("DATE", "0"), mine.del(field("PAGE", "1"))),
    p(field("DATE", "0")),
  ],
  "insert a control": [
    p("a"),
    { kind: "insert-control", at: [0, "a", 1], attach: "previous", tag: "t", text: "x" },
    p("a", marked("Ins", mine.ins("x"))),
    p("a", control(r("x"))),
  ],
  "delete a control": [
    p(sdt("a"), control(start() + r("b") + end())),
    { kind: "delete-control", at: [0, "ab"], index: 1 },
    p(sdt("a"), marked("Del", start() + r("b") + end())),
    p(sdt("a"), start(), "b", end()),
  ],
  "insert a table": [
    p("a"),
    { kind: "insert-table", at: [0, "a"], rows: [["x"]] },
    tbl(tblPr(autoWidth), grid([2000]), tr(trPr(mine.flag("ins")), tc(tcPr(width), newLine("x")))) + p("a"),
    tbl(tblPr(autoWidth), grid([2000]), tr(tc(tcPr(width), "x"))) + p("a"),
  ],
  "delete a nested table": [
    table(tr(tc(table(tr("a"))))),
    { kind: "delete-table", at: [0, "a"] },
    table(tr(tc(table(tr(trPr(mine.flag("del")), tc(goneLine("a"))))))),
    table(tr(tc(p()))),
  ],
  "insert a column": [
    table(grid([1, 2]), tr("a", tc(tcPr(shd), "b"))),
    { kind: "insert-column", at: [1, "b"], position: "before", cells: ["x"] },
    table(grid([1, 2, 2], [1, 2]), tr("a", tc(tcPr(shd + mine.flag("cellIns")), newLine("x")), tc(tcPr(shd), "b"))),
    table(grid([1, 2, 2]), tr("a", tc(tcPr(shd), "x"), tc(tcPr(shd), "b"))),
  ],
  "delete a column": [
    table(grid([1, 2]), tr("a", "b")),
    { kind: "delete-column", at: [0, "a"] },
    table(grid([2], [1, 2]), tr(tc(tcPr(mine.flag("cellDel")), goneLine("a")), "b")),
    table(grid([2]), tr("b")),
  ],
  "merge cells": [
    table(grid([1]), tr("a"), tr("b")),
    { kind: "merge-cells", at: [0, "a"] },
    table(
      grid([1]),
      tr(tc(tcPr(mine.flag("cellMerge", 'w:vMerge="rest"')), "a")),
      tr(tc(tcPr(mine.flag("cellMerge", 'w:vMerge="cont"')), "b")),
    ),
    table(grid([1]), tr(tc(tcPr('<w:vMerge w:val="restart"/>'), "a")), tr(tc(tcPr("<w:vMerge/>"), "b"))),
  ],
  "format a table": [
    table(tblPr(look), tr("a")),
    { kind: "format-table", at: [0, "a"], format: { alignment: "center", shading: "EEEEEE" } },
    table(tblPr(center + shd + look + mine.change("tblPr", look)), tr("a")),
    table(tblPr(center + shd + look), tr("a")),
  ],
  "format a row": [
    table(tr("a")),
    { kind: "format-row", at: [0, "a"], format: { cantSplit: true, shading: "EEEEEE" } },
    table(tr(tblPrEx(shd + mine.change("tblPrEx")), trPr(`<w:cantSplit/>${mine.change("trPr")}`), "a")),
    table(tr(tblPrEx(shd), trPr("<w:cantSplit/>"), "a")),
  ],
  "format a cell": [
    table(tr(tc(tcPr("<w:noWrap/>"), "a"))),
    { kind: "format-cell", at: [0, "a"], format: { verticalAlignment: "bottom", shading: "EEEEEE" } },
    table(tr(tc(tcPr(`${shd}<w:noWrap/>${bottom}${mine.change("tcPr", "<w:noWrap/>")}`), "a"))),
    table(tr(tc(tcPr(`${shd}<w:noWrap/>${bottom}`), "a"))),
  ],
  "format a cell as it already is": [
    table(tr(tc(tcPr(shd), "a"))),
    { kind: "format-cell", at: [0, "a"], format: { shading: "EEEEEE" } },
    table(tr(tc(tcPr(shd), "a"))),
  ],
  "format the first of two sections": [
    p("a") + p(pPr(sectPr('<w:pgNumType w:fmt="lowerRoman"/>'))) + p() + sectPr(bottom),
    { kind: "format-section", at: [0, "a"], format: { firstPageNumber: 3 } },
    ...[mine.change("sectPr", '<w:pgNumType w:fmt="lowerRoman"/>'), ""].map(
      (record) =>
        p("a") + p(pPr(sectPr(`<w:pgNumType w:fmt="lowerRoman" w:start="3"/>${record}`))) + p() + sectPr(bottom),
    ),
  ],
  "format a mark": [
    p("a"),
    { kind: "format-mark", at: [0, "a"], format: { bold: true } },
    p(mark(bold + mine.change("rPr")), "a"),
    p(mark(bold), "a"),
  ],
  "set a style by its name": [
    { body: p("a"), styles },
    { kind: "set-style", at: [0, "a"], style: "Quote" },
    ...[mine.change("pPr"), ""].map((record) => ({ body: p(pPr(`<w:pStyle w:val="Q1"/>${record}`), "a"), styles })),
  ],
  "number a paragraph": [
    { body: p("a"), numbering },
    { kind: "set-numbering", at: [0, "a"], list: 1, level: 0 },
    ...[mine.flag("ins"), ""].map((record) => ({ body: p(pPr(numPr(7, record)), "a"), numbering })),
  ],
  "change a paragraph's list": [
    { body: p(pPr(numPr(4)), "a"), numbering },
    { kind: "set-numbering", at: [0, "a"], list: 1, level: 0 },
    ...[mine.change("pPr", numPr(4)), ""].map((record) => ({ body: p(pPr(numPr(7) + record), "a"), numbering })),
  ],
  "take numbering off": [
    { body: p(pPr(numPr(4)), "a"), numbering },
    { kind: "set-numbering", at: [0, "a"], level: 0 },
    ...[mine.change("pPr", numPr(4)), ""].map((record) => ({ body: p(pPr(record), "a"), numbering })),
  ],
  "replace all of a run's properties": [
    p(r("a", bold)),
    {
      kind: "format-run",
      at: [0, "a"],
      format: { strike: true },
      runProperties: `<w:rPr>${italic}<w14:cntxtAlts/></w:rPr>`,
    },
    p(r("a", `${italic}<w14:cntxtAlts/>${mine.change("rPr", bold)}`)),
    p(r("a", `${italic}<w14:cntxtAlts/>`)),
  ],
  "replace a paragraph's properties, and keep its mark's": [
    p(mark(bold, "<w:keepNext/>"), "a"),
    { kind: "format-paragraph", at: [0, "a"], format: {}, paragraphProperties: pPr(center) },
    p(pPr(`${center}<w:rPr>${bold}</w:rPr>${mine.change("pPr", "<w:keepNext/>")}`), "a"),
    p(mark(bold, center), "a"),
  ],
  "add a paragraph with given properties": [
    p("a") + p("b"),
    {
      kind: "insert-paragraph",
      at: [0, "a"],
      position: "after",
      text: "x",
      paragraphProperties: pPr(center),
      runProperties: `<w:rPr>${italic}</w:rPr>`,
    },
    p("a") + p(mark(mine.flag("ins"), center), mine.ins(r("x", italic))) + p("b"),
    p("a") + p(pPr(center), r("x", italic)) + p("b"),
  ],
};
