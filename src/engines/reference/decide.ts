import type { Decision } from "../../base/protocol/requests.js";
import type { Node } from "../ooxml/node.js";
import { place, removeAll } from "../ooxml/properties.js";
import {
  changes,
  deletions,
  rangeKey,
  revisionRanges,
  revisions,
  taggedWrappers,
  wordNames,
  wrappers,
} from "../ooxml/vocabulary.js";
import { outsideSnapshot } from "./reformat.js";
import { doomRun, removeWithEmptyWrappers } from "./sweep.js";

const additions = wordNames("ins moveTo cellIns customXmlInsRangeStart customXmlMoveToRangeStart");
const removals = wordNames("del moveFrom cellDel customXmlDelRangeStart customXmlMoveFromRangeStart");
const liveNames: Record<string, string> = { "w:delText": "t", "w:delInstrText": "instrText" };

/** Carries out one decision on the selected revision elements of a part. What must go is left doomed for the sweep. */
export function decide(root: Node, selected: readonly Node[], decision: Decision): void {
  const takesAway = ({ name }: Node): boolean => (decision === "accept" ? removals : additions).has(name);
  const ranges = selected.filter(({ name }) => revisionRanges.has(name));
  const untagged = wrappersBetween(root, ranges.filter(takesAway));
  const deletedText = selected.filter(({ name }) => deletions.has(name)).flatMap((node) => node.descendants());

  for (const record of selected.filter(({ name }) => changes.has(name))) {
    if (decision === "reject") restore(record);
    record.remove();
  }
  const emptiedStructures: Node[] = [];
  for (const node of selected) {
    if (!node.parent || changes.has(node.name) || revisionRanges.has(node.name)) continue;
    const owner = ownerOf(node);
    if (node.name === "w:cellMerge") merge(node, decision);
    else if (takesAway(node) && owner.name === "m:ctrlPr") emptiedStructures.push(owner);
    else if (takesAway(node)) takeAway(node, owner);
    node.unwrap();
  }
  for (const control of emptiedStructures) doomIfEmpty(control);
  for (const marker of ranges) removeWithEmptyWrappers(marker);
  for (const wrapper of untagged) if (!wrapper.doomed) untag(wrapper);
  for (const node of deletedText) {
    const live = liveNames[node.name];
    if (live && !node.ancestors().some(({ name }) => name === "w:del")) node.rename(live);
  }
}

function ownerOf(node: Node): Node {
  return node.ancestors().find(({ name }) => !wrappers.has(name)) as Node;
}

function takeAway(node: Node, owner: Node): void {
  const holder = owner.parent;
  if (owner.name === "w:numPr") owner.remove();
  else if (owner.name === "w:rPr") {
    if (holder?.name === "w:pPr" && holder.parent?.name === "w:p") holder.parent.doomed ??= "mark";
  } else if (holder && (owner.name === "w:trPr" || owner.name === "w:tcPr")) holder.doomed = "whole";
  else if (owner.name === "m:r") owner.doomed = "whole";
  else doomContent(node);
}

function doomContent(wrapper: Node): void {
  for (const child of wrapper.elements) {
    if (wrappers.has(child.name)) doomContent(child);
    else if (child.name === "w:r") doomRun(child);
    else child.doomed = "whole";
  }
}

/** A control character stands for its fraction or radical, which goes once it holds no text. */
function doomIfEmpty(control: Node): void {
  const structure = control.parent?.parent;
  if (!structure || control.parent?.name !== `${structure.name}Pr`) return;
  if (
    !structure.descendants(({ doomed }) => !doomed).some(({ name, children }) => name === "m:t" && children.length > 0)
  )
    structure.doomed = "whole";
}

function restore(record: Node): void {
  const holder = record.parent as Node;
  const old = (record.elements[0]?.elements ?? []).filter(
    ({ name }) => !outsideSnapshot.has(name) && !revisions.has(name),
  );
  for (const echo of old.flatMap((property) => property.descendants())) if (revisions.has(echo.name)) echo.remove();

  // Numbering that the change left alone keeps its own pending revisions.
  const numbering = holder.child("w:numPr");
  const listOf = (numPr: Node): string =>
    numPr.elements
      .filter(({ name }) => !revisions.has(name))
      .map((each) => each.name + each.get("val"))
      .join();
  const restored = old.map((property) =>
    numbering && property.name === "w:numPr" && listOf(property) === listOf(numbering) ? numbering : property,
  );

  const kept = holder.elements.filter(({ name }) => outsideSnapshot.has(name) || revisions.has(name));
  for (const child of holder.children.splice(0)) child.parent = undefined;
  holder.append(...restored);
  for (const child of kept) place(holder, child);
}

function merge(record: Node, decision: Decision): void {
  const holder = record.parent as Node;
  const state = record.get(decision === "accept" ? "vMerge" : "vMergeOrig");
  removeAll(holder, "w:vMerge");
  if (state) place(holder, holder.create("vMerge", state === "rest" ? { val: "restart" } : {}));
}

/** The controls and tags that start inside one of these ranges. */
function wrappersBetween(root: Node, starts: readonly Node[]): Set<Node> {
  const found = new Set<Node>();
  const open = new Map<string, Node[]>();
  const wanted = new Set(starts);
  for (const node of starts.length > 0 ? root.descendants() : []) {
    if (wanted.has(node)) open.set(rangeKey(node), []);
    else if (taggedWrappers.has(node.name)) for (const inside of open.values()) inside.push(node);
    else if (node.name.endsWith("RangeEnd")) {
      for (const wrapper of open.get(rangeKey(node)) ?? []) found.add(wrapper);
      open.delete(rangeKey(node));
    }
  }
  return found;
}

/** Takes a control or tag away, and keeps its content. */
export function untag(wrapper: Node): void {
  for (const child of wrapper.elements) {
    if (child.name === "w:sdtContent") child.unwrap();
    else if (/^w:(sdt|sdtEnd|customXml|smartTag)Pr$/.test(child.name)) child.remove();
  }
  wrapper.unwrap();
}
