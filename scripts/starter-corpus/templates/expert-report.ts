// A report with what is embedded and not typed: a chart, a diagram, a spreadsheet, pictures and equations.
import { anchoredPicture, inlinePicture } from "../hand-built/drawings.js";
import type { Draft, RawPart } from "../hand-built/parts.js";
import { link } from "../hand-built/references.js";
import { ins } from "../hand-built/revisions.js";
import { prose, run } from "../hand-built/text.js";
import { finance } from "../reviewers.js";
import { ooxml, related, vendor, workbook } from "./side-parts.js";

const drawingMl = `${ooxml}/drawingml/2006`;

function graphic(name: string, kind: string, content: string): string {
  const data = `<a:graphic xmlns:a="${drawingMl}/main"><a:graphicData uri="${drawingMl}/${kind}">${content}</a:graphicData></a:graphic>`;
  return run(
    `<w:drawing><wp:inline><wp:extent cx="2400000" cy="1400000"/><wp:effectExtent l="0" t="0" r="9525" b="9525"/><wp:docPr id="{serial}" name="${name}"/>${data}</wp:inline></w:drawing>`,
  );
}

const chartPart: RawPart = {
  name: "word/charts/chart1.xml",
  relationship: `${related}/chart`,
  contentType: `${vendor}.drawingml.chart+xml`,
  content: `<c:chartSpace xmlns:c="${drawingMl}/chart" xmlns:r="${related}"><c:chart><c:plotArea><c:pieChart><c:ser><c:idx val="0"/><c:order val="0"/><c:val><c:numRef><c:f>Loss!$A$1</c:f><c:numCache><c:ptCount val="1"/><c:pt idx="0"><c:v>420</c:v></c:pt></c:numCache></c:numRef></c:val></c:ser></c:pieChart></c:plotArea></c:chart><c:externalData r:id="rId1"/></c:chartSpace>`,
};
const chart = graphic("Chart", "chart", `<c:chart xmlns:c="${drawingMl}/chart" r:id="{part:charts/chart1.xml}"/>`);

const diagramParts = [
  [
    "data",
    "Data",
    "Data",
    "dataModel",
    '<dgm:ptLst><dgm:pt modelId="0" type="doc"/><dgm:pt modelId="1"><dgm:t><a:bodyPr/><a:p><a:r><a:t>Parent company</a:t></a:r></a:p></dgm:t></dgm:pt></dgm:ptLst><dgm:cxnLst><dgm:cxn modelId="2" srcId="0" destId="1" srcOrd="0" destOrd="0"/></dgm:cxnLst>',
  ],
  [
    "layout",
    "Layout",
    "Layout",
    "layoutDef",
    '<dgm:layoutNode name="root"><dgm:alg type="tx"/><dgm:shape type="rect"/><dgm:presOf axis="des"/></dgm:layoutNode>',
  ],
  ["quickStyle", "QuickStyle", "Style", "styleDef", '<dgm:styleLbl name="node0"/>'],
  ["colors", "Colors", "Colors", "colorsDef", '<dgm:styleLbl name="node0"/>'],
].map(
  ([file, relationship, type, root, content]): RawPart => ({
    name: `word/diagrams/${file}1.xml`,
    relationship: `${related}/diagram${relationship}`,
    contentType: `${vendor}.drawingml.diagram${type}+xml`,
    content: `<dgm:${root} xmlns:dgm="${drawingMl}/diagram" xmlns:a="${drawingMl}/main">${content}</dgm:${root}>`,
  }),
);
const diagram = graphic(
  "Group structure",
  "diagram",
  `<dgm:relIds xmlns:dgm="${drawingMl}/diagram" r:dm="{part:diagrams/data1.xml}" r:lo="{part:diagrams/layout1.xml}" r:qs="{part:diagrams/quickStyle1.xml}" r:cs="{part:diagrams/colors1.xml}"/>`,
);

const sheet = run(
  '<w:object w:dxaOrig="1440" w:dyaOrig="720"><v:shape id="Sheet" style="width:72pt;height:36pt" o:ole=""><v:imagedata r:id="{image:media/image1.png}" o:title=""/></v:shape><o:OLEObject Type="Embed" ProgID="Excel.Sheet.12" ShapeID="Sheet" DrawAspect="Content" ObjectID="_1770000001" r:id="{part:embeddings/workings.xlsx}"/></w:object>',
);

const corners = ["0,0", "0,21600", "21600,21600", "21600,0", "0,0"].map((corner, index) => {
  const [x, y] = corner.split(",");
  return `<wp:${index ? "lineTo" : "start"} x="${x}" y="${y}"/>`;
});
const seal = anchoredPicture("Seal")
  .replace(
    /<wp:wrapSquare.*?>/,
    `<wp:wrapTight wrapText="left"><wp:wrapPolygon edited="0">${corners.join("")}</wp:wrapPolygon></wp:wrapTight>`,
  )
  .replace("<a:xfrm>", '<a:xfrm rot="600000" flipH="1">');
const signature = inlinePicture("Signature")
  .replace(
    'name="Signature"/>',
    `name="Signature" descr="The expert's signature" title="Signature"><a:hlinkClick xmlns:a="${drawingMl}/main" r:id="{hyperlink:https://example.com/experts}"/></wp:docPr>`,
  )
  .replace("<a:stretch>", '<a:srcRect l="10000" r="5000"/>$&');

const term = (text: string, style = ""): string =>
  `<m:r>${style && `<m:rPr><m:sty m:val="${style}"/></m:rPr>`}<m:t>${text}</m:t></m:r>`;
const italic = "<m:ctrlPr><w:rPr><w:i/></w:rPr></m:ctrlPr>";
const flow = `<m:sSub><m:e>${term("C")}</m:e><m:sub>${term("t")}</m:sub></m:sSub>`;
const bracket = `<m:d><m:dPr><m:begChr m:val="["/><m:endChr m:val="]"/>${italic}</m:dPr><m:e>${flow}</m:e></m:d>`;
const sum = `<m:oMathPara><m:oMathParaPr><m:jc m:val="left"/></m:oMathParaPr><m:oMath><m:nary><m:naryPr><m:chr m:val="∑"/><m:limLoc m:val="undOvr"/>${italic}</m:naryPr><m:sub>${term("t=1")}</m:sub><m:sup>${term("5")}</m:sup><m:e>${bracket}</m:e></m:nary></m:oMath></m:oMathPara>`;
const root = `<m:oMath><m:func><m:fName>${term("ln", "p")}</m:fName><m:e><m:rad><m:radPr><m:degHide m:val="1"/></m:radPr><m:deg/><m:e>${term("v")}</m:e></m:rad></m:e></m:func></m:oMath>`;

export const expertReport: Draft = {
  body: prose`
    ! Report on Loss
    ${seal}I am instructed to value what the claimant lost when the supply stopped.
    The group is owned as this diagram shows: ${diagram} and has been since it began.
    Lost sales are charted here ${chart} by year${ins(finance, ", before tax")}.
    My workings are embedded ${sheet} so that they can be checked.
    The loss is the sum of five years of cash flow:
    ${sum}
    I allow for risk by ${root} in each year, at ${link("rates", "the published rate")}.
    + I understand my duty to the court under ${link("rules", "its rules")}. ${signature}`,
  more: {
    settings: '<m:mathPr><m:mathFont m:val="Cambria Math"/><m:defJc m:val="centerGroup"/></m:mathPr>',
    parts: [chartPart, await workbook("chart-data", chartPart.name), await workbook("workings"), ...diagramParts],
  },
};
