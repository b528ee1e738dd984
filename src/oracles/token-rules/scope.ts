import type { ScopeAuthors } from "../boundaries/schema.js";
import { isText } from "../view/sections.js";
import { mapStories, type View } from "../view/view.js";

/** The view with the boundaries of a narrow scope in force. Its stories are copies, since what is cached no longer holds. */
export function inScope(view: View, authors: ScopeAuthors): View {
  const copy = mapStories(view, (story) => (isText(story) ? { ...story } : story));
  return { ...copy, tokenRules: view.tokenRules.scopedTo(authors) };
}
