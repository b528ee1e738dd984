// What Word is recorded to do, a row for each rule. docs/concepts/word.md names the sources.
import {
  bold,
  center,
  change,
  commented,
  comments,
  del,
  end,
  field,
  flag,
  fldChar,
  footnote,
  inRun,
  ins,
  link,
  mark,
  moveFrom,
  moveTo,
  noteReference,
  p,
  pack,
  pPr,
  r,
  sdt,
  seller,
  start,
  tbl,
  tc,
  tcPr,
  tr,
  trPr,
  withPart,
} from "./build.js";

const w = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"';
const wordType = "application/vnd.openxmlformats-officedocument.wordprocessingml";
const right = '<w:jc w:val="right"/>';
const code = inRun("<w:instrText>PAGE</w:instrText>");
const range = (name, id, attributes = "") => [
  `<w:${name}Start w:id="${id}" w:author="Buyer" w:date="2024-01-01T10:00:00Z" ${attributes}/>`,
  `<w:${name}End w:id="${id}"/>`,
];
const [from, to] = [range("moveFromRange", 1, 'w:name="m"'), range("moveToRange", 2, 'w:name="m"')];
const moved = (...typed) =>
  p("a", from[0], moveFrom("bc"), from[1]) + p("d", to[0], moveTo("b"), ...typed, moveTo("c"), to[1]);
const [opening, closing] = [range("customXmlInsRange", 3), range("customXmlInsRange", 4)];
const newControl = p("a", opening[0], sdt(opening[1] + ins("b") + closing[0]), closing[1]);

const size = '<w:pgSz w:w="11906" w:h="16838"/>';
const margin = (left) =>
  `<w:pgMar w:top="9" w:right="9" w:bottom="9" w:left="${left}" w:header="9" w:footer="9" w:gutter="0"/>`;
const columns = '<w:cols w:num="2"/>';
const section = (...members) => `<w:sectPr>${members.join("")}</w:sectPr>`;
const header = '<w:headerReference w:type="default" r:id="header"/>';

const columnsOf = (widths) => widths.map((width) => `<w:gridCol w:w="${width}"/>`).join("");
const grid = (widths, old = undefined) =>
  `<w:tblGrid>${columnsOf(widths)}${old ? `<w:tblGridChange w:id="9"><w:tblGrid>${columnsOf(old)}</w:tblGrid></w:tblGridChange>` : ""}</w:tblGrid>`;
const tblPr = (inside = "") => `<w:tblPr>${inside}</w:tblPr>`;
const wide = (width, span = 1) =>
  `<w:tcW w:w="${width}" w:type="dxa"/>${span > 1 ? `<w:gridSpan w:val="${span}"/>` : ""}`;
const cell = (text, properties) => tc(tcPr(properties), p(text));
const table = (...parts) => tbl(...parts) + p("z");
const indent = '<w:tblInd w:w="100" w:type="dxa"/>';
const twoByTwo = (second) => table(tblPr(), grid([100, 200]), tr(cell("a", wide(100)), cell("b", wide(200))), second);

const level = '<w:ind w:left="720" w:hanging="360"/>';
const numbering = `<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:numFmt w:val="decimal"/>${pPr(level)}</w:lvl></w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>`;
const listed = (ilvl) => `<w:numPr>${ilvl ? '<w:ilvl w:val="0"/>' : ""}<w:numId w:val="1"/></w:numPr>`;

const math = (...content) => `<m:oMath>${content.join("")}</m:oMath>`;
const mathRun = (text, wrap = (inside) => inside) => `<m:r>${wrap(`<m:t>${text}</m:t>`)}</m:r>`;
const power = (control, base) =>
  `<m:sSup><m:sSupPr><m:ctrlPr>${control}</m:ctrlPr></m:sSupPr><m:e>${base}</m:e><m:sup/></m:sSup>`;

const placeholder = '<w:placeholder><w:docPart w:val="Prompt"/></w:placeholder>';
const withPrompt = async (body) =>
  withPart(
    await pack(body),
    "glossary/document.xml",
    "glossaryDocument",
    `${wordType}.document.glossary+xml`,
    `<w:glossaryDocument ${w}><w:docParts><w:docPart><w:docPartPr><w:name w:val="Prompt"/></w:docPartPr><w:docPartBody>${p("Enter a name")}</w:docPartBody></w:docPart></w:docParts></w:glossaryDocument>`,
  );
