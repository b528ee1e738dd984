// What every adapter needs, whatever its engine.
import type { Address, Answer, Edit } from "docx-laws";

/** Ends a request early: `refused` if it cannot be met, `unsupported` if it is beyond the engine. */
export class Declined extends Error {
  constructor(
    readonly status: "refused" | "unsupported",
    reason: string,
  ) {
    super(reason);
  }
}

export function unsupported(reason: string): never {
  throw new Declined("unsupported", reason);
}

/** Turns errors into replies. `isRefusal` picks those that the engine throws on purpose. Any other is a fault. */
export async function answering(
  work: () => Answer | Promise<Answer>,
  isRefusal: (error: Error) => boolean = () => false,
): Promise<Answer> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof Declined) return { status: error.status, reason: error.message };
    if (error instanceof Error && isRefusal(error)) return { status: "refused", reason: error.message };
    throw error;
  }
}

/**
 * The addressed one among the engine's paragraphs of that story. Engines leave out some that an address counts, such as
 * those in tables. So the number is trusted only if `countsAll`, and otherwise the text must be the only one of its kind.
 */
export function findParagraph<Paragraph>(
  paragraphs: readonly Paragraph[],
  textOf: (paragraph: Paragraph) => string,
  at: Address,
  countsAll = false,
): Paragraph {
  const matches = paragraphs.filter((each) => textOf(each) === at.paragraphText);
  const numbered = paragraphs[at.paragraph];
  if (countsAll && numbered !== undefined && matches.includes(numbered)) return numbered;
  if (matches[0] === undefined) throw new Declined("refused", "the engine shows no paragraph with that text");
  if (countsAll || matches.length > 1 || at.paragraphText === "")
    unsupported("the paragraph cannot be told from another with the same text");
  return matches[0];
}

/** The range as indices of a JavaScript string. An address counts code points, of which an emoji is one and not two. */
export function utf16Range({ paragraphText, start, end }: Address): [start: number, end: number] {
  const indexOf = (offset: number): number => [...paragraphText].slice(0, offset).join("").length;
  return [indexOf(start), indexOf(end)];
}

const occursOnce = (phrase: string, text: string): boolean =>
  phrase !== "" && text.indexOf(phrase) === text.lastIndexOf(phrase);

/** The range's text, for an engine that finds a site by searching its paragraph. */
export function uniqueQuote({ quote, paragraphText }: Address): string {
  return occursOnce(quote, paragraphText) ? quote : unsupported("the text occurs twice in its paragraph");
}

/** For such an engine, the shortest text that singles a point out, and that lies on the side which the point touches. */
export function phraseBeside({ at, attach }: Extract<Edit, { attach: string }>): string {
  const characters = [...at.paragraphText];
  for (let length = 1; length <= characters.length; length++) {
    const [from, to] = attach === "previous" ? [at.start - length, at.start] : [at.start, at.start + length];
    const phrase = characters.slice(Math.max(from, 0), to).join("");
    if (occursOnce(phrase, at.paragraphText)) return phrase;
  }
  return unsupported("no phrase singles the point out in its paragraph");
}
