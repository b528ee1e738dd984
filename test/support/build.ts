import JSZip from "jszip";
import { packInline } from "../../src/generators/corpus/inline.js";
import { loadBoundaries } from "../../src/oracles/boundaries/load.js";
import { differences } from "../../src/oracles/diff/diff.js";
import { Reader } from "../../src/oracles/reader.js";

let lastId = 1000;
export const stamp = (author = "Buyer", day = 1) =>
  `w:id="${++lastId}" w:author="${author}" w:date="2024-01-0${day}T10:00:00Z"`;

const markup = (content) => content.map((each) => (each.startsWith("<") ? each : r(each))).join("");
const holder = (name, inside) => (inside ? `<w:${name}>${inside}</w:${name}>` : "");

export const r = (text, format = "") => `<w:r>${holder("rPr", format)}<w:t xml:space="preserve">${text}</w:t></w:r>`;
/** A paragraph. Plain strings become runs. */
export const p = (...content) => `<w:p>${markup(content)}</w:p>`;
export const pPr = (inside) => holder("pPr", inside);
export const center = '<w:jc w:val="center"/>';
export const bold = "<w:b/>";

export const by = (author, day = 1) => {
  const wrap =
    (name) =>
    (...content) =>
      `<w:${name} ${stamp(author, day)}>${markup(content)}</w:${name}>`;
  return {
    ins: wrap("ins"),
    del: (...content) =>
      wrap("del")(...content)
        .replace(/(<\/?w:)t\b/g, "$1delText")
        .replaceAll("w:instrText", "w:delInstrText"),
    moveFrom: wrap("moveFrom"),
    moveTo: wrap("moveTo"),
    /** An empty revision element, as on a mark, row or cell. */
    flag: (name, attributes = "") => `<w:${name} ${stamp(author, day)} ${attributes}/>`,
    change: (name, old = "") =>
      `<w:${name}Change ${stamp(author, day)}><w:${name}>${old}</w:${name}></w:${name}Change>`,
  };
};
export const { ins, del, moveFrom, moveTo, flag, change } = by("Buyer");
export const seller = by("Seller", 2);

/** Paragraph properties whose mark has these run properties or revisions. */
export const mark = (inside, before = "") => pPr(before + holder("rPr", inside));
export const tc = (...blocks) =>
  `<w:tc>${blocks.map((each) => (each.startsWith("<") ? each : p(each))).join("")}</w:tc>`;
export const tcPr = (inside) => holder("tcPr", inside);
export const tr = (...cells) =>
  `<w:tr>${cells.map((each) => (each.startsWith("<") ? each : tc(each))).join("")}</w:tr>`;
export const trPr = (inside) => holder("trPr", inside);
/** With the properties and the grid that a table must have, where they are not given. */
export const tbl = (...parts) => {
  const [, properties = "<w:tblPr/>", grid = "<w:tblGrid/>", rows] =
    /^(<w:tblPr[/>].*?(?=<w:tblGrid[/>]|<w:tr[ >]|$))?(<w:tblGrid[/>])?(.*)$/s.exec(parts.join(""));
  return `<w:tbl>${properties}${grid}${rows}</w:tbl>`;
};
export const link = (...content) => `<w:hyperlink w:anchor="top">${markup(content)}</w:hyperlink>`;
export const sdt = (content, traits = "") =>
  `<w:sdt><w:sdtPr><w:id w:val="7"/>${traits}</w:sdtPr><w:sdtContent>${markup([content])}</w:sdtContent></w:sdt>`;
export const start = (id = 1) => `<w:bookmarkStart w:id="${id}" w:name="Clause${id}"/>`;
export const end = (id = 1) => `<w:bookmarkEnd w:id="${id}"/>`;
export const inRun = (inside) => `<w:r>${inside}</w:r>`;
export const fldChar = (type) => inRun(`<w:fldChar w:fldCharType="${type}"/>`);
export const field = (code, result) =>
  fldChar("begin") + inRun(`<w:instrText>${code}</w:instrText>`) + fldChar("separate") + r(result) + fldChar("end");
export const textBox = (blocks) =>
  inRun(`<w:pict><v:shape><v:textbox><w:txbxContent>${blocks}</w:txbxContent></v:textbox></v:shape></w:pict>`);
/** A paragraph with a text box, and its copy in a fallback. */
export const alternates = (choice, fallback) => {
  const box = (content) => `<w:txbxContent>${p(content)}</w:txbxContent>`;
  const [chosen, other] = [`<w:drawing>${box(choice)}</w:drawing>`, `<w:pict>${box(fallback)}</w:pict>`];
  return p(
    inRun(
      `<mc:AlternateContent><mc:Choice Requires="w14">${chosen}</mc:Choice><mc:Fallback>${other}</mc:Fallback></mc:AlternateContent>`,
    ),
  );
};
export const noteReference = (id = 1) => inRun(`<w:footnoteReference w:id="${id}"/>`);
export const footnote = (id, ...blocks) => `<w:footnote w:id="${id}">${blocks.join("")}</w:footnote>`;
export const commented = (...content) =>
  `<w:commentRangeStart w:id="0"/>${markup(content)}<w:commentRangeEnd w:id="0"/>${inRun('<w:commentReference w:id="0"/>')}`;
export const comments = `<w:comment w:id="0" w:author="Seller">${p("Why?")}</w:comment>`;

export const boundaries = loadBoundaries();
export const reader = new Reader(boundaries);

/** Takes the body's XML, or an inline document. */
export const pack = (document) => packInline(typeof document === "string" ? { body: document } : document);
export const open = async (document) => reader.read(await pack(document));

/** The differences between two views, a line each. */
export const lines = (a, b, strictness = "exact") =>
  [...differences(a, b, strictness)].map((each) => `${each.path.join(" › ")}: ${each.a} | ${each.b}`);
export const diff = async (a, b, strictness = "exact") => lines((await open(a)).view, (await open(b)).view, strictness);

/** A package with one more part, which the main part leads to. `type` is the whole URI, or its last segment. */
export async function withPart(bytes, name, type, contentType, content, id = name.replace(/\W/g, "")) {
  const zip = await JSZip.loadAsync(bytes);
  const add = async (file, entry) =>
    zip.file(file, (await zip.file(file).async("string")).replace(/<\/\w+>$/, `${entry}$&`));
  const uri = type.includes("/") ? type : `http://schemas.openxmlformats.org/officeDocument/2006/relationships/${type}`;
  await add("word/_rels/document.xml.rels", `<Relationship Id="${id}" Type="${uri}" Target="${name}"/>`);
  await add("[Content_Types].xml", `<Override PartName="/word/${name}" ContentType="${contentType}"/>`);
  return zip.file(`word/${name}`, content, { createFolders: false }).generateAsync({ type: "nodebuffer" });
}
