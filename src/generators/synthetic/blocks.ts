import fc from "fast-check";
import { formerLook, inline, look, run, type Setting } from "./inline.js";
import {
  asDeleted,
  bookmarked,
  controlled,
  seldom,
  signature,
  some,
  stamp,
  weighted,
  type Xml,
  xml,
} from "./markup.js";

const layout = fc.constantFrom(
  "",
  '<w:jc w:val="end"/>',
  '<w:keepNext w:val="false"/><w:spacing w:before="120"/>',
  '<w:ind w:start="360"/><w:jc w:val="center"/>',
  "{style}",
  "{list}",
);

/** The mark of a paragraph that ends its container is never inserted or deleted. */
export function paragraph(setting: Setting, isLast: boolean): Xml {
  const flag = isLast ? "" : seldom(2, xml`<w:${fc.constantFrom("ins", "del")} ${stamp}/>`);
  const mark = seldom(2, xml`<w:rPr>${flag}${look}${seldom(8, formerLook)}</w:rPr>`);
  const former = seldom(6, xml`<w:pPrChange ${stamp}><w:pPr>${layout}</w:pPr></w:pPrChange>`);
  const properties = seldom(2, xml`<w:pPr>${layout}${mark}${former}</w:pPr>`);
  return weighted(
    [9, xml`<w:p>${properties}${some(inline(setting, 2), 1, 3)}</w:p>`],
    [1, xml`<w:p>${properties}</w:p>`],
  );
}

function trackedRow(columns: number): Xml {
  return fc.tuple(fc.constantFrom("ins", "del"), signature, run).map(([kind, by, content]) => {
    const record = `w:${kind} w:id="{id}" ${by}`;
    const runs = `<${record}>${kind === "del" ? asDeleted(content) : content}</w:${kind}>`;
    const cell = `<w:tc><w:p><w:pPr><w:rPr><${record}/></w:rPr></w:pPr>${runs}</w:p></w:tc>`;
    return `<w:tr><w:trPr><${record}/></w:trPr>${cell.repeat(columns)}</w:tr>`;
  });
}

function table(content: Xml, columns: number): Xml {
  const cellWith = (properties: Xml | string): Xml => xml`<w:tc>${properties}${content}</w:tc>`;
  const formerCell = xml`<w:tcPr><w:vAlign w:val="bottom"/><w:tcPrChange ${stamp}><w:tcPr/></w:tcPrChange></w:tcPr>`;
  const cell = cellWith(
    seldom(2, weighted([5, xml`<w:tcPr><w:tcW w:w="2400" w:type="dxa"/></w:tcPr>`], [1, formerCell])),
  );
  const cells = weighted(
    [5, some(weighted([10, cell], [1, controlled(cell)], [1, bookmarked(cell)]), columns, columns)],
    columns > 1 && [1, cellWith(`<w:tcPr><w:gridSpan w:val="${columns}"/></w:tcPr>`)],
  );
  const row = xml`<w:tr>${seldom(4, fc.constantFrom("<w:trPr/>", "<w:trPr><w:cantSplit/></w:trPr>"))}${cells}</w:tr>`;
  const rows = some(weighted([6, row], [2, trackedRow(columns)], [1, controlled(row)], [1, bookmarked(row)]), 1, 2);
  const width = fc.constantFrom("<w:tblPr/>", '<w:tblPr><w:tblW w:w="0" w:type="auto"/></w:tblPr>');
  return xml`<w:tbl>${width}<w:tblGrid>${'<w:gridCol w:w="2400"/>'.repeat(columns)}</w:tblGrid>${rows}</w:tbl>`;
}

/** Blocks that end in a paragraph, with tables and wrappers nested up to `depth`. */
export function blocks(setting: Setting, depth: number, least: number, most: number): Xml {
  const inner = depth > 0 && blocks(setting, depth - 1, 0, 1);
  const plain = paragraph(setting, false);
  const block = weighted(
    [8, plain],
    [1, bookmarked(seldom(2, plain))],
    inner && [1, table(inner, 1)],
    inner && [2, table(inner, 2)],
    inner && [1, controlled(inner)],
  );
  return xml`${some(block, least, most)}${paragraph(setting, true)}`;
}
