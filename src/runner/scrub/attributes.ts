import {
  type Namespace,
  namespaceOf,
  standardPrefixes,
  standardValues,
  wordSet,
} from "../../results/privacy/vocabulary.js";
import { scrubName } from "./built-in-names.js";
import { scrubFieldCode } from "./field-codes.js";
import { scrubContentType, scrubExtension, scrubPath, scrubRelationshipType } from "./part-names.js";
import type { Veil } from "./veil.js";

/** An element of the standard. */
export interface Standard {
  readonly namespace: Namespace;
  readonly local: string;
  readonly attributes: Readonly<Record<string, string>>;
}

/** Without a value, the attribute is dropped. */
type Rule = (veil: Veil, value: string, element: Standard) => string | undefined;

export function scrubPrefix(veil: Veil, prefix: string): string {
  return standardPrefixes.has(prefix) ? prefix : veil.hide("markup name", prefix, (ordinal) => `ns${ordinal}`);
}

export function scrubNamespace(veil: Veil, uri: string): string {
  return uri === "" || namespaceOf(uri) ? uri : veil.hide("markup name", uri, (ordinal) => `urn:example:${ordinal}`);
}

/** For a value of no known type. The stand-in is of the same sort, as far as that can be seen. */
export function scrubOpenValue(veil: Veil, value: string, otherwise: (value: string) => string): string {
  if (/^(0|1|true|false)$/.test(value)) return value;
  if (/^\d{4}-\d\d-\d\d(T[\d:.+Z-]+)?$/.test(value)) return veil.date(value);
  if (/^\{?[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}\}?$/i.test(value)) return veil.identifier(value);
  return /^-?\d[\d.]*$/.test(value) ? veil.name(value) : otherwise(value);
}

export function isClosedValue(value: string): boolean {
  return standardValues.has(value) || /^(-?\d+(\.\d+)?(%|mm|cm|in|pt|pc|pi)?|([\da-f]{2}){1,3})$/i.test(value);
}

const only =
  (allowed: RegExp, neutral?: string): Rule =>
  (veil, value) =>
    allowed.test(value) ? value : veil.value(value, neutral);
const dropped: Rule = (veil, value) => veil.value(value, undefined);

const target: Rule = (veil, value, { attributes }) => {
  if (value.startsWith("#")) return `#${scrubName(veil, value.slice(1))}`;
  return attributes.TargetMode === "External" ? veil.link(value) : scrubPath(veil, value);
};

const levelText: Rule = (veil, value) =>
  /^((%\d|[.()\s-])*|[o•◦▪–\uf000-\uf0ff])$/.test(value)
    ? value
    : veil.value(value, `${value.match(/%\d/g)?.join(".") ?? ""}.`);

const shapeStyle: Rule = (veil, value) => {
  const placing =
    /^(position|width|height|left|top|margin-left|margin-top|z-index|rotation):(-?[\d.]+(pt|in|cm|mm|px)?|absolute)$/;
  const declarations = value.split(";").filter((each) => placing.test(each));
  return veil.value(value, declarations.join(";"));
};

/** By `element@attribute`, or by the attribute alone. */
const rules = new Map<string, Rule>(
  Object.entries<Rule>({
    "author ed userId": (veil, value) => veil.author(value),
    [`rsidR rsidRPr rsidRDefault rsidP rsidDel rsidSect rsidTr rsid@val rsidRoot@val nsid@val tmpl@val tplc paraId
      paraIdParent textId durableId anchorId editId docId@val id@val`]: (veil, value) => veil.identifier(value),
    "ProcessContent PreserveElements PreserveAttributes gfxdata prefixMappings": dropped,
    "hash hashValue salt saltValue panose": dropped,
    "Relationship@Type": (veil, value) => scrubRelationshipType(veil, value),
    Target: target,
    TargetMode: only(/^(Ex|In)ternal$/),
    PartName: (veil, value) => scrubPath(veil, value),
    Extension: (veil, value) => scrubExtension(veil, value),
    ContentType: (veil, value) => scrubContentType(veil, value),
    "graphicData@uri schemaRef@uri": (veil, value) => scrubNamespace(veil, value),
    "compatSetting@uri": only(/^http:\/\/schemas\.microsoft\.com\/office\/word$/, "urn:example"),
    "compatSetting@val": only(/^\d\d?$/, "1"),
    "created@type modified@type": only(/^dcterms:W3CDTF$/),
    "property@fmtid": only(/^\{D5CDD505-2E9C-101B-9397-08002B2CF9AE\}$/, "{D5CDD505-2E9C-101B-9397-08002B2CF9AE}"),
    instr: (veil, value) => scrubFieldCode(veil, value, true),
    xpath: (veil, value) => veil.value(value, "/name"),
    "lvlText@val": levelText,
    "sym@char symEx@char": (veil, value) => veil.value(value, "F0B7"),
    "chr@val begChr@val endChr@val sepChr@val": only(/^[^\p{L}\p{N}]$/u, "|"),
    "decimalSymbol@val listSeparator@val": only(/^[.,;]$/, ","),
    [`lang lang@val lang@eastAsia lang@bidi themeFontLang@val themeFontLang@eastAsia themeFontLang@bidi lid@val
      altLang`]: (veil, value) => veil.value(value, "en-US"),
    // A checkbox's default is a switch, but a text field's is text.
    "default@val": (veil, value) => (/^(0|1|true|false|on|off)$/.test(value) ? value : veil.name(value)),
    "brkBinSub@val": only(/^[+-]{2}$/),
    "dxaOrig dyaOrig": only(/^\d{1,5}$/),
    "targetScreenSz@val": (veil, value) => veil.value(value, "800x600"),
    "charset@val": only(/^[\dA-F]{2}$/i, "00"),
    "cnfStyle@val": only(/^[01]{12}$/, "000000000000"),
    "themeTint themeShade themeFillTint themeFillShade": only(/^[\dA-F]{1,2}$/i),
    fmla: (veil, value) => veil.value(value, "val 0"),
  }).flatMap(([names, rule]) => [...wordSet(names)].map((name) => [name, rule] as const)),
);

/** Most other attributes of VML are outlines and colours, for which a name would be no valid stand-in. */
const namesInShapes = wordSet("id type spid string alt title href src relid ShapeID ObjectID ProgID name");

/** `element` is undefined where the standard does not define it. */
export function scrubAttribute(
  veil: Veil,
  element: Standard | undefined,
  local: string,
  value: string,
): string | undefined {
  const open = (): string => scrubOpenValue(veil, value, (name) => scrubName(veil, name));
  if (value === "" || (local === "space" && /^(preserve|default)$/.test(value))) return value;
  if (/^(Ignorable|Requires|MustUnderstand)$/.test(local))
    return value.replace(/\S+/g, (each) => scrubPrefix(veil, each));
  if (!element) return open();
  const { closed, prefix } = element.namespace;
  const qualified = `${element.local}@${local}`;
  const rule = rules.get(qualified) ?? rules.get(local);
  if (rule) return rule(veil, value, element);
  if (closed.has(qualified) || closed.has(local)) {
    if (isClosedValue(value)) return value;
    if (/^[\da-f]{8,20}$/i.test(value)) return veil.value(value, "0".repeat(value.length));
  }
  if (!["v", "o", "w10"].includes(prefix) || namesInShapes.has(local)) return open();
  if (local === "style") return shapeStyle(veil, value, element);
  return only(/^(edit|view|[tf1]|#[\da-f]{3,6})$/i)(veil, value, element);
}
