/** What the schema itself says are equal spellings. What producers do differently belongs in a boundary. */

import { typeNamed, typesOfElement } from "../grammar/grammar.js";
import type { ValueKind } from "../grammar/values.js";
import { qualifier } from "../package/namespaces.js";
import type { XmlElement } from "../package/nodes.js";
import { type Element, noAttributes } from "./element.js";

function wordNames(list: string): ReadonlySet<string> {
  return new Set(list.split(/\s+/).map((name) => `w:${name}`));
}

/** Elements of type CT_OnOff, where no `w:val` means on (§17.17.4). */
const switches = wordNames(`b bCs i iCs caps smallCaps strike dstrike outline shadow emboss imprint noProof snapToGrid
  vanish webHidden rtl cs specVanish oMath keepNext keepLines pageBreakBefore widowControl suppressLineNumbers
  suppressAutoHyphens kinsoku wordWrap overflowPunct topLinePunct autoSpaceDE autoSpaceDN bidi adjustRightInd
  contextualSpacing mirrorIndents suppressOverlap cantSplit tblHeader hidden noWrap tcFitText hideMark bidiVisual
  titlePg noEndnote formProt rtlGutter qFormat semiHidden unhideWhenUsed locked autoRedefine isLgl showingPlcHdr
  temporary docPartUnique trackRevisions evenAndOddHeaders removePersonalInformation removeDateAndTime
  doNotTrackMoves doNotTrackFormatting mirrorMargins autoHyphenation updateFields enabled calcOnExit checked`);

const switchAttributes = wordNames(`default customStyle history fldLock dirty firstRow lastRow firstColumn lastColumn
  noHBand noVBand beforeAutospacing afterAutospacing customMarkFollows tentative equalWidth sep shadow frame locked
  semiHidden unhideWhenUsed qFormat multiLine`);

const truth = new Map([
  ["true", "1"],
  ["on", "1"],
  ["t", "1"],
  ["f", "0"],
  ["1", "1"],
  ["false", "0"],
  ["off", "0"],
  ["0", "0"],
]);

const defaults = new Map([
  ["w:vMerge w:val", "continue"],
  ["w:hMerge w:val", "continue"],
  ["w:br w:type", "textWrapping"],
  ["w:footnote w:type", "normal"],
  ["w:endnote w:type", "normal"],
]);
const hasDefault = wordNames("vMerge hMerge br footnote endnote");

const hollowWhenEmpty = wordNames(
  "rPr pPr tabs numPr rFonts ind spacing lang pBdr tcBorders tblBorders tcMar tblCellMar",
);

/** Some properties say nothing when they are empty. */
export function isHollow({ name, attributes, children }: Element): boolean {
  return attributes === noAttributes && children.length === 0 && hollowWhenEmpty.has(name);
}

/** Elements whose children may come in any order. */
export const unordered: ReadonlySet<string> = new Set(["cp:coreProperties", "ep:Properties", "w:settings", "w:compat"]);

/** The one spelling of an attribute's value, or nothing where leaving it out says the same. */
export function spell(elementName: string, attribute: string, value: string): string | undefined {
  if (attribute === "w:val" && switches.has(elementName)) {
    const spelled = truth.get(value) ?? value;
    return spelled === "1" ? undefined : spelled;
  }
  if (switchAttributes.has(attribute)) return truth.get(value) ?? value;
  if (attribute === "w:date") return spellDate(value);
  if (isColour(elementName, attribute) && value !== "auto") return value.toUpperCase();
  if (hasDefault.has(elementName) && defaults.get(`${elementName} ${attribute}`) === value) return undefined;
  if (attribute === "w:val" && aligned.has(elementName)) return sides[value] ?? value;
  if (attribute === "uri" && elementName === "a:graphicData") return qualifier(value);
  if (attribute === "mc:Ignorable" || attribute === "w:conformance") return undefined;
  if (attribute === "o:gfxdata") return value.replace(/\s/g, "");
  const kind = kindsIn(elementName).get(attribute);
  if (kind === undefined && (value === "true" || value === "false") && isUntypedFlag(elementName, attribute))
    return truth.get(value);
  if (kind === "float" && value.trim() !== "" && Number.isFinite(Number(value))) return String(Number(value));
  if (kind === "boolean")
    return truth.get(value) === "1" && attribute === "w:val" ? undefined : (truth.get(value) ?? value);
  if (kind === "int" || inHalfPoints.has(elementName))
    return /^\s*[+-]?\d{1,15}\s*$/.test(value) ? String(Number(value)) : withoutUnit(elementName, value);
  return kind === "hex" ? value.toUpperCase() : value;
}