const picture = inRun('<w:pict><v:shape><v:imagedata r:id="picture"/></v:shape></w:pict>');
const withPicture = async (body) =>
  withPart(await pack(body), "media/a.png", "image", "image/png", "picture", "picture");

const anchors = (id, ...content) => commented(...content).replaceAll('w:id="0"', `w:id="${id}"`);
const withThread = async (body, ids) =>
  withPart(
    await pack({
      body,
      comments: ids
        .map(
          (id) =>
            `<w:comment w:id="${id}" w:author="Seller"><w:p w14:paraId="0000000${id}">${r(`No. ${id}`)}</w:p></w:comment>`,
        )
        .join(""),
    }),
    "commentsExtended.xml",
    "http://schemas.microsoft.com/office/2011/relationships/commentsExtended",
    `${wordType}.commentsExtended+xml`,
    `<w15:commentsEx xmlns:w15="http://schemas.microsoft.com/office/word/2012/wordml">${ids.map((id) => `<w15:commentEx w15:paraId="0000000${id}" ${id === 2 ? 'w15:paraIdParent="00000001" ' : ""}w15:done="1"/>`).join("")}</w15:commentsEx>`,
  );

/**
 * `accept` and `reject` are Word's results. `other` is a result of the first of them that is not Word's, and what
 * it earns: the name of a warning, `violation`, or `open` where it passes. Only the Buyer's revisions are resolved.
 */
