import { Trace } from "../boundaries/trace.js";
import { type Part, partWithRole, type Story, type View } from "../view/view.js";

/** Adds a story to the part with that role, and the part if there is none. */
export function withStory(view: View, role: string, story: Story): View {
  const existing = partWithRole(view, role);
  const contentType = `application/vnd.openxmlformats-officedocument.wordprocessingml.${role}+xml`;
  const part: Part = existing ?? { name: `word/${role}.xml`, role, contentType, stories: [], trace: new Trace() };
  const grown = { ...part, stories: [...part.stories, story] };
  return { ...view, parts: existing ? view.parts.with(view.parts.indexOf(existing), grown) : [...view.parts, grown] };
}
