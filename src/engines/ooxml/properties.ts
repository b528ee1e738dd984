import type { Node } from "./node.js";
import { wordNames } from "./vocabulary.js";

/** The order that the schema gives the children of each element. `*` stands for all that are not named. */
const orders: Readonly<Record<string, readonly string[]>> = Object.fromEntries(
  Object.entries({
    p: "pPr *",
    r: "rPr *",
    tbl: "tblPr tblGrid *",
    tr: "tblPrEx trPr *",
    tc: "tcPr *",
    sdt: "* sdtContent",
    pPr: `pStyle keepNext keepLines pageBreakBefore framePr widowControl numPr suppressLineNumbers pBdr shd tabs
      suppressAutoHyphens kinsoku wordWrap overflowPunct topLinePunct autoSpaceDE autoSpaceDN bidi adjustRightInd
      snapToGrid spacing ind contextualSpacing mirrorIndents suppressOverlap jc * rPr sectPr pPrChange`,
    numPr: "ilvl *",
    rPr: `ins del moveFrom moveTo rStyle rFonts b bCs i iCs caps smallCaps strike dstrike outline shadow emboss imprint
      noProof snapToGrid vanish webHidden color spacing w kern position sz szCs highlight u * rPrChange`,
    trPr: "* ins del trPrChange",
    tblPr: `tblStyle tblpPr tblOverlap bidiVisual tblStyleRowBandSize tblStyleColBandSize tblW jc tblCellSpacing tblInd
      tblBorders shd * tblPrChange`,
    tblPrEx: "tblW jc tblCellSpacing tblInd tblBorders shd * tblPrExChange",
    tcPr: `cnfStyle tcW gridSpan hMerge vMerge tcBorders shd noWrap tcMar textDirection tcFitText vAlign * cellIns
      cellDel cellMerge tcPrChange`,
    sectPr: `headerReference footerReference footnotePr endnotePr type pgSz pgMar paperSrc pgBorders lnNumType pgNumType
      cols formProt vAlign noEndnote titlePg textDirection bidi rtlGutter docGrid * sectPrChange`,
  }).map(([holder, order]) => [`w:${holder}`, [...wordNames(order)]]),
);

/** Puts a child where the schema wants it. */
export function place(holder: Node, child: Node): Node {
  const order = orders[holder.name] ?? [];
  const rank = ({ name }: Node): number => order.indexOf(order.includes(name) ? name : "w:*");
  holder.insert(holder.children.findLastIndex((other) => other.name !== "#" && rank(other) <= rank(child)) + 1, [
    child,
  ]);
  return child;
}

/** The child of that name, made if it is missing. */
export function ensure(holder: Node, local: string): Node {
  return holder.child(`w:${local}`) ?? place(holder, holder.create(local));
}

export function removeAll(holder: Node, name: string): void {
  holder.children = holder.children.filter((child) => child.name !== name);
}