export const wordRules = {
  "an insertion, at any depth": { before: p(link("a", ins("b"))), accept: p(link("ab")), reject: p(link("a")) },
  "a deletion": { before: p("a", del("b")), accept: p("a"), reject: p("ab") },
  "a deletion in another's insertion": {
    before: p("a", seller.ins(del("b"))),
    accept: p("a"),
    reject: p("a", seller.ins("b")),
  },
  "an inserted field whose result is unmarked": {
    before: p("a", ins(fldChar("begin"), code), fldChar("separate"), "4", ins(fldChar("end"))),
    reject: p("a"),
    accept: p("a", field("PAGE", "4")),
    other: [p("a4"), "violation"],
  },
  "a deleted field": { before: p("a", del(field("PAGE", "4"))), accept: p("a"), reject: p("a", field("PAGE", "4")) },
  "a move": { before: moved(), accept: p("a") + p("dbc"), reject: p("abc") + p("d") },
  "a move that was typed in": {
    before: moved(seller.ins("x")),
    reject: p("abc") + p("d"),
    accept: p("a") + p("db", seller.ins("x"), "c"),
    other: [p("abc") + p("d", seller.ins("x")), "open"],
  },
  "a link in a move": {
    before: p("a", from[0], moveFrom("b"), from[1], to[0], moveTo("b"), link(), to[1], link()),
    reject: p("ab", link(), link()),
    other: [p("ab", link()), "open"],
  },
  "halves of a move with no ranges": { before: p(moveFrom("a"), "b", moveTo("a")), accept: p("ba"), reject: p("ab") },
  "a destination with no source": {
    before: p("a", to[0], moveTo("b"), to[1]),
    reject: p("ab"),
    accept: p("ab"),
    other: [p("a"), "violation"],
  },
  "a deleted paragraph mark": {
    before: p(mark(flag("del"), center), "a") + p(pPr(right), "b"),
    accept: p(pPr(right), "ab"),
    reject: p(pPr(center), "a") + p(pPr(right), "b"),
    other: [p(pPr(center), "ab"), "join-keeps-first-format"],
  },
  "an inserted paragraph mark": {
    before: p(mark(flag("ins"), center), "a") + p(pPr(right), "b"),
    reject: p(pPr(right), "ab"),
    accept: p(pPr(center), "a") + p(pPr(right), "b"),
  },
  "a deleted mark in a cell": { before: table(tr(tc(p(mark(flag("del")), "a"), "b"))), accept: table(tr("ab")) },
  "a whole deleted paragraph": {
    before: p(mark(flag("del"), center), del("a")) + p("b"),
    accept: p("b"),
    other: [p(pPr(center), "b"), "violation"],
  },
  "the body's last paragraph": {
    before: p("a") + p(mark(flag("del")), del("b")),
    accept: p("a"),
    other: [p("a") + p(), "empty-last-paragraph-kept"],
  },
  "a cell's last paragraph": {
    before: table(tr(tc("a", p(mark(flag("ins")), ins("b"))))),
    reject: table(tr(tc("a", p()))),
    other: [table(tr("a")), "empty-cell-paragraph-dropped"],
  },
  "a deleted mark before a table": {
    before: p(mark(flag("del")), start(), "a") + end() + table(tr("b")),
    accept: table(tr(tc(p(start(), "a", end(), "b")))),
    other: [p(start(), "a") + end() + table(tr("b")), "text-stays-before-table"],
  },
  "a bookmark around a paragraph that enters a table": {
    before: start() + p(mark(flag("del")), "a") + end() + table(tr("b")),
    accept: table(tr(tc(p(start(), "a", end(), "b")))),
  },
  "a deleted mark at a control's end": {
    before: sdt(p(mark(flag("del") + bold, center), "a")) + p(pPr(right), "b"),
    accept: sdt(p("a")) + p(pPr(right), "b"),
    other: [sdt(p(mark(bold, center), "a")) + p(pPr(right), "b"), "format-kept-at-end-of-control"],
  },
  "a deleted mark before a control": {
    before: p(mark(flag("del"), center), "a") + sdt(p(mark(bold, right), "b")),
    accept: p(mark(bold, right), "a") + sdt(p(mark(bold, right), "b")),
    other: [p(pPr(center), "a") + sdt(p(mark(bold, right), "b")), "format-kept-before-control"],
  },
  "a run's format": {
    before: p(r("a", `<w:i/>${change("rPr", bold)}`)),
    accept: p(r("a", "<w:i/>")),
    reject: p(r("a", bold)),
  },
  "a mark's format": {
    before: p(mark(`${seller.flag("ins")}<w:i/>${change("rPr", bold)}`), "a") + p("b"),
    reject: p(mark(seller.flag("ins") + bold), "a") + p("b"),
  },
  "a paragraph's format": {
    before: p(pPr(`${right}<w:rPr>${bold}</w:rPr>${change("pPr", center)}`), "a"),
    reject: p(mark(bold, center), "a"),
    accept: p(mark(bold, right), "a"),
  },
  "a list paragraph's format": {
    before: { numbering, body: p(pPr(change("pPr", listed(false) + level)), "a") },
    reject: { numbering, body: p(pPr(listed(true)), "a") },
    other: [{ numbering, body: p(pPr(listed(false) + level), "a") }, "list-format-not-tidied"],
  },
  "a list paragraph's own indent": {
    before: { numbering, body: p(pPr(change("pPr", `${listed(true)}<w:ind w:left="721" w:hanging="360"/>`)), "a") },
    reject: { numbering, body: p(pPr(`${listed(true)}<w:ind w:left="721" w:hanging="360"/>`), "a") },
    other: [{ numbering, body: p(pPr(listed(true)), "a") }, "violation"],
  },
  "a part of the level's indent": {
    before: { numbering, body: p(pPr(change("pPr", `${listed(true)}<w:ind w:hanging="360"/>`)), "a") },
    reject: { numbering, body: p(pPr(listed(true)), "a") },
  },
  "a row whose cells alone were changed": {
    before: table(tblPr(), grid([100]), tr(trPr("<w:cantSplit/>"), cell("a", `<w:noWrap/>${change("tcPr")}`))),
    reject: table(tblPr(), grid([100]), tr(trPr("<w:cantSplit/>"), "a")),
    other: [table(tblPr(), grid([100]), tr("a")), "open"],
  },
  "a record that changes nothing": {
    before: p(r("a", bold + change("rPr", bold))),
    accept: p(r("a", bold)),
    reject: p(r("a", bold)),
  },
  "a section's record of what changed": {
    before: { header: p("h"), body: p("a") + section(header, size, margin(1), change("sectPr", margin(2))) },
    reject: { header: p("h"), body: p("a") + section(header, size, margin(2)) },
    other: [{ header: p("h"), body: p("a") + section(header, margin(2)) }, "violation"],
  },
  "a section's record that has the whole page": {
    before: p(pPr(section(size, margin(1), columns, change("sectPr", size + margin(2)))), "a") + p("b"),
    reject: p(pPr(section(size, margin(2), columns)), "a") + p("b"),
    other: [p(pPr(section(size, margin(2))), "a") + p("b"), "section-replaced-whole"],
  },
  "a section's grid with no pitch": {
    before: p("a") + section(size, '<w:docGrid w:linePitch="360"/>', change("sectPr", '<w:docGrid w:linePitch="0"/>')),
    reject: p("a") + section(size),
  },
  "a deleted section break": {
    before: {
      header: p("h"),
      body: p(pPr(`<w:rPr>${flag("del")}</w:rPr>${section(header, margin(1))}`), "a") + p("b") + section(margin(2)),
    },
    accept: p("ab") + section(margin(2)),
  },
  "a changed row with no record": {
    before: table(
      tblPr(change("tblPr")),
      grid([100]),
      tr(trPr(center), cell("a", wide(100) + change("tcPr", wide(100)))),
    ),
    reject: table(tblPr(), grid([100]), tr(cell("a", wide(100)))),
    accept: table(tblPr(), grid([100]), tr(trPr(center), cell("a", wide(100)))),
    other: [table(tblPr(), grid([100]), tr(trPr(center), cell("a", wide(100)))), "violation"],
  },
  "a row that a table's change did not touch": {
    before: table(tblPr(right + change("tblPr")), grid([100]), tr(trPr("<w:tblHeader/>"), "a")),
    reject: table(tblPr(), grid([100]), tr(trPr("<w:tblHeader/>"), "a")),
    other: [table(tblPr(), grid([100]), tr("a")), "violation"],
  },
  "a merged grid": {
    before: table(
      tblPr(right + change("tblPr")),
      grid([9], [40, 60, 200, 40]),
      tr(
        trPr(change("trPr", '<w:gridAfter w:val="1"/><w:wAfter w:w="40" w:type="dxa"/>')),
        cell("a", change("tcPr", wide(100, 2))),
        cell("b", change("tcPr", wide(200))),
      ),
    ),
    reject: table(tblPr(), grid([100, 200]), tr(cell("a", wide(100)), cell("b", wide(200)))),
    other: [
      table(
        tblPr(),
        grid([40, 60, 200, 40]),
        tr(
          trPr('<w:gridAfter w:val="1"/><w:wAfter w:w="40" w:type="dxa"/>'),
          cell("a", wide(100, 2)),
          cell("b", wide(200)),
        ),
      ),
      "grid-not-collapsed",
    ],
  },
  "a row's exception that the table has anyway": {
    before: table(tblPr(indent), grid([100]), tr(`<w:tblPrEx>${right}${change("tblPrEx", indent)}</w:tblPrEx>`, "a")),
    reject: table(tblPr(indent), grid([100]), tr("a")),
    other: [
      table(tblPr(indent), grid([100]), tr(`<w:tblPrEx>${indent}</w:tblPrEx>`, "a")),
      "redundant-row-exception-kept",
    ],
  },
  "an inserted row": {
    before: table(tr("a"), tr(trPr(flag("ins")), tc(p(ins("b"))))),
    reject: table(tr("a")),
    accept: table(tr("a"), tr("b")),
  },
  "an inserted table after an inserted mark": {
    before: p(mark(flag("ins")), "a") + table(tr(trPr(flag("ins")), tc(p(ins("b"))))),
    reject: p("az"),
  },
  "a deleted table": { before: table(tr(trPr(flag("del")), tc(p(del("a"))))), accept: p("z"), reject: table(tr("a")) },
  "a column that is only text in new cells": {
    before: table(tr("a", tc(p(ins("b"))))),
    reject: table(tr("a", tc(p()))),
  },
  "a deleted cell": {
    before: twoByTwo(tr(cell("c", wide(100)), cell("d", wide(200) + flag("cellDel")))),
    accept: twoByTwo(tr(cell("c", wide(300, 2)))),
    other: [twoByTwo(tr(cell("c", wide(100)))), "removed-cell-leaves-gap"],
  },
  "an inserted first cell": {
    before: twoByTwo(tr(cell("c", wide(100) + flag("cellIns")), cell("d", wide(200)))),
    reject: twoByTwo(tr(cell("d", wide(300, 2)))),
  },
  "an old record of numbering": {
    before: {
      numbering,
      body: p(pPr(listed(true).replace("</", `${flag("numberingChange", 'w:original="1."')}</`)), "a"),
    },
    reject: { numbering, body: p(pPr(listed(true)), "a") },
  },
  "an inserted control": {
    before: newControl,
    accept: p("a", sdt("b")),
    reject: p("a"),
    other: [p("ab"), "violation"],
  },
  "an emptied control": {
    before: () => withPrompt(p(sdt(del("a"), placeholder))),
    accept: () => withPrompt(p(sdt("Enter a name", `${placeholder}<w:showingPlcHdr/>`))),
    other: [() => withPrompt(p(sdt("<w:r/>", placeholder))), "empty-control-not-reset"],
  },
  "a control that shows its deleted text as a placeholder": {
    before: () => withPrompt(p(sdt(del("a"), placeholder), "b")),
    accept: () => withPrompt(p(sdt("Enter a name", `${placeholder}<w:showingPlcHdr/>`), "b")),
    other: [() => withPrompt(p(sdt("a", `${placeholder}<w:showingPlcHdr/>`), "b")), "violation"],
  },
  "an emptied link": { before: p("a", link(del("b"))), accept: p("a", link()), other: [p("a"), "empty-link-dropped"] },
  "a run of an equation": {
    before: p(math(mathRun("x"), mathRun("y", ins))),
    reject: p(math(mathRun("x"))),
    accept: p(math(mathRun("xy"))),
  },
  "an inserted structure of an equation": {
    before: p(math(mathRun("x"), power(ins("<w:rPr/>"), mathRun("y", ins)))),
    reject: p(math(mathRun("x"))),
  },
  "a wholly deleted equation": {
    before: p("a", `<m:oMathPara>${math(mathRun("x", del))}</m:oMathPara>`),
    accept: p("a"),
    other: [p("a", `<m:oMathPara>${math()}</m:oMathPara>`), "empty-equation-kept"],
  },
  "a comment in removed text": {
    before: { comments, body: p("a", del(commented("b"))) },
    accept: p("a"),
    other: [{ comments, body: p("a", commented()) }, "violation"],
  },
  "a comment's entry, once its anchors are gone": {
    before: { comments, body: p("a", ins(commented("b"))) },
    reject: p("a"),
    other: [{ comments, body: p("a") }, "unanchored-comment-kept"],
  },
  "a comment around removed text": {
    before: { comments, body: p("a", commented(del("b"))) },
    accept: p("a"),
    other: [{ comments, body: p("a", commented()) }, "open"],
  },
  "a comment that keeps some of its text": {
    before: { comments, body: p(commented("a", del("b"))) },
    accept: { comments, body: p(commented("a")) },
    other: [p("a"), "violation"],
  },
  "a thread in removed text": {
    before: () => withThread(p(del(anchors(1, anchors(2, "a"))), anchors(3, "b")), [1, 2, 3]),
    accept: () => withThread(p(anchors(3, "b")), [3]),
  },
  "a note whose reference goes": {
    before: { footnotes: footnote(1, p(del("n"))), body: p("a", del(noteReference())) },
    accept: p("a"),
  },
  "a bookmark around removed text": {
    before: p("a", start(), ins("b"), end()),
    reject: p("a"),
    other: [p("a", start(), end()), "empty-bookmark-kept"],
  },
  "a bookmark that ends in its removed text": { before: p("a", start(), del("b", end(), "c")), accept: p("a") },
  "a bookmark that was empty before": {
    before: p(start(), end(), del("b"), "a"),
    accept: p(start(), end(), "a"),
    other: [p("a"), "violation"],
  },
  "a bookmark that keeps some of its text": {
    before: p(start(), del("b"), "a", end()),
    accept: p(start(), "a", end()),
    other: [p("a"), "violation"],
  },
  "a removed picture": {
    before: () => withPicture(p("a", del(picture))),
    accept: p("a"),
    other: [() => withPicture(p("a")), "removed-part-kept"],
  },
  "a comment that is all that is left before a table": {
    before: { body: p(mark(flag("del")), commented(del("a"))) + table(tr("b")), comments },
    accept: table(tr("b")),
  },
  "the same, with a bookmark that stays outside the table": {
    before: { body: p(mark(flag("del")), commented(del("a")), start(), end()) + table(tr("b")), comments },
    accept: start() + end() + table(tr("b")),
  },
  "a picture that is shown twice": {
    before: () => withPicture(p(picture, del(picture))),
    accept: () => withPicture(p(picture)),
  },
};

export const bytesOf = (document) => (typeof document === "function" ? document() : pack(document));

/** The decisions that a rule has a result for, in the order in which they are written. */
export const decisionsOf = (rule) => Object.keys(rule).filter((key) => key === "accept" || key === "reject");
