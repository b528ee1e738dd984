import { pathTo } from "../diff/path.js";
import { textSections } from "../view/sections.js";
import { fieldCharacter } from "../view/token.js";
import type { Story, View } from "../view/view.js";

export interface LostWord {
  readonly word: string;
  readonly label: string;
  readonly story: Story;
  readonly at: number;
}

const longWord = /[\p{L}\p{N}]{4,}/gu;

/**
 * The words of a document that are not in the text that LibreOffice read from it, the first of each paragraph.
 * Field results are left out because it computes them anew, and text boxes because they are often there twice.
 */
export function lostWords(view: View, read: string): LostWord[] {
  const whole = new Set(read.match(longWord));
  const lost: LostWord[] = [];
  for (const [label, { story }] of textSections(view)) {
    if (story.kind === "comment" || label.startsWith("unreferenced")) continue;
    let [fields, depthInRun, reported] = [0, 0, false];
    story.tokens.forEach((token, at) => {
      const { kind, level, element, text } = token;
      const type = fieldCharacter(token);
      fields = Math.max(0, fields + Number(type === "begin") - Number(type === "end"));
      if (level === "run") depthInRun += Number(kind === "open") - Number(kind === "close");
      if (kind === "mark") reported = false;
      if (kind !== "text" || element.name !== "w:t" || fields > 0 || depthInRun > 0 || reported) return;
      const word = text.match(longWord)?.find((each) => !whole.has(each) && !read.includes(each));
      if (word) lost.push({ word, label, story, at });
      reported = word !== undefined;
    });
  }
  return lost;
}

export function placeOf({ label, story, at }: LostWord): string[] {
  return [label, ...pathTo(story.tokens, at)];
}
