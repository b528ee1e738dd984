import { as, inline, p, run, val } from "./text.js";

export function link(path: string, ...content: string[]): string {
  const runs = content.map((item) => (item.startsWith("<") ? item : run(item, val("rStyle", "Hyperlink"))));
  return `<w:hyperlink r:id="{hyperlink:https://example.com/${path}}" w:history="1">${runs.join("")}</w:hyperlink>`;
}

export function jump(anchor: string, ...content: string[]): string {
  return `<w:hyperlink w:anchor="${anchor}" w:history="1">${inline(...content)}</w:hyperlink>`;
}

export function bookmark(name: string, ...content: string[]): string {
  const id = `w:id="{id:${name}}"`;
  return `<w:bookmarkStart ${id} w:name="${name}"/>${inline(...content)}<w:bookmarkEnd ${id}/>`;
}

export function simpleField(instruction: string, result: string): string {
  return `<w:fldSimple w:instr=" ${instruction} ">${run(result, "<w:noProof/>")}</w:fldSimple>`;
}

function fieldCharacter(type: "begin" | "separate" | "end"): string {
  return run(`<w:fldChar w:fldCharType="${type}"/>`);
}

function fieldStart(instruction: string): string {
  const code = run(`<w:instrText xml:space="preserve"> ${instruction} </w:instrText>`);
  return fieldCharacter("begin") + code + fieldCharacter("separate");
}

export function field(instruction: string, result: string): string {
  return inline(fieldStart(instruction), result, fieldCharacter("end"));
}

export function listedHeading(index: number, text: string): string {
  return p(as.heading, bookmark(`_Toc16000000${index}`, text));
}

/** A field that opens in its first entry and closes in a paragraph of its own. Entries point at listedHeading. */
export function contents(...headings: string[]): string {
  const entries = headings.map((heading, index) => {
    const anchor = `_Toc16000000${index + 1}`;
    const entry = jump(anchor, `${heading}\t`, field(`PAGEREF ${anchor} \\h`, "1"));
    return p(val("pStyle", "TOC1"), index ? "" : fieldStart('TOC \\o "1-1" \\h \\z'), entry);
  });
  return entries.join("") + p("", fieldCharacter("end"));
}

export function footnote(number: number): string {
  return run(`<w:footnoteReference w:id="${number}"/>`, val("rStyle", "FootnoteReference"));
}

export function endnote(number: number): string {
  return run(`<w:endnoteReference w:id="${number}"/>`, val("rStyle", "EndnoteReference"));
}

export const noteStyle = { footnote: val("pStyle", "FootnoteText"), endnote: val("pStyle", "EndnoteText") };
export const noteMark = {
  footnote: run("<w:footnoteRef/>", val("rStyle", "FootnoteReference")),
  endnote: run("<w:endnoteRef/>", val("rStyle", "EndnoteReference")),
};

export function commented(number: number, ...content: string[]): string {
  const id = `w:id="{id:comment${number}}"`;
  const reference = run(`<w:commentReference ${id}/>`, val("rStyle", "CommentReference"));
  return inline(`<w:commentRangeStart ${id}/>`, ...content, `<w:commentRangeEnd ${id}/>`, reference);
}

export const pageNumber = inline("Page ", field("PAGE", "1"), " of ", simpleField("NUMPAGES", "1"));
