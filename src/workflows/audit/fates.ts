import { markableWrappers } from "../../oracles/model/resolve.js";
import { type Element, keyOfAll, named } from "../../oracles/view/element.js";
import { isChange, type Revision, slotChanged } from "../../oracles/view/revision.js";
import type { Token } from "../../oracles/view/token.js";
import { type Atom, adds, removes } from "./atoms.js";

/** `superseded`: a format change that another took over. `gone`: it went with the text that it was on. */
export type Fate = "kept" | "accepted" | "rejected" | "superseded" | "gone";

export interface Guess {
  readonly fate: Fate;
  /** Otherwise both decisions leave much the same behind, and the rest of the proposal should decide. */
  readonly isFirm: boolean;
}

/** What became of a revision whose token is still there, as `now`, without it. */
export function fateOfUnmarked(revision: Revision, { placed, isFaint }: Atom, now: Token): Guess {
  const { kind, snapshot = [], details, of } = revision;
  const guess = (isAccepted: boolean, isFirm: boolean): Guess => ({
    fate: isAccepted ? "accepted" : "rejected",
    isFirm,
  });
  if (isChange(kind)) {
    const slot = slotChanged[kind];
    const successor = now.revisions.find((each) => each.kind === kind);
    const shown = successor?.snapshot ?? now.format[slot] ?? [];
    const [fromNew, fromOld] = [distance(shown, placed.token.format[slot] ?? []), distance(shown, snapshot)];
    const isReformatted = keyOfAll(now.format[slot] ?? []) !== keyOfAll(placed.token.format[slot] ?? []);
    if (successor && isReformatted && fromOld <= fromNew) return { fate: "superseded", isFirm: true };
    return guess(fromNew <= fromOld && !(successor && fromNew === fromOld), fromNew !== fromOld);
  }
  // The insertion that stands in its place is new, and undoing that takes the text away.
  if (kind === "moveTo" && !of && now.revisions.some((each) => each.kind === "ins" && each.author === revision.author))
    return guess(false, true);
  if (kind === "cellMerge") {
    const merge = named(now.format.tcPr, "w:vMerge");
    const state = merge && (merge.attributes["w:val"] === "restart" ? "rest" : "cont");
    return guess(state === details?.attributes["w:vMerge"], true);
  }
  if (of === "numbering" && kind === "ins") return guess(named(now.format.pPr, "w:numPr") !== undefined, true);
  if (of === "control") return guess(kind === "ins" || kind === "moveTo", false);
  // The last mark of a cell or story stays under either decision, and so may one before a table.
  const { tokens } = placed.section.story;
  let at = placed.at + 1;
  while (tokens[at]?.kind === "marker") at++;
  const next = tokens[at];
  const cannotGo = placed.token.kind === "mark" && next?.level === "block" && next.kind !== "mark";
  return guess(!removes(revision), (adds(revision) || removes(revision)) && !isFaint && !cannotGo);
}

function distance(a: readonly Element[], b: readonly Element[]): number {
  const lacking = (from: readonly Element[], other: readonly Element[]): number =>
    from.filter(({ key, link }) => !link && !other.some((each) => each.key === key)).length;
  return lacking(a, b) + lacking(b, a);
}

/** What became of a revision whose token has gone. `following` is the next atom that is no marker. */
export function fateOfVanished(revision: Revision, atom: Atom, following: { atom?: Atom; stays: boolean }): Guess {
  const { kind, of } = revision;
  if (kind.endsWith("Range")) {
    const marksWrapper =
      kind.startsWith("customXml") && markableWrappers.has(following.atom?.placed.token.element.name ?? "");
    const isAccepted = following.stays === /Ins|MoveTo|moveTo/.test(kind);
    return { fate: isAccepted ? "accepted" : "rejected", isFirm: marksWrapper };
  }
  if (of === "control") return { fate: kind === "ins" || kind === "moveTo" ? "rejected" : "accepted", isFirm: false };
  if (!adds(revision) && !removes(revision)) return { fate: "gone", isFirm: true };
  return { fate: adds(revision) ? "rejected" : "accepted", isFirm: !atom.isFaint };
}
