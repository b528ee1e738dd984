import { mapAddresses, mapPayloads } from "../../base/protocol/edit-fields.js";
import type { Address, Edit } from "../../base/protocol/edits.js";
import type { Request, Selector } from "../../base/protocol/requests.js";
import { givenParagraphProperties, givenRunProperties } from "../../generators/programs/formats.js";
import { fixtures, isGenerated } from "../../generators/programs/payloads.js";
import { scrubName } from "./built-in-names.js";
import { scrubPath } from "./part-names.js";
import type { Redactor } from "./redactor.js";

function scrubNumber(redactor: Redactor, id: string): string {
  return /^-?\d*$/.test(id) ? id : redactor.name(id);
}

function scrubAddress(redactor: Redactor, at: Address): Address {
  const note = at.note === undefined ? {} : { note: scrubNumber(redactor, at.note) };
  return { ...at, part: scrubPath(redactor, at.part), ...note, paragraphText: "", quote: "", prefix: "", suffix: "" };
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

function scrubEdit(redactor: Redactor, original: Edit): Edit {
  const typed = mapPayloads(original, (text) => (isGenerated(text) ? text : redactor.text(text, true)));
  const fields = Object.entries(mapAddresses(typed, (at) => scrubAddress(redactor, at))).map(([name, value]) => [
    name,
    stock[name]?.includes(value) === false ? stock[name][0] : value,
  ]);
  const edit = Object.fromEntries(fields) as Edit;
  if ("style" in edit) return { ...edit, style: scrubName(redactor, edit.style) };
  return "comment" in edit
    ? { ...edit, comment: { id: scrubNumber(redactor, edit.comment.id), author: "", text: "" } }
    : edit;
}

function scrubSelector(redactor: Redactor, select: Selector): Selector {
  if ("all" in select) return select;
  if ("authors" in select) return { authors: select.authors.map((author) => redactor.author(author)) };
  return {
    revisions: select.revisions.map((revision) => ({
      ...revision,
      id: scrubNumber(redactor, revision.id),
      author: redactor.author(revision.author),
      part: scrubPath(redactor, revision.part),
      text: "",
    })),
  };
}

/** The request for the scrubbed document, with nothing quoted. */
export function scrubRequest(redactor: Redactor, request: Request): Request {
  if (request.verb === "save") return request;
  if (request.verb === "resolve") return { ...request, select: scrubSelector(redactor, request.select) };
  const edits = request.edits.map((edit) => scrubEdit(redactor, edit));
  if (request.verb === "compare") return { ...request, author: redactor.author(request.author), edits };
  return { ...request, author: redactor.author(request.author), date: redactor.date(request.date), edits };
}
