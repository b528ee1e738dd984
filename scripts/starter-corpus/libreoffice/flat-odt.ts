export interface Draft {
  body: string;
  /** Headers and footers. */
  marginals?: string;
}

const odf = {
  office: "office",
  style: "style",
  text: "text",
  table: "table",
  draw: "drawing",
  fo: "xsl-fo-compatible",
  svg: "svg-compatible",
};

const namespaces = [
  ...Object.entries(odf).map(([prefix, name]) => `xmlns:${prefix}="urn:oasis:names:tc:opendocument:xmlns:${name}:1.0"`),
  'xmlns:xlink="http://www.w3.org/1999/xlink" xmlns:dc="http://purl.org/dc/elements/1.1/"',
].join(" ");

function style(family: string, name: string, content: string): string {
  return `<style:style style:name="${name}" style:family="${family}">${content}</style:style>`;
}

function listLevel(kind: "number" | "bullet", level: number, label: string): string {
  const indent = `${level * 1.25}cm`;
  return `<text:list-level-style-${kind} text:level="${level}" ${label}>
    <style:list-level-properties text:list-level-position-and-space-mode="label-alignment">
      <style:list-level-label-alignment text:label-followed-by="listtab" text:list-tab-stop-position="${indent}"
        fo:text-indent="-1.25cm" fo:margin-left="${indent}"/>
    </style:list-level-properties></text:list-level-style-${kind}>`;
}

const styles = [
  '<style:default-style style:family="paragraph"><style:text-properties fo:language="en" fo:country="GB"/></style:default-style>',
  style("paragraph", "Standard", '<style:paragraph-properties fo:margin-bottom="0.2cm"/>'),
  style(
    "paragraph",
    "Title",
    '<style:paragraph-properties fo:text-align="center"/><style:text-properties fo:font-size="20pt"/>',
  ),
  style("paragraph", "Heading 1", '<style:text-properties fo:font-size="14pt" fo:font-weight="bold"/>'),
  style(
    "graphic",
    "Frame",
    '<style:graphic-properties style:wrap="parallel" style:horizontal-pos="right" style:horizontal-rel="paragraph"/>',
  ),
  '<text:list-style style:name="Clauses">',
  listLevel("number", 1, 'style:num-format="1" style:num-suffix="."'),
  listLevel("number", 2, 'style:num-format="a" style:num-prefix="(" style:num-suffix=")"'),
  `</text:list-style><text:list-style style:name="Bullets">${listLevel("bullet", 1, 'text:bullet-char="•"')}</text:list-style>`,
].join("");

const automaticStyles = [
  style("text", "Bold", '<style:text-properties fo:font-weight="bold"/>'),
  style("text", "Italic", '<style:text-properties fo:font-style="italic"/>'),
  style("paragraph", "RightToLeft", '<style:paragraph-properties style:writing-mode="rl-tb" fo:text-align="end"/>'),
  style("table-cell", "Ruled", '<style:table-cell-properties fo:border="0.5pt solid #000000" fo:padding="0.1cm"/>'),
  '<style:page-layout style:name="A4"><style:page-layout-properties fo:page-width="21cm" fo:page-height="29.7cm" fo:margin="2cm"/></style:page-layout>',
].join("");

/** The builder writes each change's record where the change is, but ODF lists them all before the text. */
function hoistChanges(body: string): string {
  const region = /<text:changed-region .*?<\/text:changed-region>/g;
  const regions = body.match(region);
  return regions ? `<text:tracked-changes>${regions.join("")}</text:tracked-changes>${body.replace(region, "")}` : body;
}

export function flatOdt({ body, marginals = "" }: Draft): string {
  return `<?xml version="1.0" encoding="UTF-8"?>
<office:document ${namespaces} office:version="1.3" office:mimetype="application/vnd.oasis.opendocument.text">
  <office:styles>${styles}</office:styles>
  <office:automatic-styles>${automaticStyles}</office:automatic-styles>
  <office:master-styles>
    <style:master-page style:name="Standard" style:page-layout-name="A4">${marginals}</style:master-page>
  </office:master-styles>
  <office:body><office:text>${hoistChanges(body)}</office:text></office:body>
</office:document>`;
}
