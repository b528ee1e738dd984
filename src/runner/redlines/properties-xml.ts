import type { Element } from "../../oracles/view/element.js";
import type { References } from "../../oracles/view/references.js";
import type { Formatting } from "./change.js";
import { Obstacle } from "./session.js";

/** The view sorts properties by name. This is the schema's order, which is the same wherever two of them meet. */
const orders = Object.entries({
  "w:pPr": `pStyle keepNext keepLines pageBreakBefore framePr widowControl numPr suppressLineNumbers pBdr shd tabs
    suppressAutoHyphens kinsoku wordWrap overflowPunct topLinePunct autoSpaceDE autoSpaceDN bidi adjustRightInd snapToGrid
    spacing ind contextualSpacing mirrorIndents suppressOverlap jc textDirection textAlignment textboxTightWrap outlineLvl
    divId cnfStyle`,
  "w:rPr": `rStyle rFonts b bCs i iCs caps smallCaps strike dstrike outline shadow emboss imprint noProof snapToGrid vanish
    webHidden color spacing w kern position sz szCs highlight u effect bdr shd fitText vertAlign rtl cs em lang
    eastAsianLayout specVanish oMath`,
  "w:tblPr w:tblPrEx": `tblStyle tblpPr tblOverlap bidiVisual tblStyleRowBandSize tblStyleColBandSize tblW jc
    tblCellSpacing tblInd tblBorders shd tblLayout tblCellMar tblLook tblCaption tblDescription`,
  "w:tcPr": "cnfStyle tcW gridSpan hMerge vMerge tcBorders shd noWrap tcMar textDirection tcFitText vAlign hideMark",
  "w:sectPr": `footnotePr endnotePr type pgSz pgMar paperSrc pgBorders lnNumType pgNumType cols formProt vAlign noEndnote
    titlePg textDirection bidi rtlGutter docGrid`,
}).map(([holders, order]) => ({ holders: holders.split(" "), order: order.split(/\s+/) }));

const entities: Readonly<Record<string, string>> = { "&": "&amp;", "<": "&lt;", '"': "&quot;" };
const escaped = (text: string): string => text.replace(/[&<"]/g, (each) => entities[each] as string);

/** Properties of the view as XML for a request, with the ids by which this part knows styles and lists. */
export function propertiesXml(holder: string, formatting: Formatting = [], references?: References): string {
  const order = orders.find(({ holders }) => holders.includes(holder))?.order ?? [];
  const rank = ({ name }: Element): number => (order.indexOf(name.slice(2)) + 1 || order.length + 1) - 1;
  const write = ({ name, attributes, children, text }: Element): string => {
    if (![name, ...Object.keys(attributes)].every((each) => /^w(14)?:/.test(each)))
      throw new Obstacle("inexpressible", `sets ${name}, which needs a relationship or another namespace`);
    const pairs = Object.entries(attributes).map(
      ([key, value]) => ` ${key}="${escaped(key === "w:val" ? idOf(name, value, references) : value)}"`,
    );
    return `<${name}${pairs.join("")}>${escaped(text)}${children.map(write).join("")}</${name}>`;
  };
  const own = formatting.filter(({ link }) => !link).sort((a, b) => rank(a) - rank(b));
  return `<${holder}>${own.map(write).join("")}</${holder}>`;
}

function idOf(property: string, value: string, references: References | undefined): string {
  const names = property === "w:numId" ? references?.lists : /^w:(p|r|tbl)Style$/.test(property) && references?.styles;
  if (!names) return value;
  const id = [...names].find(([, name]) => name === value)?.[0];
  if (id !== undefined) return property === "w:numId" ? id.replace("num ", "") : id;
  return value === "none" ? "0" : value.replace(/^undefined (style|list) /, "");
}
