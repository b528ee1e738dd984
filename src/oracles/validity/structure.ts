import { branchRead } from "../package/alternatives.js";
import type { XmlElement } from "../package/nodes.js";
import type { Report } from "./flaws.js";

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
  checkRepeats(element, report);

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

function checkRepeats({ name, children }: XmlElement, report: Report): void {
  if (children.length < 2 || !/^w:([pr]|t[rc])(Pr)?$/.test(name)) return;
  const seen: string[] = [];
  for (const child of children) {
    // The schema lets any number of a run's or a row's properties through, though one can have only one value.
    const rule = once.has(child.name)
      ? "repeated-properties"
      : (name === "w:rPr" || name === "w:trPr") && "repeated-format";
    if (!rule) continue;
    if (seen.includes(child.name)) report(rule, child.name, `${name} has ${child.name} twice`, spelled(child));
    seen.push(child.name);
  }
}

function lastBlockOf({ children }: XmlElement, names: string[]): XmlElement | undefined {
  for (let at = children.length - 1; at >= 0; at--) {
    const child = children[at] as XmlElement;
    if (names.includes(child.name)) return child;
    const holder =
      child.name === "mc:AlternateContent"
        ? branchRead(child)
        : /^w:(sdt|sdtContent|customXml|ins|del)$/.test(child.name) && child;
    const inner = holder && lastBlockOf(holder, names);
    if (inner) return inner;
  }
  return undefined;
}

function descend(from: XmlElement, path: string[]): XmlElement | undefined {
  return path.reduce<XmlElement | undefined>((at, name) => at?.children.find((child) => child.name === name), from);
}
