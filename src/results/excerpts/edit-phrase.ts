import type { Address, Edit, EditOf } from "../../base/protocol/edits.js";

/** Starts with a verb, such as `deletes "fee" in a header`. */
export function editPhrase(edit: Edit): string {
  const { at } = edit;
  const [quote, place] = [quoted(at.quote), placeOf(at)];
  const [paragraph, point] = [paragraphOf(at), pointOf(at)];
  const table = `a table${at.story === "body" ? "" : ` in ${storyOf(at)}`}`;
  const [row, column] = [`row ${(at.table?.row ?? 0) + 1} of ${table}`, `column ${(at.table?.cell ?? 0) + 1} of`];
  switch (edit.kind) {
    case "insert-text":
      return `inserts ${quoted(edit.text)}${point}${place}`;
    case "delete-text":
      return `deletes ${quote}${place}`;
    case "replace-text":
      return `replaces ${quote} with ${quoted(edit.text)}${place}`;
    case "format-run":
      return `formats ${quote}${place} (${formatOf(edit)})`;
    case "split-paragraph":
      return `splits ${paragraph}${point}`;
    case "join-paragraphs":
      return `joins ${paragraph} with the next`;
    case "insert-paragraph":
      return `inserts a new paragraph ${quoted(edit.text)} ${edit.position} ${paragraph}`;
    case "delete-paragraph":
      return `deletes ${paragraph}`;
    case "format-paragraph":
      return `formats ${paragraph} (${formatOf(edit)})`;
    case "insert-row":
      return `inserts a row ${edit.position} ${row}`;
    case "delete-row":
      return `deletes ${row}`;
    case "move-text":
      return `moves ${quote}${place} into ${paragraphOf(edit.to)}${pointOf(edit.to)}`;
    case "move-paragraph":
      return `moves ${paragraph} to before ${paragraphOf(edit.to)}`;
    case "delete-range":
      return `deletes from ${quote}${place} to ${quoted(edit.to.quote, "end")} in a later paragraph`;
    case "add-comment":
      return `comments on ${quote}${place}`;
    case "reply-comment":
      return `replies to a comment${place}`;
    case "insert-note":
      return `inserts ${edit.type === "endnote" ? "an" : "a"} ${edit.type}${point}${place}`;
    case "insert-hyperlink":
    case "insert-image":
    case "insert-field":
    case "insert-control":
      return `inserts ${things[edit.kind.slice("insert-".length)]}${point}${place}`;
    case "delete-comment":
    case "delete-note":
    case "delete-hyperlink":
    case "delete-image":
    case "delete-field":
    case "delete-control":
      return `deletes ${things[edit.kind.slice("delete-".length)]}${place}`;
    case "insert-toc":
      return `inserts a table of contents before ${paragraph}`;
    case "insert-table":
      return `inserts a table before ${paragraph}`;
    case "delete-table":
      return `deletes ${table}`;
    case "insert-column":
      return `inserts a column ${edit.position} ${column} ${table}`;
    case "delete-column":
      return `deletes ${column} ${table}`;
    case "merge-cells":
      return `merges the cell in ${column} ${row} with the one below`;
    case "format-table":
      return `formats ${table} (${settings(edit.format)})`;
    case "format-row":
      return `formats ${row} (${settings(edit.format)})`;
    case "format-cell":
      return `formats the cell in ${column} ${row} (${settings(edit.format)})`;
    case "format-section":
      return `formats the section of ${paragraph} (${settings(edit.format)})`;
    case "format-mark":
      return `formats the mark of ${paragraph} (${formatOf(edit)})`;
    case "set-style":
      return `gives ${paragraph} the style ${quoted(edit.style)}`;
    case "set-numbering":
      return edit.list === undefined ? `takes ${paragraph} out of its list` : `puts ${paragraph} in a list`;
  }
}

const things: Record<string, string> = {
  comment: "a comment",
  note: "a note",
  hyperlink: "a link",
  image: "a picture",
  field: "a field",
  control: "a content control",
};

function paragraphOf(at: Address): string {
  return `${at.paragraphText ? `the paragraph ${quoted(at.paragraphText)}` : "an empty paragraph"}${placeOf(at)}`;
}

function pointOf({ prefix, suffix }: Address): string {
  return prefix ? ` after ${quoted(prefix, "end")}` : suffix ? ` before ${quoted(suffix)}` : "";
}

function formatOf(edit: EditOf<"format-run" | "format-mark" | "format-paragraph">): string {
  return "runProperties" in edit || "paragraphProperties" in edit ? "properties given as XML" : settings(edit.format);
}

/** An address counts notes and paragraphs otherwise than a path does, so a sentence gives no numbers for them. */
function storyOf({ story }: Address): string {
  return `${story === "endnote" ? "an" : "a"} ${story.replace("-", " ")}`;
}

function placeOf(at: Address): string {
  if (at.story !== "body") return ` in ${storyOf(at)}`;
  return at.table ? " in a table cell" : "";
}

function settings(format: object): string {
  return Object.entries(format)
    .map(([name, value]) => (value === true ? name : value === false ? `not ${name}` : `${name} ${value}`))
    .join(", ");
}

const room = 32;

export function quoted(text: string, kept: "start" | "end" = "start"): string {
  const letters = [...text.replaceAll("\t", "→").replaceAll("\n", "↵")];
  if (letters.length <= room) return `"${letters.join("")}"`;
  return kept === "start" ? `"${letters.slice(0, room).join("")}…"` : `"…${letters.slice(-room).join("")}"`;
}
