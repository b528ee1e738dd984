type PageKind = "default" | "first" | "even";

export interface Section {
  /** Numbers that count from 1 in the document's own lists of headers and footers. */
  headers?: Partial<Record<PageKind, number>>;
  footers?: Partial<Record<PageKind, number>>;
  continuous?: boolean;
  landscape?: boolean;
  columns?: number;
  margin?: number;
  revision?: string;
}

function references(story: "header" | "footer", parts: Section["headers"] = {}): string {
  return Object.entries(parts)
    .map(([kind, number]) => `<w:${story}Reference w:type="${kind}" r:id="{${story}:${story}${number}.xml}"/>`)
    .join("");
}

export function pageLayout({ continuous, landscape, columns = 1, margin = 1440 }: Section): string {
  const margins = ["top", "right", "bottom", "left"].map((side) => `w:${side}="${margin}"`).join(" ");
  return [
    continuous ? '<w:type w:val="continuous"/>' : "",
    landscape ? '<w:pgSz w:w="16838" w:h="11906" w:orient="landscape"/>' : '<w:pgSz w:w="11906" w:h="16838"/>',
    `<w:pgMar ${margins} w:header="708" w:footer="708" w:gutter="0"/>`,
    `<w:cols ${columns > 1 ? `w:num="${columns}" ` : ""}w:space="708"/>`,
  ].join("");
}

export function section(options: Section = {}): string {
  const { headers, footers, revision = "" } = options;
  const stories = references("header", headers) + references("footer", footers);
  const titlePage = headers?.first || footers?.first ? "<w:titlePg/>" : "";
  return `<w:sectPr>${stories}${pageLayout(options)}${titlePage}${revision}</w:sectPr>`;
}
