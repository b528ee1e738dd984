import { clipped } from "../../base/text.js";
import { hunksOf } from "../../results/excerpts/lines.js";
import type { Span } from "../../results/excerpts/schema.js";
import { wordsOf } from "./excerpts.js";
import type { Remark } from "./result.js";
import { visible } from "./sentences.js";

/** A remark's two texts, with the words in which they differ marked. A remark with one text has it as `found`. */
export function markedTexts({ before, after }: Remark, room: number): [name: string, spans: Span[]][] {
  if (after === undefined) return [];
  const sides = [before ?? "", after].map((text) => wordsOf(visible(clipped(text, room)))) as [string[], string[]];
  const found = hunksOf(...sides);
  // Where most of the words differ, marks would only be noise.
  const differing = found.reduce((sum, [[fromA, toA], [fromB, toB]]) => sum + toA - fromA + toB - fromB, 0);
  const hunks = 3 * differing <= 2 * (sides[0].length + sides[1].length) ? found : [];
  const spansOf = (side: 0 | 1): Span[] => {
    const spans: Span[] = [];
    sides[side].forEach((text, at) => {
      const differs = hunks.some((hunk) => at >= hunk[side][0] && at < hunk[side][1]) || undefined;
      const last = spans.at(-1);
      if (last && last.differs === differs) last.text += text;
      else spans.push({ kind: "text", text, differs });
    });
    return spans.length > 0 ? spans : [{ kind: "gap", text: "(nothing)" }];
  };
  return before === undefined
    ? [["found", spansOf(1)]]
    : [
        ["before", spansOf(0)],
        ["after", spansOf(1)],
      ];
}
