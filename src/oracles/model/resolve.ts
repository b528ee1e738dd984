import type { Decision } from "../../base/protocol/requests.js";
import { type Element, element, inPropertyOrder, named, replacing, without } from "../view/element.js";
import { listLevelsOf, tidiedListFormat } from "../view/list-levels.js";
import { isChange, type Revision, type RevisionKind, slotChanged } from "../view/revision.js";
import { isPageStory } from "../view/section-record.js";
import { childrenOf, closeOf, type Token, token, withSlot } from "../view/token.js";
import { hasRevisions, partWithRole, type View } from "../view/view.js";
import type { Policy } from "./policy.js";
import { linksLeftEmpty, movedFromNowhere, withTypedInMoves } from "./reject-moves.js";
import { settleTables } from "./resolve-tables.js";
import { removed, sweep } from "./sweep.js";

export type Selection = ReadonlySet<Revision>;

/** The decision under which what a revision marks is taken away. */
const removedBy: Partial<Record<RevisionKind, Decision>> = {
  ins: "reject",
  moveTo: "reject",
  cellIns: "reject",
  del: "accept",
  moveFrom: "accept",
  cellDel: "accept",
};

/** The decision under which the wrapper in a range is taken away, and its content stays. */
const unwrappedBy: Partial<Record<RevisionKind, Decision>> = {
  customXmlInsRange: "reject",
  customXmlMoveToRange: "reject",
  customXmlDelRange: "accept",
  customXmlMoveFromRange: "accept",
};

export const markableWrappers: ReadonlySet<string> = new Set(["w:sdt", "w:customXml", "w:smartTag"]);

export function resolve(view: View, decision: Decision, given: Selection, policy: Policy): View {
  return sweep(view, policy, (story) => {
    const { tokens } = story;
    const isIn = (selection: Selection, { revisions }: Token): boolean => revisions.some((each) => selection.has(each));
    if (!hasRevisions(story) || !tokens.some((each) => isIn(given, each))) return tokens;
    const selection = decision === "reject" ? withTypedInMoves(view, tokens, given, policy) : given;
    const kept = decision === "reject" ? movedFromNowhere(view, tokens, selection, policy) : new Set<Revision>();
    const draft: (Token | undefined)[] = tokens.map((each) => {
      if (!isIn(selection, each)) return each;
      const left = isIn(kept, each) ? { ...each, revisions: each.revisions.filter((one) => !kept.has(one)) } : each;
      return decide(left, decision, selection, view, policy);
    });
    tokens.forEach((each, at) => {
      for (const one of each.revisions) if (selection.has(one)) reachOut(tokens, at, one, decision, draft, policy);
    });
    for (const at of decision === "reject" ? linksLeftEmpty(view, tokens, selection, draft) : [])
      if (policy("linkInMove") === "removed") draft[at] = { ...(draft[at] as Token), fate: "unwrapped" };
    settleTables(tokens, draft, decision, selection, policy);
    return draft.filter((each) => each !== undefined);
  });
}

/** What a decision does to the token that carries the revisions. */
function decide(
  original: Token,
  decision: Decision,
  selection: Selection,
  view: View,
  policy: Policy,
): Token | undefined {
  let result: Token = { ...original, revisions: original.revisions.filter((each) => !selection.has(each)) };
  let selected = original.revisions.filter((each) => selection.has(each));
  if (selected.some(({ kind }) => kind.endsWith("Range"))) return undefined;

  for (const record of decision === "reject" ? selected : []) {
    const { kind, snapshot = [] } = record;
    if (!isChange(kind)) continue;
    const slot = slotChanged[kind];
    if (slot === "pPr" && named(snapshot, "w:numPr")?.key !== named(result.format.pPr, "w:numPr")?.key) {
      // The revisions of the numbering are inside it, and go when other numbering is restored.
      const isElsewhere = ({ of }: Revision): boolean => of !== "numbering";
      result = { ...result, revisions: result.revisions.filter(isElsewhere) };
      selected = selected.filter(isElsewhere);
    }
    if (slot === "sectPr") result = withSlot(result, slot, restoredSection(result.format.sectPr, record, policy));
    else {
      const tidied =
        slot === "pPr" && result.kind === "mark"
          ? tidiedListFormat(snapshot, listLevelsOf(partWithRole(view, "numbering")))
          : snapshot;
      result = withSlot(result, slot, tidied !== snapshot && policy("restoredList") === "tidied" ? tidied : snapshot);
    }
  }

  for (const each of selected) {
    if (each.kind === "cellMerge") result = withSlot(result, "tcPr", merged(result.format.tcPr, each, decision));
    else if (removedBy[each.kind] !== decision) continue;
    else if (each.of === undefined) result = removed(result);
    else if (each.of === "numbering") {
      const revisions = result.revisions.filter(({ of }) => of !== "numbering");
      result = { ...withSlot(result, "pPr", without(result.format.pPr, "w:numPr")), revisions };
    }
  }
  return result.element.name === "wrapper" && !result.fate ? { ...result, fate: "unwrapped" } : result;
}

