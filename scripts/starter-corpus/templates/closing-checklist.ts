// Tables with all that can be set on one.
import { control } from "../hand-built/controls.js";
import type { Draft } from "../hand-built/parts.js";
import { field, link } from "../hand-built/references.js";
import { replaced, trackedRow } from "../hand-built/revisions.js";
import { cell, headerRow, row, table, tableDefaults } from "../hand-built/tables.js";
import { inline, p, prose, run, val } from "../hand-built/text.js";
import { buyer, finance } from "../reviewers.js";

const width = (name: string, twips: number): string => `<w:${name} w:w="${twips}" w:type="dxa"/>`;
const line = (side: string): string => `<w:${side} w:val="double" w:sz="4" w:space="0" w:color="274C77"/>`;
const band = (type: string, content: string): string => `<w:tblStylePr w:type="${type}">${content}</w:tblStylePr>`;
const banded = [
  `<w:style w:type="table" w:customStyle="1" w:styleId="Checklist">${val("name", "Checklist")}${val("basedOn", "TableGrid")}`,
  `<w:tblPr>${val("tblStyleRowBandSize", 1)}${val("tblStyleColBandSize", 1)}</w:tblPr>`,
  band("firstRow", `<w:rPr><w:b/></w:rPr><w:tcPr><w:tcBorders>${line("bottom")}</w:tcBorders></w:tcPr>`),
  band("band1Horz", '<w:tcPr><w:shd w:val="pct10" w:color="auto" w:fill="auto"/></w:tcPr>'),
  "</w:style>",
].join("");

function tick(isTicked: boolean): string {
  const states =
    '<w14:checkedState w14:val="2612" w14:font="MS Gothic"/><w14:uncheckedState w14:val="2610" w14:font="MS Gothic"/>';
  const box = `<w14:checkbox><w14:checked w14:val="${Number(isTicked)}"/>${states}</w14:checkbox>`;
  return p("", control("Done", run(isTicked ? "☒" : "☐"), box));
}

const firstRow = val("cnfStyle", "100000000000");
const columnMark = '<w:bookmarkStart w:id="{id:parties}" w:name="Parties" w:colFirst="1" w:colLast="1"/>';
const steps = table(3, [
  row(
    [
      cell(p(firstRow, "Step"), `<w:tcBorders>${line("tl2br")}</w:tcBorders>${val("vAlign", "bottom")}`),
      cell("Party", `<w:noWrap/><w:tcMar>${width("top", 60)}${width("left", 200)}</w:tcMar>`),
      cell("Done", `${val("textDirection", "btLr")}<w:hideMark/>`),
    ],
    `${firstRow}<w:cantSplit/><w:trHeight w:val="900" w:hRule="exact"/>${headerRow}`,
  ),
  row(
    [p("", columnMark, "Board approves the sale"), inline(replaced(buyer, "Seller", "Both")), tick(true)],
    val("trHeight", 400),
  ),
  row(
    ["Funds are sent", p("", "Buyer", '<w:bookmarkEnd w:id="{id:parties}"/>'), tick(false)],
    "",
    `<w:tblBorders>${line("top")}</w:tblBorders>`,
  ),
  trackedRow("ins", finance, ["Charge is released", "Lender", "Open"]),
  row(["Notary", "Later"], val("gridBefore", 1) + width("wBefore", 2800)),
  row(["Registers are written up", cell("Seller", "<w:tcFitText/>")], val("gridAfter", 1) + width("wAfter", 2800)),
]).replace(
  tableDefaults,
  `${val("tblStyle", "Checklist")}<w:tblW w:w="5000" w:type="pct"/>${width("tblInd", 120)}<w:tblLayout w:type="fixed"/><w:tblCellMar>${width("left", 80)}${width("right", 80)}</w:tblCellMar><w:tblLook w:val="0420" w:firstRow="1" w:lastRow="0" w:firstColumn="0" w:lastColumn="0" w:noHBand="0" w:noVBand="1"/>${val("tblCaption", "Closing steps")}${val("tblDescription", "Who does what on the day")}`,
);

const floating = table(2, [
  row(["Account", "Escrow"]),
  row(["Total", inline(field("=SUM(ABOVE)", "750,000"))]),
]).replace(
  tableDefaults,
  `${val("tblStyle", "TableGrid")}<w:tblpPr w:leftFromText="180" w:rightFromText="180" w:vertAnchor="text" w:horzAnchor="margin" w:tblpXSpec="right" w:tblpY="60"/>${val("tblOverlap", "never")}<w:bidiVisual/><w:tblW w:w="0" w:type="auto"/>${width("tblCellSpacing", 20)}`,
);

const signer = (name: string): string => control("Signer", p("", name), "<w15:repeatingSectionItem/>");

export const closingChecklist: Draft = {
  body: prose`
    ! Closing Checklist
    @ ${p("<w:keepNext/>", "Table ", field("SEQ Table \\* ARABIC", "1"), ": steps on the day")}
    @ ${steps}
    The money is held as shown beside this paragraph, on ${link("escrow", "the agent's terms")}.
    @ ${floating}
    # Who signs
    @ ${control("Signers", signer("A director of the Seller") + signer("A director of the Buyer"), "<w15:repeatingSection/>")}
    + Nothing is released until every step is done and shown in ${link("room", "the data room")}.`,
  more: { styles: banded },
};
