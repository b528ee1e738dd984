import type { Decision } from "../../base/protocol/requests.js";
import { insertedFields } from "../ooxml/fields.js";
import type { Node } from "../ooxml/node.js";
import { place, removeAll } from "../ooxml/properties.js";
import {
  changes,
  deletions,
  rangeKey,
  revisionRanges,
  taggedWrappers,
  wordNames,
  wrappers,
} from "../ooxml/vocabulary.js";
import type { Definitions } from "./definitions.js";
import { revisionsWithin } from "./destinations.js";
import { removeWithEmptyWrappers } from "./ranges.js";
import { planTables } from "./resolve-tables.js";
import { layOver, restore } from "./restore.js";

const additions = wordNames("ins moveTo cellIns customXmlInsRangeStart customXmlMoveToRangeStart");
const removals = wordNames("del moveFrom cellDel customXmlDelRangeStart customXmlMoveFromRangeStart");
const liveNames: Record<string, string> = { "w:delText": "t", "w:delInstrText": "instrText" };

/** Carries out one decision on the selected revision elements of a part. What must go is left doomed for the sweep. */
export function decide(
  root: Node,
  given: readonly Node[],
  decision: Decision,
  definitions: Definitions,
  sources: ReadonlySet<string | undefined>,
): void {
  const destinations = given.filter(({ name }) => decision === "reject" && name === "w:moveToRangeStart");
  const within = (hasSource: boolean): Node[] =>
    revisionsWithin(
      root,
      destinations.filter((each) => sources.has(each.get("name")) === hasSource),
    );
  // What was typed into a move is rejected with it. Moved text that has no source to go back to stays.
  const typed = within(true).filter(({ name }) => name === "w:ins" || name.startsWith("w:customXmlInsRange"));
  const stranded = new Set(within(false).filter(({ name }) => name === "w:moveTo"));
  const selected = [...new Set([...given, ...typed])];
  const settleTables = planTables(selected, decision === "reject");
  if (decision === "reject") doomInsertedFields(selected);
  const takesAway = (node: Node): boolean =>
    (decision === "accept" ? removals : additions).has(node.name) && !stranded.has(node);
  const ranges = selected.filter(({ name }) => revisionRanges.has(name));
  const untagged = wrappersBetween(root, ranges.filter(takesAway));
  const deletedText = selected.filter(({ name }) => deletions.has(name)).flatMap((node) => node.descendants());

  for (const record of selected.filter(({ name }) => changes.has(name))) {
    if (decision === "reject" && record.name === "w:sectPrChange")
      layOver(record.parent as Node, record.elements[0]?.elements ?? []);
    else if (decision === "reject") restore(record, definitions);
    record.remove();
  }
  for (const node of selected) {
    if (!node.parent || changes.has(node.name) || revisionRanges.has(node.name)) continue;
    const owner = ownerOf(node);
    if (node.name === "w:cellMerge") merge(node, decision);
    else if (takesAway(node) && owner.name === "m:ctrlPr") doomStructure(owner);
    else if (takesAway(node)) takeAway(node, owner);
    node.unwrap();
  }
  settleTables();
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
    else child.doomed = "whole";
  }
}

/** A control character stands for its fraction or radical. */
function doomStructure(control: Node): void {
  const structure = control.parent?.parent;
  if (structure && control.parent?.name === `${structure.name}Pr`) structure.doomed = "whole";
}

function doomInsertedFields(selected: readonly Node[]): void {
  const chosen = new Set(selected);
  const paragraphs = selected
    .filter((node) => node.name === "w:ins" && node.descendants().some(({ name }) => name === "w:fldChar"))
    .flatMap((node) => node.ancestors().find(({ name }) => name === "w:p") ?? []);
  for (const paragraph of new Set(paragraphs))
    for (const { insertion, unmarked } of insertedFields(paragraph))
      if (chosen.has(insertion)) for (const node of unmarked) node.doomed = "whole";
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
