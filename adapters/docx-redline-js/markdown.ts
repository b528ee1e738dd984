import {
  findContainingWordElement,
  preprocessMarkdown,
  sanitizeAiResponse,
  type XmlNode,
} from "@ansonlai/docx-redline-js";
import { extractFormatFromRPr } from "@ansonlai/docx-redline-js/engine/rpr-helpers.js";
import { matchListMarker } from "@ansonlai/docx-redline-js/pipeline/list-markers.js";
import { unsupported } from "../templates/typescript/helpers.ts";

/** Text with the tags that give its format. Whatever the markdown leaves out, the engine switches off. */
export interface Styled {
  text: string;
  tags: string[];
}

const tagOf = { bold: "b", italic: "i", underline: "u", strikethrough: "s" } as const;
const symbols: Record<string, string> = { "w:tab": "\t", "w:br": "\n", "w:cr": "\n", "w:noBreakHyphen": "\u2011" };

export function holds(node: XmlNode, ...names: string[]): boolean {
  return names.some((name) => node.getElementsByTagName(name).length > 0);
}

function children(node: XmlNode, name: string): XmlNode[] {
  return [...node.childNodes].filter((child) => child.nodeName === name);
}

/** One entry for each code point. The engine's own export collapses spaces and knows only bold and italic. */
export function charactersOf(paragraph: XmlNode): Styled[] {
  return [...paragraph.getElementsByTagName("w:r")].flatMap((run) => {
    if (findContainingWordElement(run, "del") || findContainingWordElement(run, "moveFrom")) return [];
    const format = extractFormatFromRPr(children(run, "w:rPr")[0]);
    const tags = Object.entries(tagOf).flatMap(([property, tag]) => (format[property] ? [tag] : []));
    const texts = [...run.childNodes].map((node) =>
      node.nodeName === "w:t" ? node.textContent : symbols[node.nodeName],
    );
    return [...texts.join("")].map((text) => ({ text, tags }));
  });
}

export function textOf(line: Styled[]): string {
  return line.map(({ text }) => text).join("");
}

export function plain(text: string): Styled[] {
  return [{ text, tags: [] }];
}

/** One line for each paragraph. The engine's markdown has no escapes, so text that looks like markup cannot be sent. */
export function markdownOf(...lines: Styled[][]): string {
  const texts = lines.map(textOf);
  if (texts.some((text) => text.includes("\n"))) unsupported("a new line means a new paragraph, not a line break");
  const markdown = lines.map(tagged).join("\n");
  const isList = texts.some((text) => matchListMarker(text, { allowZeroSpaceAfterMarker: lines.length > 1 }));
  if (isList || preprocessMarkdown(sanitizeAiResponse(markdown)).cleanText !== texts.join("\n")) {
    unsupported("the text would be read as markdown");
  }
  return markdown;
}

function tagged(line: Styled[]): string {
  const spans: Styled[] = [];
  for (const { text, tags } of line) {
    const last = spans.at(-1);
    if (last?.tags.join() === tags.join()) last.text += text;
    else if (text) spans.push({ text, tags });
  }
  return spans.map(({ text, tags }) => tags.reduce((inner, tag) => `<${tag}>${inner}</${tag}>`, text)).join("");
}
