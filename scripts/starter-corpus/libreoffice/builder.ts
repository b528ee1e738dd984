// OpenDocument markup. A string that starts with "<" is markup, and any other is prose.
import { barsPng } from "../picture.js";
import { escapeXml, type Role, readProse, spans } from "../prose.js";
import type { Reviewer } from "../reviewers.js";

function formatted(text: string): string[] {
  return spans(text).map((span) => {
    const xml = escapeXml(span.text).replaceAll("\t", "<text:tab/>").replaceAll("↵", "<text:line-break/>");
    if (!span.bold && !span.italic) return xml;
    return `<text:span text:style-name="${span.bold ? "Bold" : "Italic"}">${xml}</text:span>`;
  });
}

function inline(content: string[]): string {
  return content.flatMap((item) => (item.startsWith("<") ? item : formatted(item))).join("");
}

export function p(style: string, ...content: string[]): string {
  return `<text:p text:style-name="${style}">${inline(content)}</text:p>`;
}

function listItem(list: string, content: string): string {
  return `<text:list text:style-name="${list}" text:continue-numbering="true"><text:list-item>${content}</text:list-item></text:list>`;
}

const roles: Record<Role, (content: string[]) => string> = {
  title: (content) => p("Title", ...content),
  heading: (content) => `<text:h text:style-name="Heading 1" text:outline-level="1">${inline(content)}</text:h>`,
  clause: (content) => listItem("Clauses", p("Standard", ...content)),
  subclause: (content) => listItem("Clauses", listItem("Clauses", p("Standard", ...content))),
  bullet: (content) => listItem("Bullets", p("Standard", ...content)),
  body: (content) => p("Standard", ...content),
};

export function prose(strings: TemplateStringsArray, ...values: string[]): string {
  return readProse(strings, values, (role, content) => roles[role](content)).join("");
}

/** A row of one cell spans the table. */
export function table(...rows: string[][]): string {
  const columns = Math.max(...rows.map((cells) => cells.length));
  const cell = (text: string, span: number): string => {
    const paragraphs = text.split("\n").map((line) => p("Standard", line));
    const attributes = `table:style-name="Ruled" table:number-columns-spanned="${span}"`;
    return `<table:table-cell ${attributes}>${paragraphs.join("")}</table:table-cell>${"<table:covered-table-cell/>".repeat(span - 1)}`;
  };
  const content = rows.map(
    (cells) => `<table:table-row>${cells.map((text) => cell(text, columns / cells.length)).join("")}</table:table-row>`,
  );
  return `<table:table><table:table-column table:number-columns-repeated="${columns}"/>${content.join("")}</table:table>`;
}

export function link(path: string, text: string): string {
  const target = path.startsWith("#") ? path : `https://example.com/${path}`;
  return `<text:a xlink:type="simple" xlink:href="${target}">${inline([text])}</text:a>`;
}

export function bookmark(name: string, text: string): string {
  return inline([`<text:bookmark-start text:name="${name}"/>`, text, `<text:bookmark-end text:name="${name}"/>`]);
}

export function crossReference(name: string, text: string): string {
  return `<text:bookmark-ref text:reference-format="text" text:ref-name="${name}">${text}</text:bookmark-ref>`;
}

export function note(kind: "footnote" | "endnote", text: string): string {
  return `<text:note text:note-class="${kind}"><text:note-citation/><text:note-body>${p("Standard", text)}</text:note-body></text:note>`;
}

export function picture(name: string, anchor: "as-char" | "char"): string {
  const image = `<draw:image><office:binary-data>${barsPng().toString("base64")}</office:binary-data></draw:image>`;
  return `<draw:frame draw:style-name="Frame" draw:name="${name}" text:anchor-type="${anchor}" svg:width="1.5cm" svg:height="1.5cm">${image}</draw:frame>`;
}

export function textBox(text: string): string {
  const box = `<draw:text-box fo:min-height="1.5cm">${p("Standard", text)}</draw:text-box>`;
  return `<draw:frame draw:style-name="Frame" draw:name="Panel" text:anchor-type="char" svg:width="6cm">${box}</draw:frame>`;
}

export function marginal(kind: `${"header" | "footer"}${"" | "-left" | "-first"}`, ...content: string[]): string {
  return `<style:${kind}>${p("Standard", ...content)}</style:${kind}>`;
}

export const pageNumber = '<text:page-number text:select-page="current">1</text:page-number>';

function signature({ author, date }: Required<Reviewer>): string {
  return `<dc:creator>${author}</dc:creator><dc:date>${date.replace("Z", "")}</dc:date>`;
}

let lastName = 0;

export function commented(by: Required<Reviewer>, text: string, remark: string): string {
  const name = `office:name="comment${++lastName}"`;
  const annotation = `<office:annotation ${name}>${signature(by)}<text:p>${remark}</text:p></office:annotation>`;
  return inline([annotation, text, `<office:annotation-end ${name}/>`]);
}

function change(kind: "insertion" | "deletion", by: Required<Reviewer>, text: string): string {
  const id = `change${++lastName}`;
  const record = `<text:${kind}><office:change-info>${signature(by)}</office:change-info></text:${kind}>`;
  const region = `<text:changed-region text:id="${id}">${record}</text:changed-region>`;
  return inline([
    region,
    `<text:change-start text:change-id="${id}"/>`,
    text,
    `<text:change-end text:change-id="${id}"/>`,
  ]);
}

export function ins(by: Required<Reviewer>, text: string): string {
  return change("insertion", by, text);
}

export function del(by: Required<Reviewer>, text: string): string {
  return change("deletion", by, text);
}
