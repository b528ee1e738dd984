import { type Change, DocumentMapper, type RedlineEngine, type Target, type XmlElement } from "@adeu/core";
import type { Edit } from "docx-laws";
import { obstacleTo } from "./obstacles.ts";
import { enclosing, type Projection, paragraphAt, paragraphsIn, project, textOf } from "./paragraphs.ts";
import { blockMarker, quote, type Range, search, type Views } from "./quoting.ts";
import { Unsupported } from "./unsupported.ts";

const prefixOrEmphasis = /^(\[\^\w+-\d+\]: )?(#+ | *\* | *1\. |[*_]*)$/;

export function changeFor(engine: RedlineEngine, edit: Edit): Change {
  const { at } = edit;
  const views: Views = [engine.mapper, new DocumentMapper(engine.doc, true)];
  const paragraph = paragraphAt(engine.doc, at);
  // Its views show a tab as a space.
  if (!paragraph || textOf(project(views[0], paragraph).characters) !== at.paragraphText.replaceAll("\t", " ")) {
    if (at.quote === "" || search(views, at.quote)) throw new Unsupported("its view of the paragraph has other text");
    // The quote is nowhere, and it is for the engine to say so.
    return { type: "modify", target_text: at.quote, new_text: "", match_mode: "strict" };
  }

  if (edit.kind === "delete-row") return { type: "delete_row", ...rowTarget(views, paragraph) };
  if (edit.kind === "insert-row") {
    const position = edit.position === "before" ? "above" : "below";
    return { type: "insert_row", position, cells: edit.cells, ...rowTarget(views, paragraph) };
  }
  if (edit.kind === "reply-comment") return { type: "reply", target_id: `Com:${edit.comment.id}`, text: edit.text };
  if (edit.kind === "add-comment") {
    // A comment is a change that leaves its target as it is, and it covers the whole target.
    const quoted = quote(views, paragraph, { start: at.start, end: at.end, isBare: true });
    if (!quoted) throw new Unsupported("the range alone does not single out the site");
    return { type: "modify", new_text: quoted.target.target_text, comment: edit.text, ...quoted.target };
  }
  if (edit.kind === "insert-text" && at.paragraphText === "")
    return { type: "modify", new_text: edit.text, ...emptyCellTarget(views, paragraph) };

  const shown = project(views[1], paragraph);
  const obstacle = obstacleTo(edit, shown, paragraph);
  if (obstacle) throw new Unsupported(obstacle);
  const [range, text] = replacementFor(edit, shown);
  const quoted = quote(views, paragraph, range);
  if (!quoted) throw new Unsupported("no quote singles out the site");
  const new_text = quoted.before + text + quoted.after;
  if (new_text.split("\n").some((line) => blockMarker.test(line)))
    throw new Unsupported("the new text would be read as a heading or a list item");
  return { type: "modify", new_text, ...quoted.target };
}

/** Each edit as a replacement in the markdown view, where a blank line is a paragraph's mark. */
function replacementFor(edit: Edit, shown: Projection): [Range, string] {
  const { start, end } = edit.at;
  const { length } = shown.characters;
  const tokens = shown.markup.filter(({ text }) => !prefixOrEmphasis.test(text) && !/^( |\{#cell:.*)$/.test(text));
  const atEnd = (): Range => {
    if (tokens.some((token) => token.start >= (shown.characters.at(-1)?.end ?? 0)))
      throw new Unsupported("the paragraph ends in a read-only token");
    return { start: length, end: length, needs: "previous" };
  };
  const atStart = (): Range => {
    if (tokens.some((token) => token.end <= (shown.characters[0]?.start ?? 0)))
      throw new Unsupported("the paragraph starts with a read-only token");
    return { start: 0, end: 0, needs: "next" };
  };

  switch (edit.kind) {
    case "insert-text":
      return [{ start, end, needs: edit.attach }, edit.text];
    case "replace-text":
      return [{ start, end }, edit.text];
    case "delete-text":
      return [{ start, end }, ""];
    case "split-paragraph":
      return [{ start, end, needs: "both" }, "\n\n"];
    case "join-paragraphs":
      return [{ ...atEnd(), withMark: true }, ""];
    case "insert-paragraph":
      return edit.position === "after" ? [atEnd(), `\n\n${edit.text}`] : [atStart(), `${edit.text}\n\n`];
    case "delete-paragraph":
      if (tokens.length > 0) throw new Unsupported("the paragraph holds a read-only token");
      return [{ start: 0, end: length, withMark: true }, ""];
    default:
      throw new Unsupported(`it has no ${edit.kind}`);
  }
}

function rowTarget(views: Views, paragraph: XmlElement): Target {
  const row = enclosing(paragraph, "w:tr");
  for (const each of row ? paragraphsIn(row) : []) {
    const quoted = enclosing(each, "w:tr") === row && quote(views, each, { start: 0, end: 0, needs: "next" });
    if (quoted) return quoted.target;
  }
  throw new Unsupported("no quote singles out the row");
}

/** An empty paragraph can be named only by the anchor that the view gives to a cell. */
function emptyCellTarget(views: Views, paragraph: XmlElement): Target {
  const [anchor, ...rest] = project(views[0], paragraph).markup;
  if (!anchor?.text.startsWith("{#cell:") || rest.length > 0 || search(views, anchor.text)?.matches.length !== 1)
    throw new Unsupported("an empty paragraph has no text to quote");
  return { target_text: anchor.text, match_mode: "strict" };
}
