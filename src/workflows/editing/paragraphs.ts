// A document's paragraphs as an agent names them: `p12`, `footnote 2 p1`, or a phrase that only one has.
import { InputError } from "../../base/system/input-error.js";
import { clipped } from "../../base/text.js";
import { memoized } from "../../oracles/view/memoized.js";
import { outlineOf, type Paragraph } from "../../oracles/view/outline.js";
import { isDeletion, isInsertion } from "../../oracles/view/revision.js";
import { type Section, textSections } from "../../oracles/view/sections.js";
import { type Token, textOf } from "../../oracles/view/token.js";
import type { View } from "../../oracles/view/view.js";
import { contains } from "../audit/gates/phrases.js";
import { isHeading, whereIs } from "../audit/places.js";

export interface Named {
  readonly id: string;
  readonly label: string;
  readonly section: Section;
  readonly paragraph: Paragraph;
}

/** No answer is longer than this many entries, so that what a model reads does not grow with the document. */
export const pageLength = 20;

export const paragraphsIn = memoized((view: View): Named[] => {
  const labels = new Map([...textSections(view)].reverse().map(([label, section]) => [section, label]));
  return [...textSections(view)].flatMap(([label, section]) =>
    labels.get(section) !== label || section.story.kind === "comment"
      ? []
      : outlineOf(section.story).map((paragraph) => ({
          id: `${label === "body" ? "" : `${label} `}p${paragraph.number + 1}`,
          label,
          section,
          paragraph,
        })),
  );
});

export function paragraphNamed(view: View, name: string): Named {
  const all = paragraphsIn(view);
  const byId = all.filter(({ id }) => id === name);
  const [first, ...others] = byId.length > 0 ? byId : all.filter(({ paragraph }) => contains(paragraph.text, name));
  if (!first) throw new InputError(`No paragraph is called or contains "${name}". Look for it with find.`);
  if (others.length === 0) return first;
  const ids = [first, ...others].slice(0, 5).map(({ id }) => id);
  throw new InputError(`${others.length + 1} paragraphs contain "${name}", such as ${ids.join(", ")}. Give one's id.`);
}

function markedText(tokens: readonly Token[]): string {
  const signOf = ({ revisions }: Token): string =>
    revisions.some(isDeletion) ? "-" : revisions.some(isInsertion) ? "+" : "";
  const shown = (each: Token): string =>
    each.kind === "mark"
      ? signOf(each) && "¶"
      : each.element.name.endsWith("noteReference")
        ? "[note]"
        : each.element.name === "w:drawing"
          ? "[picture]"
          : textOf(each);
  let [text, open] = ["", ""];
  for (const each of tokens.filter(shown)) {
    const sign = signOf(each);
    if (sign !== open) text += `${open && `${open}}`}${sign && `{${sign}`}`;
    [text, open] = [text + shown(each), sign];
  }
  return text + (open && `${open}}`);
}

function lineOf(view: View, { id, label, section: { story }, paragraph }: Named, room: number): string {
  const { section } = whereIs({ view, label, story, at: paragraph.mark });
  const { table } = paragraph;
  const place = table ? `table ${table.index + 1}, row ${table.row + 1}, cell ${table.cell + 1}` : section;
  return `${id}${place ? ` (${place})` : ""}: ${clipped(markedText(story.tokens.slice(paragraph.first, paragraph.mark + 1)), room)}`;
}

/** One page of a list, and how to get the next. */
export function paged<Item>(items: readonly Item[], offset: number, line: (item: Item) => string): string[] {
  const rest = items.length - offset - pageLength;
  const page = items.slice(offset, offset + pageLength).map(line);
  return [
    ...(page.length > 0 ? page : ["None."]),
    ...(rest > 0 ? [`${rest} more. Give offset ${offset + pageLength}.`] : []),
  ];
}

export function headingLines(view: View, offset: number): string[] {
  const headings = paragraphsIn(view).filter(({ section, paragraph }) =>
    isHeading(section.story.tokens[paragraph.mark] as Token),
  );
  return paged(headings, offset, (each) => lineOf(view, each, 80));
}

export function foundLines(view: View, phrase: string, offset: number): string[] {
  return paged(
    paragraphsIn(view).filter(({ paragraph }) => contains(paragraph.text, phrase)),
    offset,
    (each) => lineOf(view, each, 300),
  );
}

export function readLines(view: View, from: string, count: number): string[] {
  const start = paragraphsIn(view).indexOf(paragraphNamed(view, from));
  return paragraphsIn(view)
    .slice(start, start + count)
    .map((each) => lineOf(view, each, 4000));
}
