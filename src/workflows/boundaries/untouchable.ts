import type { XmlElement } from "../../oracles/package/nodes.js";
import { slotOfElement } from "../../oracles/view/canonical.js";
import { kindOfElement } from "../../oracles/view/revision.js";
import type { Occurrence } from "./occurrences.js";

// A drafted rule holds in every document, and so is judged by what its element can hold, not by what it holds here.

function wordNames(list: string): string[] {
  return list.split(/\s+/).map((name) => (name.includes(":") ? name : `w:${name}`));
}

const texts = new Set(wordNames("t delText instrText delInstrText m:t a:t c:v"));

const holdsText = new Set(
  wordNames(`document body hdr ftr footnote endnote comment tbl tr tc p r hyperlink smartTag sdt sdtContent customXml
    fldSimple dir bdo ruby txbxContent altChunk subDoc headerReference footerReference drawing pict object
    mc:AlternateContent mc:Choice mc:Fallback`),
);

/** Each of these decides which characters a reader sees: hidden text, symbols, fields, and a clause's number. */
const makesText = new Set(
  wordNames(`vanish specVanish sym fldChar numPr numId ilvl num abstractNum abstractNumId lvl lvlOverride lvlText numFmt
    start startOverride lvlRestart`),
);

function hasText({ name, children }: XmlElement): boolean {
  return texts.has(name) || children.some(hasText);
}

const text = "would hide a change of text";

/** Why no rule may drop this element. */
export function againstDropping({ element, ancestors }: Occurrence): string | undefined {
  const { name } = element;
  if (kindOfElement.has(name)) return "would hide a tracked change";
  const isRunContent = ancestors.at(-1)?.name === "w:r" && name.startsWith("w:") && name !== "w:rPr";
  if (holdsText.has(name) || makesText.has(name) || name.startsWith("m:") || isRunContent || hasText(element))
    return text;
  if (slotOfElement.has(name) || name === "w:style") return "would hide all such formatting";
  return /(Start|End)$/.test(name) ? "would hide every such range" : undefined;
}

/** Why no rule may drop the part that this element is the root of. */
export function againstDroppingPart({ element }: Occurrence): string | undefined {
  return hasText(element) ? text : undefined;
}

/** A wrapper that only labels its content. */
export function isLabel(name: string): boolean {
  return name.startsWith("{") || name === "w:smartTag" || name === "w:customXml";
}

/** Why no rule may drop or rewrite this attribute. */
export function againstIgnoring({ element: { name } }: Occurrence, attribute: string): string | undefined {
  if (attribute.startsWith("{")) return undefined;
  if (kindOfElement.has(name) || /^w:(author|date)$/.test(attribute)) return "would hide who made a change, or when";
  if (makesText.has(name) || name === "w:br" || name.startsWith("m:") || attribute === "w:instr") return text;
  return /^(w:id$|w:anchor$|r:)/.test(attribute) ? "would hide what it refers to" : undefined;
}
