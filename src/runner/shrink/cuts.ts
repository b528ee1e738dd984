import type { Node } from "../../engines/ooxml/node.js";
import { changes, wordNames } from "../../engines/ooxml/vocabulary.js";
import { localName } from "./editable-package.js";

// What can be taken out of a document's XML without leaving something that the schema forbids.

export const blocks = wordNames("p tbl tr tc");
const storyHolders = wordNames("body hdr ftr footnote endnote comment tc txbxContent docPartBody");
const transparent = wordNames("sdt sdtContent customXml");
const required = wordNames(
  "body sdtContent tblPr tblGrid gridCol name abstractNumId numId txbxContent rubyPr rt rubyBase",
);
/** They mean nothing, or something else, with a part missing. */
const indivisible = wordNames("drawing pict object tabs ffData rubyPr latentStyles font");
const wrappers = wordNames("tbl sdt customXml hyperlink smartTag fldSimple dir bdo ins");

/** An empty one is a rarity that engines trip on for reasons of its own, so none is left behind by a cut. */
const neverEmptied = wordNames(
  "r ins del moveFrom moveTo hyperlink smartTag fldSimple dir bdo customXml numPr pBdr tblBorders tcBorders",
);

/** Whether a node that needs content has none. Undefined if it needs none. */
export function isHollow(node: Node): boolean | undefined {
  const { name } = node;
  if (name === "w:tbl" || name === "w:tr") return !lastBlockOf(node);
  if (name === "w:sdt") return !node.child("w:sdtContent")?.elements.length;
  return neverEmptied.has(name) || name === "m:oMath"
    ? node.elements.every((each) => /Pr$/.test(each.name))
    : undefined;
}

export function isBlock(node: Node): boolean {
  return blocks.has(node.name) || (transparent.has(node.name) && node.elements.some(isBlock) && isRemovable(node));
}

export function isRemovable(node: Node): boolean {
  const { name, parent } = node;
  if (!parent?.parent?.parent) return false;
  if (parent.name === "m:oMath") return true;
  if (!parent.name.startsWith("w:")) {
    const isTopLevel = parent.parent.name === "part" && !/^(Relationships|Types)$/.test(localName(parent));
    return isTopLevel || localName(node) === "Fallback";
  }
  return !required.has(name) && !indivisible.has(parent.name) && !changes.has(parent.name);
}

/** The nearest nodes below these that pass a test. */
export function nearestBelow(nodes: readonly Node[], test: (node: Node) => boolean): Node[] {
  return nodes.flatMap(({ elements }) =>
    elements.flatMap((child) => (test(child) ? [child] : nearestBelow([child], test))),
  );
}

/** What would take the place of a table, a control, a link or an insertion, if the node is one. */
export function contentOf(node: Node): Node[] | undefined {
  if (!wrappers.has(node.name) || node.parent?.name.endsWith("Pr")) return undefined;
  const holders =
    node.name === "w:tbl" ? nearestBelow([node], ({ name }) => name === "w:tc") : [node.child("w:sdtContent") ?? node];
  return holders.flatMap(({ elements }) => elements.filter(({ name }) => !/Pr$|fldData$/.test(name)));
}

function lastBlockOf(holder: Node): Node | undefined {
  const last = holder.elements.findLast(
    (child) => blocks.has(child.name) || (transparent.has(child.name) && lastBlockOf(child)),
  );
  return last && transparent.has(last.name) ? lastBlockOf(last) : last;
}

export function endsInParagraph(holder: Node): boolean {
  return storyHolders.has(holder.name) && lastBlockOf(holder)?.name === "w:p";
}
