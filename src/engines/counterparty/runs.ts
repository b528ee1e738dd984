import type { Node } from "../ooxml/node.js";
import { contentOf, cutAt, cutText, lowerField, textOf } from "../ooxml/runs.js";
import { inlineContainers, revisions, wrappers } from "../ooxml/vocabulary.js";
import type { Dice } from "./dice.js";

function insideOf(paragraph: Node): Node[] {
  return paragraph.descendants(({ name }) => inlineContainers.has(name) || wrappers.has(name));
}

/** Word keeps characters, not runs. It cuts them into runs anew at each save. */
export function respellRuns(paragraph: Node, dice: Dice): void {
  for (const field of insideOf(paragraph).reverse()) {
    if (field.name !== "w:fldSimple" || dice.chance(0.3)) continue;
    const isPlain =
      field.elements.every(({ name }) => name === "w:r") &&
      !field.descendants().some(({ name }) => revisions.has(name));
    const shown = field.child("w:r");
    lowerField(
      field,
      isPlain && shown?.child("w:t")?.children.length && dice.chance(0.5) ? shown.child("w:rPr") : undefined,
    );
  }
  for (const run of insideOf(paragraph)) {
    if (run.name !== "w:r") continue;
    if (dice.chance(0.5)) run.child("w:lastRenderedPageBreak")?.remove();
    if (dice.chance(0.15)) split(run, dice);
    else if (dice.chance(0.5)) joinToPrevious(run);
  }
}

function split(run: Node, dice: Dice): void {
  const text = run.child("w:t") ?? run.child("w:delText");
  const length = text ? [...textOf(text)].length : 0;
  if (!text || length < 2) return;
  const secondText = cutText(text, 1 + dice.below(length - 1));
  const second = cutAt(run, secondText.index);
  const holder = run.parent as Node;
  if (dice.chance(0.2)) secondText.before(run.create("lastRenderedPageBreak"));
  if (wrappers.has(holder.name) && dice.chance(0.5)) cutAt(holder, second.index);
  else if (holder.name === "w:p" && dice.chance(0.3)) {
    second.before(run.create("proofErr", { type: "spellStart" }));
    second.after(run.create("proofErr", { type: "spellEnd" }));
  }
}

function spelling(node: Node | undefined): string {
  return node ? `${node.tag}${JSON.stringify(node.attributes)}(${node.elements.map(spelling).join()})` : "";
}

function joinToPrevious(run: Node): void {
  const previous = run.parent?.children[run.index - 1];
  if (previous?.name !== "w:r") return;
  const isPlain = (each: Node): boolean =>
    Object.keys(each.attributes).every((key) => key.includes(":rsid")) &&
    contentOf(each).every(({ name }) => /^w:(t|delText|tab|br)$/.test(name));
  if (!isPlain(run) || !isPlain(previous) || spelling(run.child("w:rPr")) !== spelling(previous.child("w:rPr"))) return;
  previous.append(...contentOf(run));
  run.remove();
}
