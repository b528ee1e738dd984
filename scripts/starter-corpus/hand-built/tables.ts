import { blocks, optional, val } from "./text.js";

export const columnWidth = 2800;
export const headerRow = "<w:tblHeader/>";
export const shaded = '<w:shd w:val="clear" w:color="auto" w:fill="E7ECF2"/>';
export const mergeStart = val("vMerge", "restart");
export const mergeRest = "<w:vMerge/>";

export function cellWidth(width = columnWidth): string {
  return `<w:tcW w:w="${width}" w:type="dxa"/>`;
}

export function cell(content: string, properties = "", span = 1): string {
  const extent = cellWidth(columnWidth * span) + (span > 1 ? val("gridSpan", span) : "");
  return `<w:tc><w:tcPr>${extent}${properties}</w:tcPr>${blocks(content)}</w:tc>`;
}

/** Takes cells, cell-level content controls, or the content of plain cells. */
export function row(cells: string[], properties = "", exceptions = ""): string {
  const content = cells.map((item) => (/^<w:(tc|sdt)>/.test(item) ? item : cell(item)));
  return `<w:tr>${optional("tblPrEx", exceptions)}${optional("trPr", properties)}${content.join("")}</w:tr>`;
}

export function header(...labels: string[]): string {
  const cells = labels.map((label) => cell(`*${label}*`, shaded));
  return row(cells, headerRow);
}

export function grid(widths: number[], revision = ""): string {
  return `<w:tblGrid>${widths.map((width) => `<w:gridCol w:w="${width}"/>`).join("")}${revision}</w:tblGrid>`;
}

export const tableDefaults = `${val("tblStyle", "TableGrid")}<w:tblW w:w="0" w:type="auto"/>`;

export function table(columns: number, rows: string[], { properties = "", gridRevision = "" } = {}): string {
  const columnGrid = grid(Array(columns).fill(columnWidth), gridRevision);
  return `<w:tbl><w:tblPr>${tableDefaults}${properties}</w:tblPr>${columnGrid}${rows.join("")}</w:tbl>`;
}

/** A table narrow enough to sit inside one cell. */
export function nestedTable(...rows: [string, string][]): string {
  const markup = table(
    2,
    rows.map((cells) => row(cells)),
  );
  return markup.replaceAll(`w:w="${columnWidth}"`, 'w:w="1250"');
}
