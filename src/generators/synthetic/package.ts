import JSZip from "jszip";
import { type Spelling, schemas, spellPart } from "./spelling.js";

export interface Plan {
  readonly body: string;
  readonly header: string | undefined;
  readonly footer: string | undefined;
  /** The blocks of notes and comments, taken in turn. */
  readonly asides: readonly string[];
  /** What a document can do without. */
  readonly has: Readonly<Record<"styles" | "numbering" | "settings" | "section", boolean>>;
  readonly spelling: Spelling;
}

const types = `${schemas}officeDocument/2006/relationships/`;
const wordType = "application/vnd.openxmlformats-officedocument.wordprocessingml.";
const roots: Readonly<Record<string, string>> = { header: "hdr", footer: "ftr" };
const definitions = {
  styles:
    '<w:style w:type="paragraph" w:default="1" w:styleId="a"><w:name w:val="Normal"/></w:style>' +
    '<w:style w:type="paragraph" w:styleId="1"><w:name w:val="Clause"/><w:basedOn w:val="a"/><w:rPr><w:b/></w:rPr></w:style>',
  numbering:
    '<w:abstractNum w:abstractNumId="7"><w:lvl w:ilvl="0"><w:start w:val="1"/><w:numFmt w:val="decimal"/><w:lvlText w:val="%1."/></w:lvl></w:abstractNum>' +
    '<w:num w:numId="12"><w:abstractNumId w:val="7"/></w:num>',
  settings: "",
} as const;

/** The content of each part, by its kind, with every placeholder filled. */
function partsOf({ body, header, footer, asides, has }: Plan): Map<string, string> {
  const parts = new Map<string, string>();
  const open: number[] = [];
  let [lastId, stories, halves] = [0, 0, 0];
  const addStory = (kind: string): number => {
    const id = ++lastId;
    const number = `<w:r><w:${kind === "comment" ? "annotation" : kind}Ref/></w:r>`;
    const blocks = fill(asides[stories++ % asides.length] ?? "").replace(
      /<w:p>(<w:pPr>.*?<\/w:pPr>(<\/w:pPrChange><\/w:pPr>)?)?/,
      `$&${number}`,
    );
    const author = kind === "comment" ? ' w:author="Seller"' : "";
    parts.set(`${kind}s`, `${parts.get(`${kind}s`) ?? ""}<w:${kind} w:id="${id}"${author}>${blocks}</w:${kind}>`);
    return id;
  };
  const opened = (id: number): number => open[open.push(id) - 1] as number;
  const fillers: Record<string, () => string | number | undefined> = {
    id: () => ++lastId,
    open: () => opened(++lastId),
    same: () => open.at(-1),
    close: () => open.pop(),
    move: () => halves++ >> 1,
    style: () => (has.styles ? '<w:pStyle w:val="1"/>' : ""),
    list: () => (has.numbering ? '<w:numPr><w:numId w:val="12"/></w:numPr>' : ""),
    Footnote: () => addStory("footnote"),
    Endnote: () => addStory("endnote"),
    Comment: () => opened(addStory("comment")),
  };
  const fill = (markup: string): string => markup.replace(/\{(\w+)\}/g, (_, name: string) => `${fillers[name]?.()}`);

  let references = "";
  for (const [kind, blocks] of Object.entries({ header, footer })) {
    if (blocks === undefined) continue;
    parts.set(kind, fill(blocks));
    references += `<w:${kind}Reference w:type="default" r:id="${kind}"/>`;
  }
  parts.set(
    "document",
    `<w:body>${fill(body)}${has.section || references ? `<w:sectPr>${references}</w:sectPr>` : ""}</w:body>`,
  );
  for (const kind of ["styles", "numbering", "settings"] as const) if (has[kind]) parts.set(kind, definitions[kind]);
  return parts;
}

export function pack(plan: Plan): Promise<Uint8Array> {
  const { spelling } = plan;
  const zip = new JSZip();
  const write = (name: string, content: string): void =>
    void zip.file(name, content, { date: new Date(Date.UTC(2020, 0, 1)), createFolders: false });
  const relate = (name: string, entries: readonly string[]): void =>
    write(name, `<Relationships xmlns="${schemas}package/2006/relationships">${entries.join("")}</Relationships>`);
  const parts = partsOf(plan);
  const idOf = (name: string): string =>
    spelling.numbersRelationships ? `rId${["main", "link", ...parts.keys()].indexOf(name) + 1}` : name;
  const entry = (name: string, type: string, target: string, more = ""): string =>
    `<Relationship Id="${idOf(name)}" Type="${types}${type}" Target="${target}"${more}/>`;

  const folder = spelling.absoluteTargets ? "/word/" : "";
  const ofMain = [...parts.keys()]
    .filter((kind) => kind !== "document")
    .map((kind) => entry(kind, kind, `${folder}${kind}.xml`));
  let overrides = "";
  for (const [kind, content] of parts) {
    const isMain = kind === "document";
    const file = isMain ? spelling.mainPart : `${kind}.xml`;
    const linked = content.replace(/(?<= r:id=")\w+/g, idOf);
    write(`word/${file}`, spellPart(roots[kind] ?? kind, linked, spelling));
    overrides += `<Override PartName="/word/${file}" ContentType="${wordType}${isMain ? "document.main" : kind}+xml"/>`;
    const entries = isMain ? [...ofMain] : [];
    if (content.includes('r:id="link"'))
      entries.push(entry("link", "hyperlink", "https://example.com/terms?a=1&amp;b=2", ' TargetMode="External"'));
    if (entries.length > 0) relate(`word/_rels/${file}.rels`, entries);
  }
  relate("_rels/.rels", [entry("main", "officeDocument", `${folder || "word/"}${spelling.mainPart}`)]);
  const rels = '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>';
  write("[Content_Types].xml", `<Types xmlns="${schemas}package/2006/content-types">${rels}${overrides}</Types>`);
  return zip.generateAsync({ type: "uint8array", compression: spelling.compresses ? "DEFLATE" : "STORE" });
}
