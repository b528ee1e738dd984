import type { DocumentMapper, DocumentObject, TextSpan, XmlElement } from "@adeu/core";
import type { Address } from "docx-laws";

const blockContainers = new Set(["body", "tbl", "tr", "tc", "sdt", "sdtContent", "customXml"].map((tag) => `w:${tag}`));

export function paragraphsIn(container: XmlElement): XmlElement[] {
  return (container.childNodes as XmlElement[]).flatMap((child) => {
    if (child.tagName === "w:p") return [child];
    return blockContainers.has(child.tagName) ? paragraphsIn(child) : [];
  });
}

export function paragraphAt(document: DocumentObject, at: Address): XmlElement | undefined {
  const root = document.pkg.getPartByPath(at.part)?._element;
  const story = at.story.endsWith("note")
    ? root?.getElementsByTagName(`w:${at.story}`).find((note) => note.getAttribute("w:id") === at.note)
    : root;
  return story && paragraphsIn(story)[at.paragraph];
}

export function enclosing(element: XmlElement | null, tag: string): XmlElement | undefined {
  if (!element) return undefined;
  return element.tagName === tag ? element : enclosing(element.parentNode, tag);
}

export function holds(element: XmlElement, ...tags: string[]): boolean {
  return tags.some((tag) => element.getElementsByTagName(tag).length > 0);
}

export interface Character {
  readonly text: string;
  readonly start: number;
  readonly end: number;
  readonly run: XmlElement;
  readonly inserted: boolean;
}

/** A paragraph as one of the engine's markdown views shows it. */
export interface Projection {
  /** Those that are not deleted, one for each code point. */
  readonly characters: readonly Character[];
  /** What the view adds: a heading's or list's prefix, emphasis, and tokens for links, notes and the like. */
  readonly markup: readonly TextSpan[];
  /** The blank line that stands for its mark. */
  readonly separator: TextSpan | undefined;
}

export function project(view: DocumentMapper, paragraph: XmlElement): Projection {
  const spans = view.spans.filter((span) => span.paragraph?._element === paragraph && span.text !== "");
  const characters: Character[] = [];
  for (const span of spans) {
    if (!span.run || span.del_id) continue;
    let end = span.start;
    for (const text of span.text) {
      end += text.length;
      characters.push({ text, start: end - text.length, end, run: span.run._element, inserted: Boolean(span.ins_id) });
    }
  }
  const added = spans.filter(({ run }) => !run);
  return {
    characters,
    markup: added.filter(({ text }) => text !== "\n\n"),
    separator: added.find(({ text }) => text === "\n\n"),
  };
}

export function textOf(characters: readonly Character[]): string {
  return characters.map(({ text }) => text).join("");
}
