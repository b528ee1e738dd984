// An adapter for docx-laws. As it stands, it drives the toy engine in toy-engine.ts. Put yours in its place.
import type { Answer, ApplyRequest, Capabilities } from "docx-laws";
import { answering, findParagraph, utf16Range } from "./helpers.js";
import { open, paragraphsOf, replaceText, ToyError, write } from "./toy-engine.js";

export const name = "my-engine";
export const version = "0.0.1";

// 1. Declare what your engine does. It is sent nothing else. The verbs are the functions exported below.
export const capabilities: Partial<Capabilities> = {
  edits: ["replace-text", "delete-text"],
  modes: ["tracked"],
  stories: ["body"],
  dates: true,
  habits: ["plain-payloads"],
};

// 2. Open the document with your engine, and save it again.
export function save(input: Uint8Array): Answer {
  return write(open(input));
}

// 3. Make the edit. Unless you declare `batch`, there is just one.
export function apply(input: Uint8Array, { edits, author, date }: ApplyRequest): Promise<Answer> {
  const work = (): Answer => {
    const document = open(input);
    for (const edit of edits) {
      // The toy counts every paragraph, as an address does. Leave the last argument out if your engine does not.
      const paragraph = findParagraph(paragraphsOf(document, edit.at.part), ({ text }) => text, edit.at, true);
      replaceText(document, paragraph, utf16Range(edit.at), "text" in edit ? edit.text : "", { author, date });
    }
    return write(document);
  };
  // 4. Name the errors that your engine throws on purpose. Any other is reported as a fault.
  return answering(work, (error) => error instanceof ToyError);
}

// 5. If your engine accepts and rejects, export `resolve(input, { decision, select })` and declare `selectors`.
