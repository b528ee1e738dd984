import { memoized } from "../view/memoized.js";
import { allSections, isText, type Section } from "../view/sections.js";
import type { Token } from "../view/token.js";
import type { View } from "../view/view.js";

/** A token, and where it stands. */
export interface Placed {
  readonly token: Token;
  readonly label: string;
  readonly section: Section;
  readonly at: number;
  /** The tokens that open the containers around it, and the reference of the note that it is in. */
  readonly around: readonly Token[];
}

/**
 * A document as a few long sequences, which stay comparable when a note or a section comes or goes: `body`, with each
 * note after its reference; `pages`, the headers and footers; and each other story under its label.
 */
export const streamsOf = memoized((view: View): ReadonlyMap<string, readonly Placed[]> => {
  const sections = [...allSections(view)];
  const notes = new Map(
    sections
      .filter(([, { story }]) => story.kind.endsWith("note"))
      .map((entry) => [`${entry[1].story.kind} ${entry[1].story.id}`, entry]),
  );
  const streams = new Map<string, Placed[]>();
  const seen = new Set<Section>();
  const walk = ([label, section]: [string, Section], outer: readonly Token[], into: Placed[]): void => {
    if (seen.has(section)) return;
    seen.add(section);
    let around = outer;
    section.story.tokens.forEach((token, at) => {
      if (token.kind === "close") around = around.slice(0, -1);
      into.push({ token, label, section, at, around });
      if (token.kind === "open") around = [...around, token];
      const note = token.kind === "object" && isText(section.story) && notes.get(token.link ?? "");
      if (note) walk(note, [...around, token], into);
    });
  };
  for (const entry of sections) {
    if (seen.has(entry[1])) continue;
    const { kind } = entry[1].story;
    const name = kind === "header" || kind === "footer" ? "pages" : entry[0];
    if (!streams.has(name)) streams.set(name, []);
    walk(entry, [], streams.get(name) as Placed[]);
  }
  return streams;
});
