import JSZip from "jszip";
import type { EditableStory, EditKind } from "../../base/protocol/edits.js";
import type { InlineDocument } from "../../base/protocol/inline-document.js";
import { packInline } from "../../generators/corpus/inline.js";

/** Where an edit goes: a paragraph of a story, and the last occurrence of a word in it. */
export type Spot = readonly [paragraph: number, word: string];

export const spots = {
  plain: [1, "thirty"],
  repeated: [2, "goods"],
  afterEmoji: [4, "early"],
  firstRow: [6, "Paper"],
  secondRow: [8, "Toner"],
  lastRow: [10, "Staples"],
  /** In a story that is given its short text. */
  short: [0, "margin"],
} as const satisfies Record<string, Spot>;

const run = (text: string): string => `<w:r><w:t xml:space="preserve">${text}</w:t></w:r>`;
const paragraph = (content: string): string => `<w:p>${content}</w:p>`;
const cell = (text: string): string =>
  `<w:tc><w:tcPr><w:tcW w:w="4500" w:type="dxa"/></w:tcPr>${paragraph(run(text))}</w:tc>`;
const row = (...texts: string[]): string => `<w:tr>${texts.map(cell).join("")}</w:tr>`;
const stamp = (id: number, author: string): string => `w:id="${id}" w:author="${author}" w:date="2024-01-15T09:00:00Z"`;
const inserted = (id: number, author: string, text: string): string =>
  `<w:ins ${stamp(id, author)}>${run(text)}</w:ins>`;
const deleted = (id: number, author: string, text: string): string =>
  `<w:del ${stamp(id, author)}><w:r><w:delText xml:space="preserve">${text}</w:delText></w:r></w:del>`;

const table = `<w:tbl><w:tblPr><w:tblW w:w="9000" w:type="dxa"/></w:tblPr><w:tblGrid><w:gridCol w:w="4500"/><w:gridCol w:w="4500"/></w:tblGrid>${row("Paper", "40 reams")}${row("Toner", "6 boxes")}${row("Staples", "9 packs")}</w:tbl>`;

const quoteStyle =
  '<w:style w:type="paragraph" w:styleId="Quote"><w:name w:val="Quote"/><w:rPr><w:i/></w:rPr></w:style>';
const numberedList =
  '<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:start w:val="1"/><w:numFmt w:val="decimal"/><w:lvlText w:val="%1."/></w:lvl></w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>';

function fullText(lead: string): string {
  const clauses = [
    "The buyer pays within thirty days of delivery.",
    "The seller ships the goods, and insures the goods in transit.",
    "Either party may give notice in writing.",
    "It was rated 👍 by every early customer.",
    "The prices are those listed below.",
  ];
  const [title, end] = [paragraph(lead + run("Supply agreement")), paragraph(run("Signed by both parties."))];
  return title + clauses.map((text) => paragraph(run(text))).join("") + table + end;
}

function shortText(story: EditableStory, lead: string): string {
  const first = paragraph(lead + run(`This ${story} stands in the margin of the ${story} page.`));
  return first + paragraph(run(`Here ends the ${story}.`));
}

export const revisionIds = { replaced: "101", replacing: "102", lone: "104" } as const;

const redlines = [
  run("Interest runs at ") + deleted(101, "Ann", "four") + inserted(102, "Ann", "six") + run(" per cent."),
  run("Claims must be ") + inserted(103, "Bob", "promptly ") + run("reported."),
  run("Disputes go to ") + deleted(104, "Ann", "binding ") + run("arbitration."),
  run("Nothing else is agreed."),
];

/** The document with those stories. The ones in `full` hold the whole text, and the others two paragraphs. */
export async function plainDocument(
  stories: readonly EditableStory[],
  full: readonly EditableStory[],
  redlined: boolean,
  edits: readonly EditKind[],
): Promise<Uint8Array> {
  const textOf = (story: EditableStory, lead = ""): string =>
    full.includes(story) ? fullText(lead) : shortText(story, lead);
  const document: InlineDocument = {
    body: textOf("body") + (redlined ? redlines.map(paragraph).join("") : ""),
    styles: '<w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/></w:style>',
    settings: "",
  };
  if (edits.includes("set-style")) document.styles += quoteStyle;
  if (edits.includes("set-numbering")) document.numbering = numberedList;
  let pageStories = "";
  for (const story of stories) {
    if (story === "header" || story === "footer") {
      document[story] = textOf(story);
      pageStories += `<w:${story}Reference w:type="default" r:id="${story}"/>`;
    } else if (story === "comment") {
      document.comments = `<w:comment ${stamp(1, "Ann")}>${textOf(story, "<w:r><w:annotationRef/></w:r>")}</w:comment>`;
      document.body += paragraph(
        `<w:commentRangeStart w:id="1"/>${run("See the comment.")}<w:commentRangeEnd w:id="1"/><w:r><w:commentReference w:id="1"/></w:r>`,
      );
    } else if (story === "text-box") {
      document.body += paragraph(
        `${run("See the box.")}<w:r><w:pict><v:shape style="width:200pt;height:100pt"><v:textbox><w:txbxContent>${textOf(story)}</w:txbxContent></v:textbox></v:shape></w:pict></w:r>`,
      );
    } else if (story !== "body") {
      const rule = (id: number, type: string): string =>
        `<w:${story} w:type="${type}" w:id="${id}">${paragraph(`<w:r><w:${type}/></w:r>`)}</w:${story}>`;
      const note = `<w:${story} w:id="1">${textOf(story, `<w:r><w:${story}Ref/></w:r>`)}</w:${story}>`;
      document[`${story}s`] = rule(-1, "separator") + rule(0, "continuationSeparator") + note;
      document.body += paragraph(`${run("See the note.")}<w:r><w:${story}Reference w:id="1"/></w:r>`);
    }
  }
  document.body += `<w:sectPr>${pageStories}<w:pgSz w:w="12240" w:h="15840"/><w:pgMar w:top="1440" w:right="1440" w:bottom="1440" w:left="1440" w:header="720" w:footer="720" w:gutter="0"/></w:sectPr>`;
  return withUsualNames(await packInline(document));
}

/** Some engines know only the names that Word gives. Finding that out is for `laws check`. */
async function withUsualNames(bytes: Uint8Array): Promise<Uint8Array> {
  const ids = ["main", "styles", "settings", "header", "footer", "footnotes", "endnotes", "comments", "numbering"];
  const renamed = (text: string): string =>
    text
      .replace(/\b(header|footer)\.xml/g, "$11.xml")
      .replace(/( Id| r:id)="(\w+)"/g, (_, name, id) => `${name}="rId${ids.indexOf(id) + 1}"`)
      .replace("<Default ", '<Default Extension="xml" ContentType="application/xml"/><Default ');
  const zip = new JSZip();
  for (const file of Object.values((await JSZip.loadAsync(bytes)).files))
    zip.file(renamed(file.name), renamed(await file.async("string")), { date: file.date, createFolders: false });
  return zip.generateAsync({ type: "nodebuffer", compression: "DEFLATE" });
}
