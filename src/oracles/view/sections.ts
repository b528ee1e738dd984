import { memoized } from "./memoized.js";
import { uniqueNames } from "./references.js";
import { opens, type Token } from "./token.js";
import { hasRevisions, type Part, type Story, type View } from "./view.js";

/** A story under the name by which a person would look for it. */
export interface Section {
  readonly story: Story;
  readonly part: Part;
}

export type Sections = ReadonlyMap<string, Section>;

const byReference = new Set<Story["kind"]>(["body", "header", "footer", "footnote", "endnote", "comment"]);

export function isText({ kind }: Story): boolean {
  return byReference.has(kind);
}

/** What is printed above the notes of a page. No edit addresses it, but it is formatted as any text is. */
export function isSeparator({ kind, id }: Story): boolean {
  return kind === "other" && /^(separator|continuation(Separator|Notice))\b/.test(id);
}

/**
 * The stories that hold the document's text, named in the order in which they are referred to. It is worked
 * out anew for each view, because resolving a revision can take a note or a section away.
 */
export const textSections = memoized((view: View): Sections => {
  const linked = new Map<string, Section>();
  for (const part of view.parts) {
    for (const story of part.stories) {
      if (isText(story)) linked.set(story.id ? `${story.kind} ${story.id}` : part.name, { story, part });
    }
  }
  const sections = new Map<string, Section>();
  const used = new Set<Section>();
  const counts = new Map<string, number>();
  const numbered = (name: string): string => `${name} ${counts.set(name, (counts.get(name) ?? 0) + 1).get(name)}`;
  const unique = uniqueNames();
  const add = (link: string, nameOf: (kind: string) => string): void => {
    const section = linked.get(link);
    if (!section) return;
    sections.set(unique(nameOf(section.story.kind)), section);
    if (used.has(section)) return;
    used.add(section);
    for (const { link: target, format } of referrersIn(section.story)) {
      if (target) add(target, numbered);
      if (!format.sectPr) continue;
      const owner = numbered("section");
      for (const { link: page, attributes } of format.sectPr) {
        if (page) add(page, (kind) => `${attributes["w:type"] ?? "default"} ${kind} of ${owner}`);
      }
    }
  };
  add((view.parts[0] as Part).name, () => "body");

  for (const [link, section] of linked) {
    // A header goes with its section. An emptied note that nothing refers to is no note.
    if (used.has(section) || !section.story.id || (section.story.kind !== "comment" && isHollow(section.story)))
      continue;
    add(link, (kind) => numbered(`unreferenced ${kind}`));
  }
  return sections;
});

const referrersIn = memoized((story: Story): Token[] =>
  story.tokens.filter(({ kind, link, format }) => format.sectPr || (link && kind === "object")),
);

function isHollow({ tokens }: Story): boolean {
  return !tokens.some((each) => each.level === "run" || each.revisions.length > 0 || opens(each, "w:tbl"));
}

/** The other stories of one part: styles, lists, settings and so on. */
export const supportSections = memoized(
  (part: Part): Sections =>
    new Map(
      part.stories
        .filter((story) => !isText(story))
        .map((story) => [story.id ? `${part.role} › ${story.id}` : part.role, { story, part }]),
    ),
);

export const allSections = memoized(
  (view: View): Sections =>
    new Map([...textSections(view), ...view.parts.flatMap((part) => [...supportSections(part)])]),
);

/** Each story that is in use, once. */
export function liveStories(view: View): Section[] {
  return [...new Set(allSections(view).values())];
}

const withRevisions = (sections: Sections): [string, Section][] =>
  [...sections].filter(([, { story }]) => hasRevisions(story));
const revisedSupport = memoized((part: Part) => withRevisions(supportSections(part)));

/** Those of `allSections` that have revisions, without a look at each of several hundred styles. */
export const revisedSections = memoized(
  (view: View): Sections => new Map([...withRevisions(textSections(view)), ...view.parts.flatMap(revisedSupport)]),
);
