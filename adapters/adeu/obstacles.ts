import type { XmlElement } from "@adeu/core";
import type { Edit } from "docx-laws";
import { holds, type Projection } from "./paragraphs.ts";

const unshownObjects = ["w:fldChar", "w:fldSimple", "m:oMath", "w:sym", "w:ruby"];

/** Why a replacement in the markdown view would, by the engine's design, mean another edit than this. */
export function obstacleTo({ kind, at }: Edit, shown: Projection, paragraph: XmlElement): string | undefined {
  const { characters } = shown;
  const addsParagraph = kind === "split-paragraph" || kind === "insert-paragraph";
  const isPoint = kind === "split-paragraph" || kind === "insert-text";
  const isWhole = kind === "insert-paragraph" || kind === "delete-paragraph";

  if (kind === "delete-text" && at.end - at.start === characters.length)
    return "deleting all of a paragraph's text deletes the paragraph";
  if (addsParagraph && isHeading(shown, paragraph)) return "a new paragraph does not inherit a heading's style";
  // AI_CONTEXT.md in its repository: "Inline inserts additionally always strip inherited italic".
  const around = characters.slice(Math.max(0, at.start - Number(isPoint)), at.end + Number(isPoint));
  if ((kind === "insert-text" || kind === "replace-text") && around.some(({ run }) => holds(run, "w:i")))
    return "new text does not inherit italic";
  const betweenRuns = characters[at.start - 1]?.run !== characters[at.start]?.run;
  if ((isWhole || (isPoint && betweenRuns)) && holds(paragraph, ...unshownObjects))
    return "the site may be beside an object that its view does not show";
  return undefined;
}

function isHeading({ markup }: Projection, paragraph: XmlElement): boolean {
  const style = paragraph.getElementsByTagName("w:pStyle")[0]?.getAttribute("w:val") ?? "";
  return (
    markup.some(({ text }) => /^#+ $/.test(text)) || /^(Heading|Title$)/.test(style) || holds(paragraph, "w:outlineLvl")
  );
}
