import { memoized } from "../view/memoized.js";
import { isContentRevision, type Revision, type RevisionKind, stampKey } from "../view/revision.js";
import { revisedSections } from "../view/sections.js";
import { fieldCharacter, opens, type Token, textOf } from "../view/token.js";
import type { Part, Story, View } from "../view/view.js";
import { markableWrappers } from "./resolve.js";

export interface Pending {
  readonly revision: Revision;
  readonly story: Story;
  readonly part: Part;
  /** The text that it covers. */
  text: string;
}

/** Revisions that can only be resolved together. */
export type Group = readonly Pending[];

export const tableKinds: ReadonlySet<string> = new Set([
  "tblGridChange",
  "tblPrChange",
  "tblPrExChange",
  "trPrChange",
  "tcPrChange",
  "cellIns",
  "cellDel",
  "cellMerge",
]);

/** Every revision in the stories that are in use, in reading order. */
export const pendingIn = memoized((view: View): readonly Pending[] => {
  const pending = new Map<Revision, Pending>();
  for (const { story, part } of new Set(revisedSections(view).values())) {
    for (const each of story.tokens) {
      for (const revision of each.revisions) {
        if (!pending.has(revision)) pending.set(revision, { revision, story, part, text: "" });
        (pending.get(revision) as Pending).text += textOf(each);
      }
    }
  }
  return [...pending.values()];
});

/** For each table with a grid change, all the changes of its shape. The grid change has no author of its own. */
export const tableChanges = memoized((story: Story): Revision[][] => {
  const open: Revision[][] = [];
  const tables: Revision[][] = [];
  for (const each of story.tokens) {
    if (opens(each, "w:tbl")) open.push([]);
    else if (each.element.name === "w:tbl") tables.push(open.pop() as Revision[]);
    for (const revision of each.revisions) if (tableKinds.has(revision.kind)) open.at(-1)?.push(revision);
  }
  return tables.filter((changes) => changes.some(({ kind }) => kind === "tblGridChange"));
});

export class Links {
  private readonly parents = new Map<Revision | string, Revision | string>();

  rootOf(member: Revision | string): Revision | string {
    let root = member;
    for (let parent = this.parents.get(root); parent; parent = this.parents.get(root)) root = parent;
    for (let step = member; step !== root; ) {
      const parent = this.parents.get(step) as Revision | string;
      this.parents.set(step, root);
      step = parent;
    }
    return root;
  }

  /** A string stands for something that several revisions share, such as the name of a move. */
  link(a: Revision | string, b: Revision | string): void {
    const [rootA, rootB] = [this.rootOf(a), this.rootOf(b)];
    if (rootA !== rootB) this.parents.set(rootB, rootA);
  }
}

/** The smallest selections that make sense, in reading order. How wrappers are split does not change them. */
export const groupsIn = memoized((view: View): readonly Group[] => {
  const pending = pendingIn(view);
  const links = new Links();
  for (const { revision, part } of pending) {
    // A request cannot tell apart two revisions that look the same to it.
    links.link(`id ${part.name} ${revision.kind} ${revision.id} ${revision.author}`, revision);
  }
  [...new Set(pending.map(({ story }) => story))].forEach((story, index) => {
    linkNeighbours(story.tokens, links);
    linkRanges(story.tokens, links, `story ${index}`);
    linkParts(story, links, `story ${index}`);
    for (const changes of tableChanges(story)) for (const change of changes) links.link(changes[0] as Revision, change);
  });

  const groups = new Map<Revision | string, Pending[]>();
  for (const each of pending) {
    const root = links.rootOf(each.revision);
    if (!groups.get(root)?.push(each)) groups.set(root, [each]);
  }
  return [...groups.values()];
});

function sortOf(revision: Revision): string {
  return `${revision.kind} ${stampKey(revision)}`;
}

function linkNeighbours(tokens: readonly Token[], links: Links): void {
  let previous: readonly Revision[] = [];
  for (const { kind, level, revisions } of tokens) {
    const joinable = revisions.filter((each) => isContentRevision(each) || each.kind === "rPrChange");
    for (const each of joinable)
      for (const other of previous) if (sortOf(each) === sortOf(other)) links.link(other, each);
    const hasNoWidth = kind === "marker" || (level === "inline" && (kind === "open" || kind === "close"));
    previous = hasNoWidth ? [...previous, ...joinable] : joinable;
  }
}

const movesWrapper: Partial<Record<RevisionKind, RevisionKind>> = {
  customXmlMoveFromRange: "moveFromRange",
  customXmlMoveToRange: "moveToRange",
};

/** Ties a move's content to its ranges and its other half, and the two ranges that mark one wrapper. */
function linkRanges(tokens: readonly Token[], links: Links, scope: string): void {
  const ranges = new Set<Revision>();
  const containers: number[] = [];
  tokens.forEach(({ kind, element, revisions }, at) => {
    if (kind === "open") containers.push(at);
    const container = kind === "close" ? containers.pop() : containers.at(-1);
    for (const each of revisions) {
      if (!each.kind.endsWith("Range")) continue;
      if (element.name.endsWith("Start")) ranges.add(each);
      else ranges.delete(each);
      if (each.move) links.link(`move ${each.move}`, each);
    }
    for (const range of ranges) {
      for (const each of revisions)
        if (range.kind === `${each.kind}Range` || movesWrapper[each.kind] === range.kind) links.link(range, each);
      if (range.kind.startsWith("customXml") && markableWrappers.has(element.name))
        links.link(`${scope} ${range.kind} ${container}`, range);
    }
  });
}

/** Ties together the parts of a field, a row and what was marked with it, and a note and its reference. */
function linkParts({ kind: storyKind, id, tokens }: Story, links: Links, scope: string): void {
  const fields: number[] = [];
  const rows: (readonly Revision[])[] = [];
  tokens.forEach((each, at) => {
    const type = fieldCharacter(each);
    if (type === "begin") fields.push(at);
    if (opens(each, "w:tr")) rows.push(each.revisions);
    else if (each.element.name === "w:tr") rows.pop();
    for (const revision of each.revisions.filter(isContentRevision)) {
      if (fields.length > 0 && (type || each.element.name === "w:instrText"))
        links.link(`${scope} field ${fields.at(-1)} ${revision.kind}`, revision);
      for (const marker of rows.flat()) if (sortOf(marker) === sortOf(revision)) links.link(marker, revision);
      const isNoteMark = each.element.name === `w:${storyKind}Ref`;
      const note = isNoteMark ? `${storyKind} ${id}` : each.element.name.endsWith("noteReference") && each.link;
      if (note) links.link(`${note} ${revision.kind}`, revision);
    }
    if (type === "end") fields.pop();
  });
}
