import { absent, type Difference, differenceOf } from "../diff/difference.js";
import { pathTo } from "../diff/path.js";
import { showRevision } from "../diff/show.js";
import { isInsertion, type Revision } from "../view/revision.js";
import { allSections } from "../view/sections.js";
import { hasRevisions, type Story, type View } from "../view/view.js";
import { freshRevisions } from "./predict.js";

interface Occurrence {
  /** How many paragraphs that were there before come ahead of it. */
  readonly paragraph: number;
  readonly at: number;
  readonly revision: Revision;
  readonly movesMarks: boolean;
}

function occurrences(story: Story | undefined, fresh: ReadonlySet<Revision>): Occurrence[] {
  const found: Occurrence[] = [];
  let [paragraph, depthInRun] = [0, 0];
  for (const [at, { kind, level, revisions }] of story && hasRevisions(story) ? story.tokens.entries() : []) {
    const revision = revisions.find((each) => fresh.has(each));
    if (revision)
      found.push({ paragraph, at, revision, movesMarks: level === "block" && revision.kind !== "pPrChange" });
    if (level === "run") depthInRun += Number(kind === "open") - Number(kind === "close");
    if (kind === "mark" && depthInRun === 0 && !(revision && isInsertion(revision))) paragraph++;
  }
  return found;
}

/**
 * A fresh revision in a paragraph that no edit touched. If it deletes and retypes the same words, neither
 * accepting nor rejecting shows it. An edit to a mark or row may be spelled on the paragraph to either side.
 */
export function strayRevision(before: View, expected: View, actual: View): Difference | undefined {
  const [freshExpected, freshActual] = [freshRevisions(before, expected), freshRevisions(before, actual)];
  const deletedNotes = new Set(
    expected.parts
      .flatMap(({ stories }) => stories.filter(hasRevisions))
      .flatMap(({ tokens }) =>
        tokens
          .filter(
            ({ kind, link, revisions }) =>
              kind === "object" && link && revisions.some((each) => freshExpected.has(each)),
          )
          .map(({ link }) => link),
      ),
  );
  for (const [label, { story }] of allSections(actual)) {
    if (!hasRevisions(story)) continue;
    const twin = allSections(expected).get(label)?.story;
    if (deletedNotes.has(`${twin?.kind} ${twin?.id}`)) continue;
    const allowed = new Set(
      occurrences(twin, freshExpected).flatMap(({ paragraph, movesMarks }) =>
        movesMarks ? [paragraph - 1, paragraph, paragraph + 1] : [paragraph],
      ),
    );
    const stray = occurrences(story, freshActual).find(({ paragraph }) => !allowed.has(paragraph));
    if (stray)
      return differenceOf({
        path: [label, ...pathTo(story.tokens, stray.at)],
        story: story.kind,
        subject: "stray revision",
        a: absent,
        b: showRevision(stray.revision),
      });
  }
  return undefined;
}
