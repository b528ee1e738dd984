import { type Group, groupsIn, pendingIn } from "../model/pending.js";
import type { Selection } from "../model/resolve.js";
import { replacementOf } from "../model/selection.js";
import type { View } from "../view/view.js";

/** A reviewer's one change: linked revisions, with the halves of a replacement together. */
export type Proposal = Group;

/** The proposals of a redline in reading order. With `among`, only those revisions count. */
export function proposalsIn(view: View, among?: Selection): Proposal[] {
  const order = new Map(pendingIn(view).map((each, at) => [each, at]));
  const taken = new Set<Group>();
  const proposals: Proposal[] = [];
  for (const group of groupsIn(view)) {
    if (taken.has(group) || (among && !group.some(({ revision }) => among.has(revision)))) continue;
    const whole = replacementOf(view, group);
    for (const each of whole) taken.add(each);
    const members = whole.flat().filter(({ revision }) => !among || among.has(revision));
    proposals.push(members.sort((a, b) => (order.get(a) as number) - (order.get(b) as number)));
  }
  return proposals;
}
