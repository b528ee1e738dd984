import JSZip from "jszip";

const dialects = {
  transitional: {
    w: "http://schemas.openxmlformats.org/wordprocessingml/2006/main",
    r: "http://schemas.openxmlformats.org/officeDocument/2006/relationships",
  },
  strict: {
    w: "http://purl.oclc.org/ooxml/wordprocessingml/main",
    r: "http://purl.oclc.org/ooxml/officeDocument/relationships",
  },
};

type Part = { id: string; kind: "header" | "footer" | "footnotes" | "endnotes" | "settings"; content: string };
type Link = { id: string; kind: "image" | "hyperlink"; url: string };
type Extras = { parts?: Part[]; links?: Link[]; dialect?: keyof typeof dialects };

export const run = (text: string): string => `<w:r><w:t xml:space="preserve">${text}</w:t></w:r>`;
export const paragraph = (text: string): string => `<w:p>${run(text)}</w:p>`;

export function docx(body: string, { parts = [], links = [], dialect = "transitional" }: Extras = {}): Promise<Buffer> {
  const { w, r } = dialects[dialect];
  const opc = "http://schemas.openxmlformats.org/package/2006";
  const root = (name: string, content: string): string =>
    `<w:${name} xmlns:w="${w}" xmlns:r="${r}" xmlns:v="urn:schemas-microsoft-com:vml">${content}</w:${name}>`;
  const override = (name: string, kind: string): string =>
    `<Override PartName="/word/${name}.xml" ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.${kind}+xml"/>`;
  const relationships = (items: string[]): string =>
    `<Relationships xmlns="${opc}/relationships">${items.join("")}</Relationships>`;

  const zip = new JSZip();
  zip.file(
    "[Content_Types].xml",
    `<Types xmlns="${opc}/content-types">
      <Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
      ${override("document", "document.main")}${parts.map(({ id, kind }) => override(id, kind)).join("")}
    </Types>`,
  );
  zip.file(
    "_rels/.rels",
    relationships([`<Relationship Id="main" Type="${r}/officeDocument" Target="word/document.xml"/>`]),
  );
  zip.file("word/document.xml", root("document", `<w:body>${body}</w:body>`));
  zip.file(
    "word/_rels/document.xml.rels",
    relationships([
      ...parts.map(({ id, kind }) => `<Relationship Id="${id}" Type="${r}/${kind}" Target="${id}.xml"/>`),
      ...links.map(
        ({ id, kind, url }) => `<Relationship Id="${id}" Type="${r}/${kind}" Target="${url}" TargetMode="External"/>`,
      ),
    ]),
  );
  for (const { id, kind, content } of parts) {
    zip.file(`word/${id}.xml`, root(kind === "header" ? "hdr" : kind === "footer" ? "ftr" : kind, content));
  }
  return zip.generateAsync({ type: "nodebuffer", compression: "DEFLATE" });
}

export const agreement = (): Promise<Buffer> => docx(paragraph("Pay in thirty days."));

/** Keeps LibreOffice busy for many seconds, so that a test can act in the middle of a load. */
export const tome = (): Promise<Buffer> => docx(paragraph("Whereas the parties agree.").repeat(200_000));

export const broken: Record<string, () => Promise<Buffer>> = {
  "an empty file": async () => Buffer.alloc(0),
  "plain text": async () => Buffer.from("Pay in thirty days."),
  "a truncated zip": async () => (await agreement()).subarray(0, 300),
  "malformed XML": () => docx(`${paragraph("Pay")}<w:p><w:r></w:p>`),
  "an undeclared prefix": () => docx(`<w:p w14:paraId="00000001">${run("Pay")}</w:p>`),
};

export function withLinkedImage(url: string): Promise<Buffer> {
  const drawingml = "http://schemas.openxmlformats.org/drawingml/2006";
  const picture = `<w:drawing><wp:inline xmlns:wp="${drawingml}/wordprocessingDrawing" xmlns:a="${drawingml}/main">
    <wp:extent cx="900000" cy="900000"/><wp:docPr id="1" name="Logo"/>
    <a:graphic><a:graphicData uri="${drawingml}/picture"><pic:pic xmlns:pic="${drawingml}/picture">
      <pic:nvPicPr><pic:cNvPr id="1" name="Logo"/><pic:cNvPicPr/></pic:nvPicPr>
      <pic:blipFill><a:blip r:link="logo"/></pic:blipFill><pic:spPr><a:prstGeom prst="rect"/></pic:spPr>
    </pic:pic></a:graphicData></a:graphic></wp:inline></w:drawing>`;
  return docx(`<w:p>${run("Logo")}<w:r>${picture}</w:r></w:p>`, { links: [{ id: "logo", kind: "image", url }] });
}
