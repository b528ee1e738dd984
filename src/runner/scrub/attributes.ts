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
import type { Redactor } from "./redactor.js";

/** An element of the standard. */
export interface Standard {
  readonly namespace: Namespace;
  readonly local: string;
  readonly attributes: Readonly<Record<string, string>>;
}

/** Without a value, the attribute is dropped. */
type Rule = (redactor: Redactor, value: string, element: Standard) => string | undefined;

export function scrubPrefix(redactor: Redactor, prefix: string): string {
  return standardPrefixes.has(prefix) ? prefix : redactor.hide("markup name", prefix, (ordinal) => `ns${ordinal}`);
}

export function scrubNamespace(redactor: Redactor, uri: string): string {
  return uri === "" || namespaceOf(uri)
    ? uri
    : redactor.hide("markup name", uri, (ordinal) => `urn:example:${ordinal}`);
}

/** For a value of no known type. The stand-in is of the same sort, as far as that can be seen. */
export function scrubOpenValue(redactor: Redactor, value: string, otherwise: (value: string) => string): string {
  if (/^(0|1|true|false)$/.test(value)) return value;
  if (/^\d{4}-\d\d-\d\d(T[\d:.+Z-]+)?$/.test(value)) return redactor.date(value);
  if (/^\{?[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}\}?$/i.test(value)) return redactor.identifier(value);
  return /^-?\d[\d.]*$/.test(value) ? redactor.name(value) : otherwise(value);
}

export function isClosedValue(value: string): boolean {
  return standardValues.has(value) || /^(-?\d+(\.\d+)?(%|mm|cm|in|pt|pc|pi)?|([\da-f]{2}){1,3})$/i.test(value);
}

const only =
  (allowed: RegExp, neutral?: string): Rule =>
  (redactor, value) =>
    allowed.test(value) ? value : redactor.value(value, neutral);
const dropped: Rule = (redactor, value) => redactor.value(value, undefined);

const target: Rule = (redactor, value, { attributes }) => {
  if (value.startsWith("#")) return `#${scrubName(redactor, value.slice(1))}`;
  return attributes.TargetMode === "External" ? redactor.link(value) : scrubPath(redactor, value);
};

const levelText: Rule = (redactor, value) =>
  /^((%\d|[.()\s-])*|[o•◦▪–\uf000-\uf0ff])$/.test(value)
    ? value
    : redactor.value(value, `${value.match(/%\d/g)?.join(".") ?? ""}.`);

const shapeStyle: Rule = (redactor, value) => {
  const placing =
    /^(position|width|height|left|top|margin-left|margin-top|z-index|rotation):(-?[\d.]+(pt|in|cm|mm|px)?|absolute)$/;
  const declarations = value.split(";").filter((each) => placing.test(each));
  return redactor.value(value, declarations.join(";"));
};

/** By `element@attribute`, or by the attribute alone. */
const rules = new Map<string, Rule>(
  Object.entries<Rule>({
    "author ed userId": (redactor, value) => redactor.author(value),
    [`rsidR rsidRPr rsidRDefault rsidP rsidDel rsidSect rsidTr rsid@val rsidRoot@val nsid@val tmpl@val tplc paraId
      paraIdParent textId durableId anchorId editId docId@val id@val`]: (redactor, value) => redactor.identifier(value),
    "ProcessContent PreserveElements PreserveAttributes gfxdata prefixMappings": dropped,
    "hash hashValue salt saltValue panose": dropped,
    "Relationship@Type": (redactor, value) => scrubRelationshipType(redactor, value),
    Target: target,
    TargetMode: only(/^(Ex|In)ternal$/),
    PartName: (redactor, value) => scrubPath(redactor, value),
    Extension: (redactor, value) => scrubExtension(redactor, value),
    ContentType: (redactor, value) => scrubContentType(redactor, value),
    "graphicData@uri schemaRef@uri": (redactor, value) => scrubNamespace(redactor, value),
    "compatSetting@uri": only(/^http:\/\/schemas\.microsoft\.com\/office\/word$/, "urn:example"),
    "compatSetting@val": only(/^\d\d?$/, "1"),
    "created@type modified@type": only(/^dcterms:W3CDTF$/),
    "property@fmtid": only(/^\{D5CDD505-2E9C-101B-9397-08002B2CF9AE\}$/, "{D5CDD505-2E9C-101B-9397-08002B2CF9AE}"),
    instr: (redactor, value) => scrubFieldCode(redactor, value, true),
    xpath: (redactor, value) => redactor.value(value, "/name"),
    "lvlText@val": levelText,
    "sym@char symEx@char": (redactor, value) => redactor.value(value, "F0B7"),
    "chr@val begChr@val endChr@val sepChr@val": only(/^[^\p{L}\p{N}]$/u, "|"),
    "decimalSymbol@val listSeparator@val": only(/^[.,;]$/, ","),
    [`lang lang@val lang@eastAsia lang@bidi themeFontLang@val themeFontLang@eastAsia themeFontLang@bidi lid@val
      altLang`]: (redactor, value) => redactor.value(value, "en-US"),
    // A checkbox's default is a switch, but a text field's is text.
    "default@val": (redactor, value) => (/^(0|1|true|false|on|off)$/.test(value) ? value : redactor.name(value)),
    "brkBinSub@val": only(/^[+-]{2}$/),
    "dxaOrig dyaOrig": only(/^\d{1,5}$/),
    "targetScreenSz@val": (redactor, value) => redactor.value(value, "800x600"),
    "charset@val": only(/^[\dA-F]{2}$/i, "00"),
    "cnfStyle@val": only(/^[01]{12}$/, "000000000000"),
    "themeTint themeShade themeFillTint themeFillShade": only(/^[\dA-F]{1,2}$/i),
    fmla: (redactor, value) => redactor.value(value, "val 0"),
  }).flatMap(([names, rule]) => [...wordSet(names)].map((name) => [name, rule] as const)),
);

/** Most other attributes of VML are outlines and colours, for which a name would be no valid stand-in. */
const namesInShapes = wordSet("id type spid string alt title href src relid ShapeID ObjectID ProgID name");

/** `element` is undefined where the standard does not define it. */
export function scrubAttribute(
  redactor: Redactor,
  element: Standard | undefined,
  local: string,
  value: string,
): string | undefined {
  const open = (): string => scrubOpenValue(redactor, value, (name) => scrubName(redactor, name));
  if (value === "" || (local === "space" && /^(preserve|default)$/.test(value))) return value;
  if (/^(Ignorable|Requires|MustUnderstand)$/.test(local))
    return value.replace(/\S+/g, (each) => scrubPrefix(redactor, each));
  if (!element) return open();
  const { closed, prefix } = element.namespace;
  const qualified = `${element.local}@${local}`;
  const rule = rules.get(qualified) ?? rules.get(local);
  if (rule) return rule(redactor, value, element);
  if (closed.has(qualified) || closed.has(local)) {
    if (isClosedValue(value)) return value;
    if (/^[\da-f]{8,20}$/i.test(value)) return redactor.value(value, "0".repeat(value.length));
  }
  if (!["v", "o", "w10"].includes(prefix) || namesInShapes.has(local)) return open();
  if (local === "style") return shapeStyle(redactor, value, element);
  return only(/^(edit|view|[tf1]|#[\da-f]{3,6})$/i)(redactor, value, element);
}
