import seedrandom from "seedrandom";
import type { Capabilities } from "../../base/protocol/capabilities.js";
import type { Decision, ResolveRequest } from "../../base/protocol/requests.js";
import { type Group, groupsIn } from "../../oracles/model/pending.js";
import type { Selection } from "../../oracles/model/resolve.js";
import { closed, selectorByIds, selectorFor, selectWhere } from "../../oracles/model/selection.js";
import { type Revision, stampKey } from "../../oracles/view/revision.js";
import type { View } from "../../oracles/view/view.js";
import type { AbstractResolution } from "./program.js";

function selectionOf(groups: readonly Group[]): Selection {
  return new Set(groups.flat().map(({ revision }) => revision));
}

export function resolveRequest(
  view: View,
  { decision, by }: { decision: Decision; by: Capabilities["selectors"][number] },
  groups: readonly Group[],
): ResolveRequest {
  return {
    verb: "resolve",
    decision,
    select: by === "all" ? { all: true } : (by === "authors" ? selectorFor : selectorByIds)(view, selectionOf(groups)),
  };
}

/** The groups of other authors' revisions that a resolution takes. There are none if nothing of theirs is pending. */
export function chooseGroups(view: View, author: string, { of, pick }: AbstractResolution): Group[] {
  const byOthers = ({ revision }: Group[number]): boolean => revision.author !== author;
  const groups = groupsIn(view).filter((group) => group.every(byOthers));
  if (of === "some") {
    const random = seedrandom(String(pick));
    return groups.filter((_, index) => random() < 0.25 || index === pick % groups.length);
  }
  const others = [...new Set(groups.flat().map(({ revision }) => revision.author))].filter(Boolean);
  return groups.filter((group) => group.some(({ revision }) => revision.author === others[pick % others.length]));
}

/** A selection that can be found again after a save: by kind, author and date, never by id. */
export interface StandingSelection {
  readonly decision: Decision;
  readonly requestIn: (view: View) => ResolveRequest | undefined;
}

/** Two selections that share no revision, for the commutation law. */
export function disjointSelections(
  view: View,
  seed: number,
  unit: Capabilities["resolveUnit"],
): [StandingSelection, StandingSelection] | undefined {
  const sortOf = (revision: Revision): string => `${revision.kind} ${stampKey(revision)}`;
  const blocks: Set<string>[] = [];
  for (const group of groupsIn(view)) {
    const sorts = group.map(({ revision }) => sortOf(revision));
    const touched = blocks.filter((block) => sorts.some((sort) => block.has(sort)));
    for (const block of touched) blocks.splice(blocks.indexOf(block), 1);
    blocks.push(new Set([...sorts, ...touched.flatMap((block) => [...block])]));
  }
  if (blocks.length < 2) return undefined;

  const random = seedrandom(`commutation ${seed}`);
  const shuffled = blocks.map((block) => ({ block, rank: random() })).sort((a, b) => a.rank - b.rank);
  const sideOf = shuffled.map((_, index) => (index < 2 ? index : Math.floor(random() * 3)));
  const standing = (side: number): StandingSelection => {
    const sorts = new Set(shuffled.flatMap(({ block }, index) => (sideOf[index] === side ? [...block] : [])));
    const decision = random() < 0.5 ? "accept" : "reject";
    const requestIn = (current: View): ResolveRequest | undefined => {
      const selection = closed(
        current,
        selectWhere(current, (revision) => sorts.has(sortOf(revision))),
        unit,
      );
      return selection.size > 0 ? { verb: "resolve", decision, select: selectorFor(current, selection) } : undefined;
    };
    return { decision, requestIn };
  };
  return [standing(0), standing(1)];
}