/** A record that has the page's size and margins may have been meant as the whole section. One without cannot. */
function restoredSection(
  current: readonly Element[] = [],
  { snapshot = [], recorded }: Revision,
  policy: Policy,
): Element[] {
  const unrecorded = recorded ? snapshot.filter(({ name }) => !named(recorded, name)) : [];
  const replaces =
    unrecorded.length > 0 &&
    !unrecorded.some(({ name }) => name === "w:pgSz" || name === "w:pgMar") &&
    policy("sectionRecord") === "replaces";
  const restored = snapshot.filter((each) => !isPageStory(each) && !(replaces && unrecorded.includes(each)));
  return inPropertyOrder([...current.filter(isPageStory), ...restored]);
}

function mergeState({ details }: Revision, decision: Decision): string | undefined {
  return details?.attributes[decision === "accept" ? "w:vMerge" : "w:vMergeOrig"];
}

function merged(properties: readonly Element[] | undefined, merge: Revision, decision: Decision): Element[] {
  const state = mergeState(merge, decision);
  if (state === undefined) return without(properties, "w:vMerge");
  return replacing(properties, element("w:vMerge", state === "rest" ? { "w:val": "restart" } : undefined));
}

/** What a decision does to tokens other than the one that carries the revision. */
function reachOut(
  tokens: readonly Token[],
  at: number,
  one: Revision,
  decision: Decision,
  draft: (Token | undefined)[],
  policy: Policy,
): void {
  const unwrapping = unwrappedBy[one.kind];
  if (unwrapping && tokens[at]?.element.name.endsWith("Start")) {
    const end = tokens.findIndex((each, index) => index > at && each.revisions.includes(one));
    for (let inside = at + 1; inside < end; inside++) {
      const each = draft[inside];
      if (each?.kind !== "open" || !markableWrappers.has(each.element.name) || each.fate) continue;
      if (unwrapping === decision || (each.element.name !== "w:sdt" && policy("markedWrapper") === "dropped"))
        draft[inside] = { ...each, fate: "unwrapped" };
    }
  } else if (one.kind === "cellMerge" && mergeState(one, decision) === "cont") {
    const end = closeOf(tokens, at);
    const keepsText = draft.slice(at, end).some((each) => each?.kind === "text" && !each.fate);
    if (!keepsText || policy("mergedCellText") === "kept") return;
    for (const child of childrenOf(tokens, at)) draft[child] &&= removed(draft[child]);
    if (tokens[end - 1]?.kind === "mark") draft[end - 1] = token("mark", "block", element("w:p"));
  } else if (one.of === "control" && removedBy[one.kind] === decision) {
    // A fraction bar or the like goes with its structure.
    const structure = enclosing(tokens, enclosing(tokens, at));
    const open = draft[structure];
    if (open?.element.name !== enclosingName(tokens, at).replace(/Pr$/, "")) return;
    const isEmpty = draft
      .slice(structure, closeOf(tokens, structure))
      .every((each) => each?.kind !== "text" || each.fate);
    if (isEmpty || policy("structureWithText") === "removed") draft[structure] = removed(open);
  }
}

function enclosing(tokens: readonly Token[], at: number): number {
  let depth = 0;
  for (let before = at - 1; before >= 0; before--) {
    const { kind } = tokens[before] as Token;
    if (kind === "close") depth++;
    else if (kind === "open" && depth-- === 0) return before;
  }
  return -1;
}

function enclosingName(tokens: readonly Token[], at: number): string {
  return tokens[enclosing(tokens, at)]?.element.name ?? "";
}
