import type { Edit } from "docx-laws";
import { Declined } from "../templates/typescript/helpers.ts";
import type { Paragraph } from "./paragraphs.ts";

export type TextEdit = Extract<Edit, { kind: "insert-text" | "delete-text" | "replace-text" }>;

/** Stemma replaces a phrase that occurs once in its paragraph. This finds the shortest around the edit. */
export function changeFor({ id, pieces }: Paragraph, edit: TextEdit): object {
  // A wall of no width still ends a region, so each wall starts a new stretch.
  let stretch = 0;
  const characters = pieces.flatMap(({ text, region }, index) => {
    if (region !== pieces[index - 1]?.region) stretch++;
    return [...text].map((character) => ({ character, stretch: region === undefined ? undefined : stretch }));
  });
  const slice = (from: number, to?: number): string =>
    characters
      .slice(from, to)
      .map(({ character }) => character)
      .join("");
  const isUnique = (phrase: string): boolean => slice(0).indexOf(phrase) === slice(0).lastIndexOf(phrase);

  const { start, end } = edit.at;
  let [from, to] = [start, end];
  // The old text may not be empty, so an insertion takes along the character that it touches.
  if (from === to && edit.kind === "insert-text")
    [from, to] = edit.attach === "previous" ? [from - 1, to] : [from, to + 1];
  const home = characters[from]?.stretch;
  if (home === undefined || characters[to - 1]?.stretch !== home) {
    throw new Declined("unsupported", "a phrase reaches only plain text of one tracked status");
  }
  while (!isUnique(slice(from, to))) {
    const [left, right] = [characters[from - 1]?.stretch === home, characters[to]?.stretch === home];
    if (!left && !right) throw new Declined("unsupported", "no phrase singles the site out in its paragraph");
    if (left) from--;
    if (right) to++;
  }
  const typed = "text" in edit ? edit.text : "";
  if (typed.includes("\n")) throw new Declined("unsupported", "new text is written verbatim, and cannot hold a w:br");
  return { old: slice(from, to), new: slice(from, start) + typed + slice(end, to), block: id };
}
