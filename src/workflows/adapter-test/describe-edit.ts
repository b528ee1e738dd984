import type { Edit } from "../../base/protocol/edits.js";

/** An edit in a few plain words. */
export function describeEdit(edit: Edit): string {
  const { quote, prefix, story, paragraph } = edit.at;
  const where = `paragraph ${paragraph} of the ${story}`;
  const quoted = `"${quote}" in ${where}`;
  switch (edit.kind) {
    case "insert-text":
      return `insert "${edit.text}" after "${prefix}" in ${where}`;
    case "split-paragraph":
      return `split ${where} after "${prefix}"`;
    case "delete-text":
      return `delete ${quoted}, from offset ${edit.at.start}`;
    case "replace-text":
      return `replace ${quoted}, from offset ${edit.at.start}, with "${edit.text}"`;
    case "format-run":
      return `give ${quoted} the format ${JSON.stringify(edit.format)}`;
    case "format-paragraph":
      return `give ${where} the format ${JSON.stringify(edit.format)}`;
    case "insert-paragraph":
      return `insert a paragraph ${edit.position} ${where}`;
    case "insert-row":
      return `insert a row ${edit.position} the one that holds ${where}`;
    case "join-paragraphs":
      return `join ${where} to the next`;
    case "delete-paragraph":
      return `delete ${where}`;
    case "delete-row":
      return `delete the row that holds ${where}`;
    default:
      return `${edit.kind.replace("-", " ")} at ${where}${"format" in edit ? `: ${JSON.stringify(edit.format)}` : ""}`;
  }
}
