import { mapAddresses, mapPayloads } from "../../base/protocol/edit-fields.js";
import type { Address, Edit } from "../../base/protocol/edits.js";
import type { Request, Selector } from "../../base/protocol/requests.js";
import { givenParagraphProperties, givenRunProperties } from "../../generators/programs/formats.js";
import { fixtures, isGenerated } from "../../generators/programs/payloads.js";
import { scrubName } from "./built-in-names.js";
import { scrubPath } from "./part-names.js";
import type { Veil } from "./veil.js";

function scrubNumber(veil: Veil, id: string): string {
  return /^-?\d*$/.test(id) ? id : veil.name(id);
}

function scrubAddress(veil: Veil, at: Address): Address {
  const note = at.note === undefined ? {} : { note: scrubNumber(veil, at.note) };
  return { ...at, part: scrubPath(veil, at.part), ...note, paragraphText: "", quote: "", prefix: "", suffix: "" };
}

/** The fields that are neither an address nor typed text. One that the generator did not make gets one that it does. */
const stock: Record<string, readonly string[]> = {
  url: fixtures.urls,
  instruction: [...fixtures.instructions, fixtures.contents],
  tag: fixtures.tags,
  png: [fixtures.png],
  runProperties: givenRunProperties,
  paragraphProperties: givenParagraphProperties,
};

function scrubEdit(veil: Veil, original: Edit): Edit {
  const typed = mapPayloads(original, (text) => (isGenerated(text) ? text : veil.text(text, true)));
  const fields = Object.entries(mapAddresses(typed, (at) => scrubAddress(veil, at))).map(([name, value]) => [
    name,
    stock[name]?.includes(value) === false ? stock[name][0] : value,
  ]);
  const edit = Object.fromEntries(fields) as Edit;
  if ("style" in edit) return { ...edit, style: scrubName(veil, edit.style) };
  return "comment" in edit
    ? { ...edit, comment: { id: scrubNumber(veil, edit.comment.id), author: "", text: "" } }
    : edit;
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
