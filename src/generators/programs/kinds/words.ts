import type { Address, EditOf } from "../../../base/protocol/edits.js";
import type { Words } from "./kind.js";

const room = 32;

export function quoted(text: string, kept: "start" | "end" = "start"): string {
  const letters = [...text.replaceAll("\t", "→").replaceAll("\n", "↵")];
  if (letters.length <= room) return `"${letters.join("")}"`;
  return kept === "start" ? `"${letters.slice(0, room).join("")}…"` : `"…${letters.slice(-room).join("")}"`;
}

/** An address counts notes and paragraphs otherwise than a path does, so a sentence gives no numbers for them. */
export function wordsFor(at: Address): Words {
  const { prefix, suffix, paragraphText } = at;
  const story = at.story === "body" ? "" : ` in ${at.story === "endnote" ? "an" : "a"} ${at.story.replace("-", " ")}`;
  const place = story || (at.table ? " in a table cell" : "");
  const table = `a table${story}`;
  return {
    quote: quoted(at.quote),
    place,
    paragraph: `${paragraphText ? `the paragraph ${quoted(paragraphText)}` : "an empty paragraph"}${place}`,
    point: prefix ? ` after ${quoted(prefix, "end")}` : suffix ? ` before ${quoted(suffix)}` : "",
    table,
    row: `row ${(at.table?.row ?? 0) + 1} of ${table}`,
    column: `column ${(at.table?.cell ?? 0) + 1} of`,
  };
}

export function settings(format: object): string {
  return Object.entries(format)
    .map(([name, value]) => (value === true ? name : value === false ? `not ${name}` : `${name} ${value}`))
    .join(", ");
}

export function formatOf(edit: EditOf<"format-run" | "format-mark" | "format-paragraph">): string {
  return "runProperties" in edit || "paragraphProperties" in edit ? "properties given as XML" : settings(edit.format);
}
