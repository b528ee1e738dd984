// A small engine that only compares: it marks whole paragraphs, from the first that differs to the last.
import { mainOf } from "./broken-engines.js";
import { editPart } from "./files.js";

export const name = "comparer";
export const version = "1";

const piecesOf = (xml) => xml.split(/(<w:p\/>|<w:p[ >].*?<\/w:p>)/s).filter(Boolean);

export async function compare(input, revised, { author }) {
  const signed = author.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll('"', "&quot;");
  let id = 9000;
  const stamp = () => `w:id="${++id}" w:author="${signed}" w:date="2025-01-01T00:00:00Z"`;
  const marked = (kind) => (paragraph) => {
    const [, inside = ""] = /^<w:p\b[^>]*>(.*)<\/w:p>$/s.exec(paragraph) ?? [];
    const [, properties = "", runs] = /^(?:<w:pPr\/>|<w:pPr>(.*?)<\/w:pPr>)?(.*)$/s.exec(inside);
    const [, own, ofMark = ""] = /^(.*?)(?:<w:rPr\/>|<w:rPr>(.*)<\/w:rPr>)?$/s.exec(properties);
    const content = kind === "del" ? runs.replace(/(<\/?w:)t\b/g, "$1delText") : runs;
    const wrapped = content && `<w:${kind} ${stamp()}>${content}</w:${kind}>`;
    return `<w:p><w:pPr>${own}<w:rPr><w:${kind} ${stamp()}/>${ofMark}</w:rPr></w:pPr>${wrapped}</w:p>`;
  };
  const [a, b] = [piecesOf((await mainOf(input)).xml), piecesOf((await mainOf(revised)).xml)];
  const [head, tail] = [[a.shift()], []];
  b.shift();
  while (a.length > 0 && a[0] === b[0]) head.push(a.shift() && b.shift());
  while (a.length > 0 && a.at(-1) === b.at(-1)) tail.unshift(a.pop() && b.pop());
  return editPart(input, () => [...head, ...a.map(marked("del")), ...b.map(marked("ins")), ...tail].join(""));
}
