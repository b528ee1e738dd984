import { isGenerated } from "../../generators/payloads.js";
import type { Edit } from "../../protocol/edits.js";
import type { Request, Selector } from "../../protocol/requests.js";
import { scrubPath } from "./part-names.js";
import type { Veil } from "./veil.js";

function scrubNumber(veil: Veil, id: string): string {
  return /^-?\d*$/.test(id) ? id : veil.name(id);
}

function scrubEdit(veil: Veil, edit: Edit): Edit {
  const payload = (text: string): string => (isGenerated(text) ? text : veil.text(text, true));
  const { part, note } = edit.at;
  const at = {
    ...edit.at,
    part: scrubPath(veil, part),
    ...(note === undefined ? {} : { note: scrubNumber(veil, note) }),
    paragraphText: "",
    quote: "",
    prefix: "",
    suffix: "",
  };
  if ("cells" in edit) return { ...edit, at, cells: edit.cells.map(payload) };
  return "text" in edit ? { ...edit, at, text: payload(edit.text) } : { ...edit, at };
}

function scrubSelector(veil: Veil, select: Selector): Selector {
  if ("all" in select) return select;
  if ("authors" in select) return { authors: select.authors.map((author) => veil.author(author)) };
  return {
    revisions: select.revisions.map((revision) => ({
      ...revision,
      id: scrubNumber(veil, revision.id),
      author: veil.author(revision.author),
      part: scrubPath(veil, revision.part),
      text: "",
    })),
  };
}

/** The request for the scrubbed document, with nothing quoted. */
export function scrubRequest(veil: Veil, request: Request): Request {
  if (request.verb === "save") return request;
  if (request.verb === "resolve") return { ...request, select: scrubSelector(veil, request.select) };
  const edits = request.edits.map((edit) => scrubEdit(veil, edit));
  if (request.verb === "compare") return { ...request, author: veil.author(request.author), edits };
  return { ...request, author: veil.author(request.author), date: veil.date(request.date), edits };
}
