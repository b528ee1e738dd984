import type { XmlElement } from "../package/nodes.js";
import type { DefectRule } from "./defects.js";

/** `weight` adds to the defect's extent. A text stands for what the copies of one defect share, and counts once. */
export type Report = (rule: DefectRule, subject: string, message: string, weight?: number | string) => void;

function ranks(order: string): ReadonlyMap<string, number> {
  return new Map(
    order.split(/\s+/).flatMap((peers, rank) => peers.split("|").map((name): [string, number] => [`w:${name}`, rank])),
  );
}

/** The sequences of the schema. Run properties are a choice, but for the revision records at either end. */
const orders = new Map([
  [
    "w:pPr",
    ranks(`pStyle keepNext keepLines pageBreakBefore framePr widowControl numPr suppressLineNumbers pBdr shd tabs
    suppressAutoHyphens kinsoku wordWrap overflowPunct topLinePunct autoSpaceDE autoSpaceDN bidi adjustRightInd snapToGrid
    spacing ind contextualSpacing mirrorIndents suppressOverlap jc textDirection textAlignment textboxTightWrap outlineLvl
    divId cnfStyle rPr sectPr pPrChange`),
  ],
  [
    "w:rPr",
    ranks("ins del moveFrom moveTo rStyle|rFonts|b|i|strike|color|sz|szCs|highlight|u|vertAlign|lang rPrChange"),
  ],
  ["w:trPr", ranks("cnfStyle|gridBefore|gridAfter|cantSplit|trHeight|tblHeader|jc ins del trPrChange")],
  [
    "w:tcPr",
    ranks(
      "cnfStyle tcW gridSpan hMerge vMerge tcBorders shd noWrap tcMar textDirection tcFitText vAlign hideMark cellIns|cellDel|cellMerge tcPrChange",
    ),
  ],
  ["w:p", ranks("pPr r|ins|del|moveFrom|moveTo|hyperlink|sdt|fldSimple")],
  ["w:r", ranks("rPr t|delText|tab|br|drawing|fldChar|instrText")],
  ["w:tr", ranks("tblPrEx trPr tc")],
  ["w:tc", ranks("tcPr p|tbl")],
]);

const once = new Set(["w:pPr", "w:rPr", "w:trPr", "w:tcPr", "w:tblPr", "w:rPrChange", "w:pPrChange"]);
const blockHolders = "body hdr ftr footnote endnote comment tc txbxContent docPartBody"
  .split(" ")
  .map((name) => `w:${name}`);

/** What may hold each element, looking through controls and revision wrappers. */
const holders = new Map<string, readonly string[]>([
  ["w:p", blockHolders],
  ["w:tbl", blockHolders],
  ["w:tr", ["w:tbl"]],
  ["w:tc", ["w:tr"]],
  ["w:r", ["w:p", "w:rt", "w:rubyBase"]],
  ["w:t", ["w:r"]],
  ["w:delText", ["w:r"]],
]);

export const structural: ReadonlySet<string> = new Set([...holders.values()].flat());

/** Checks one element against what holds it and what it holds. */
export function checkStructure(element: XmlElement, parent: XmlElement, holder: string, report: Report): void {
  const { name } = element;
  const allowed = holders.get(name);
  if (allowed && !allowed.includes(holder) && !(name === "w:t" && parent.name === "m:r")) {
    report("misplaced-element", `${name} in ${holder}`, `${name} lies in ${holder}, where it is not allowed`);
  } else if (
    (name === "w:p" || name === "w:tbl" || name === "w:tr") &&
    /^w:(ins|del|moveFrom|moveTo)$/.test(parent.name)
  ) {
    report(
      "misplaced-element",
      `${name} in ${parent.name}`,
      `${name} lies in ${parent.name}, which can only hold runs`,
    );
  }
  checkOrder(element, report);

  if (name === "w:tbl" && !lastBlockOf(element, ["w:tr"])) report("empty-table", name, "a table has no row");
  if (name === "w:tr" && !lastBlockOf(element, ["w:tc"])) report("empty-table", name, "a row has no cell");
  if (name !== "w:tc" && name !== "w:body") return;
  const last = lastBlockOf(element, ["w:p", "w:tbl", "w:altChunk"]);
  if (name === "w:tc" && last?.name !== "w:p" && last?.name !== "w:altChunk") {
    report("cell-without-final-paragraph", name, "a table cell does not end in a paragraph");
  }
  // Word itself marks the last paragraph of each cell in a deleted row, so only the body's counts.
  if (name === "w:body" && last?.name === "w:p" && descend(last, ["w:pPr", "w:rPr", "w:del"])) {
    report("deleted-final-mark", name, "the last paragraph mark of the body is deleted");
  }
}

/** Splitting a run or a paragraph copies its properties. */
function spelled({ name, attributes, children }: XmlElement): string {
  return `${name} ${attributes["w:val"]} ${children.map(spelled)}`;
}

function checkOrder({ name, children }: XmlElement, report: Report): void {
  const order = orders.get(name);
  if (!order || children.length < 2) return;
  let highest = -1;
  const seen: string[] = [];
  for (const child of children) {
    if (once.has(child.name)) {
      if (seen.includes(child.name))
        report("repeated-properties", child.name, `${name} has ${child.name} twice`, spelled(child));
      seen.push(child.name);
    }
    const rank = order.get(child.name) ?? highest;
    if (rank < highest) report("property-order", name, `${child.name} comes too late in ${name}`, child.name);
    highest = Math.max(highest, rank);
  }
}

function lastBlockOf({ children }: XmlElement, names: string[]): XmlElement | undefined {
  for (let at = children.length - 1; at >= 0; at--) {
    const child = children[at] as XmlElement;
    if (names.includes(child.name)) return child;
    const inner = /^(w:(sdt|sdtContent|customXml|ins|del)|mc:\w+)$/.test(child.name) && lastBlockOf(child, names);
    if (inner) return inner;
  }
  return undefined;
}

function descend(from: XmlElement, path: string[]): XmlElement | undefined {
  return path.reduce<XmlElement | undefined>((at, name) => at?.children.find((child) => child.name === name), from);
}