/** The grammar has no types for Microsoft's extensions, nor for all of DrawingML. There only names and labels are text. */
function isUntypedFlag(elementName: string, attribute: string): boolean {
  return (
    /^(a|w1\d\w*|wp14|wp[sgc]):|^\{http:\/\/schemas\.microsoft\.com\//.test(elementName) &&
    !/(^|[:}])(name|descr|title|text|tooltip|typeface)$/.test(attribute)
  );
}

const pointsIn: Readonly<Record<string, number>> = { pt: 1, pc: 12, pi: 12, in: 72, cm: 72 / 2.54, mm: 72 / 25.4 };
const inHalfPoints = wordNames("sz szCs kern position hps hpsRaise hpsBaseText size");

/** A measure with a unit (§22.9.2.15), in the unit that a bare number has there. */
function withoutUnit(elementName: string, value: string): string {
  const [, number, unit = ""] = /^(-?\d+(?:\.\d+)?)(pt|pc|pi|in|cm|mm|%)$/.exec(value) ?? [];
  const isWord = elementName.startsWith("w:");
  if (number === undefined || (isWord && unit === "%")) return value;
  const perPoint = isWord ? (inHalfPoints.has(elementName) ? 2 : 20) : 12_700;
  return String(Math.round(Number(number) * (unit === "%" ? 1000 : perPoint * (pointsIn[unit] as number))));
}

const conditions = [
  ...wordNames(`firstRow lastRow firstColumn lastColumn oddVBand evenVBand oddHBand evenHBand
    firstRowLastColumn firstRowFirstColumn lastRowLastColumn lastRowFirstColumn`),
];

/** Whether an attribute of `w:cnfStyle` only repeats its digit of `w:val`. */
export function repeatsDigit(attributes: Readonly<Record<string, string>>, attribute: string): boolean {
  const digit = attributes["w:val"]?.[conditions.indexOf(attribute)];
  return digit !== undefined && digit === truth.get(attributes[attribute] as string);
}

/** `w:default` is a switch in a check box, and text or a number elsewhere. */
export function typedByParent(parentName: string, child: XmlElement): XmlElement {
  if (parentName !== "w:checkBox" || child.name !== "w:default") return child;
  const value = child.attributes["w:val"] ?? "1";
  return { ...child, attributes: { ...child.attributes, "w:val": truth.get(value) ?? value } };
}

const knownKinds = new Map<string, ReadonlyMap<string, ValueKind>>();

/** The kind of value that each attribute has, wherever the grammar has an element of that name. */
function kindsIn(elementName: string): ReadonlyMap<string, ValueKind> {
  const known = knownKinds.get(elementName);
  if (known) return known;
  const types = typesOfElement(elementName);
  const kinds = new Map<string, ValueKind>();
  for (const [attribute, value] of types.flatMap((name) => [...typeNamed(name).attributes])) {
    // A measure may be a number or have a unit.
    const own = value.kinds.includes("int")
      ? "int"
      : value.kinds.every((each) => each === value.kinds[0]) && value.kinds[0];
    kinds.set(attribute, own && (kinds.get(attribute) ?? own) === own ? own : "other");
  }
  // Other names come from documents, and are without number.
  if (types.length > 0) knownKinds.set(elementName, kinds);
  return kinds;
}

/** Strict says start and end where Transitional says left and right. */
const sides: Readonly<Record<string, string>> = Object.assign(Object.create(null), { start: "left", end: "right" });
const aligned = wordNames("jc lvlJc tab");
const sided = wordNames("ind tblBorders tcBorders tblCellMar tcMar");

/** The one name of an attribute or child of `owner`. */
export function spellName(owner: string, name: string): string {
  return sided.has(owner) ? name.replace(/^w:(start|end)/, (_, side: string) => `w:${sides[side]}`) : name;
}

/** Colours are hexBinary, which has no case. */
function isColour(elementName: string, attribute: string): boolean {
  if (attribute === "w:color" || attribute === "w:fill") return true;
  return attribute === "w:val" ? elementName === "w:color" : attribute === "val" && elementName === "a:srgbClr";
}

/** One instant has one spelling. A date without a zone is left alone: reading it would need the machine's. */
export function spellDate(date: string): string {
  if (!/(\.\d+Z|[+-]\d\d:\d\d)$/.test(date)) return date;
  const instant = new Date(date);
  return Number.isNaN(instant.getTime()) ? date : instant.toISOString().replace(".000Z", "Z");
}
