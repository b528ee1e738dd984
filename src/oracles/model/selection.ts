import type { Capabilities } from "../../base/protocol/capabilities.js";
import type { Selector } from "../../base/protocol/requests.js";
import { memoized } from "../view/memoized.js";
import { isContentRevision, type Revision } from "../view/revision.js";
import type { View } from "../view/view.js";
import { type Group, groupsIn, Links, type Pending, pendingIn, tableChanges } from "./pending.js";
import type { Selection } from "./resolve.js";

export function selectWhere(view: View, wanted: (revision: Revision) => boolean): Set<Revision> {
  return new Set(
    pendingIn(view)
      .map(({ revision }) => revision)
      .filter(wanted),
  );
}

type Unit = Capabilities["resolveUnit"];

/** For each group, all that it touches through one author's insertions and deletions, in reading order. */
const replacementsIn = memoized((view: View): ReadonlyMap<Group, readonly Group[]> => {
  const links = new Links();
  for (const group of groupsIn(view))
    for (const { revision } of group) links.link((group[0] as Pending).revision, revision);
  for (const { tokens } of new Set(pendingIn(view).map(({ story }) => story))) {
    let previous: readonly Revision[] = [];
    for (const { kind, revisions } of tokens) {
      if (kind === "marker") continue;
      const own = revisions.filter(isContentRevision);
      for (const a of previous) for (const b of own) if (a.author === b.author) links.link(a, b);
      previous = own;
    }
  }
  const byRoot = new Map<unknown, Group[]>();
  return new Map(
    groupsIn(view).map((group) => {
      const root = links.rootOf((group[0] as Pending).revision);
      const whole = byRoot.get(root) ?? [];
      whole.push(group);
      byRoot.set(root, whole);
      return [group, whole];
    }),
  );
});

export function replacementOf(view: View, group: Group): readonly Group[] {
  return replacementsIn(view).get(group) ?? [group];
}

/** Widens groups to the unit in which an engine resolves. */
export function inWholeUnits(view: View, groups: readonly Group[], unit: Unit): readonly Group[] {
  if (unit === "revision") return groups;
  const wanted = new Set(groups.map((group) => replacementOf(view, group)));
  return groupsIn(view).filter((group) => wanted.has(replacementOf(view, group)));
}

/** Widens a selection to whole groups, and those to whole units. */
export function closed(view: View, selection: Selection, unit: Unit = "revision"): Set<Revision> {
  const touched = groupsIn(view).filter((group) => group.some(({ revision }) => selection.has(revision)));
  return new Set(inWholeUnits(view, touched, unit).flatMap((group) => group.map(({ revision }) => revision)));
}

/** The revisions that a request's selector names. */
export function selectedBy(view: View, selector: Selector): Selection {
  if ("all" in selector) return selectWhere(view, () => true);
  if ("revisions" in selector) {
    const names = new Set(
      selector.revisions.map(({ part, kind, id, author }) => JSON.stringify([part, kind, id, author])),
    );
    const named = pendingIn(view).filter(({ part, revision: { kind, id, author } }) =>
      names.has(JSON.stringify([part.name, kind, id, author])),
    );
    return new Set(named.map(({ revision }) => revision));
  }
  const selection = selectWhere(view, ({ author }) => author !== "" && selector.authors.includes(author));
  for (const changes of [...new Set(pendingIn(view).map(({ story }) => story))].flatMap(tableChanges)) {
    if (!changes.some((change) => selection.has(change))) continue;
    for (const change of changes) if (change.kind === "tblGridChange" && change.author === "") selection.add(change);
  }
  return selection;
}

export function selectorByIds(view: View, selection: Selection): Selector {
  const revisions = pendingIn(view)
    .filter(({ revision }) => selection.has(revision))
    .map(({ revision: { id = "", kind, author }, story, part, text }) => ({
      id,
      kind,
      author,
      story: story.kind,
      part: part.name,
      text,
    }));
  return { revisions };
}

/** Names a closed selection by its authors where that picks out just it, and otherwise one by one. */
export function selectorFor(view: View, selection: Selection): Selector {
  const authors = [...new Set([...selection].map(({ author }) => author))].filter(Boolean).sort();
  const byAuthors = selectedBy(view, { authors });
  const exact = byAuthors.size === selection.size && [...selection].every((each) => byAuthors.has(each));
  return exact ? { authors } : selectorByIds(view, selection);
}
