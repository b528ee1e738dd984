import { localName } from "../../oracles/diff/show.js";
import type { Element } from "../../oracles/view/element.js";
import { closeOf, opens, type Token } from "../../oracles/view/token.js";

/** Something in a paragraph that is not its wording, told only by what no word processor respells. */
export interface Thing {
  /** Such as `image` or `link`. */
  readonly noun: string;
  readonly detail: string;
}

const nouns: Readonly<Record<string, string>> = {
  "w:tbl": "table",
  "w:tr": "table row",
  "w:tc": "table cell",
  "w:txbxContent": "text box",
  "w:altChunk": "embedded document",
  "w:subDoc": "linked document",
  "w:contentPart": "ink drawing",
};
const graphics = new Set(["w:drawing", "w:pict", "w:object", "mc:AlternateContent"]);
/** These carry no meaning of their own, or are read as wording. Whatever is in no list counts as a thing. */
const scaffolding = new Set(
  `r t br cr tab ptab sym noBreakHyphen softHyphen instrText fldChar footnoteRef endnoteRef annotationRef
  footnoteReference endnoteReference commentReference separator continuationSeparator lastRenderedPageBreak`
    .split(/\s+/)
    .map((name) => `w:${name}`),
);

function descendants(element: Element): Element[] {
  return element.name === "mc:Fallback" ? [] : [element, ...element.children.flatMap(descendants)];
}

/** The things that start at `tokens[at]`. Those inside a text box are found when their own turn comes. */
export function thingsAt(tokens: readonly Token[], at: number): Thing[] {
  const token = tokens[at] as Token;
  const { kind, level, element } = token;
  const { name, attributes } = element;
  if (kind !== "open" && kind !== "object") return [];
  const inside = (): readonly Token[] => (kind === "open" ? tokens.slice(at, closeOf(tokens, at)) : [token]);
  if (name === "w:hyperlink") return [linkTo(attributes["r:id"]?.replace(/^hyperlink /, ""), attributes["w:anchor"])];
  if (name === "m:oMath") return [{ noun: "equation", detail: formula(inside()) }];
  if (level === "run" && graphics.has(name)) return graphicsIn(ownElements(inside()));
  const noun = nouns[name] ?? (level === "run" && !scaffolding.has(name) && kind === "object" ? localName(name) : "");
  return noun ? [{ noun, detail: attributes["r:id"] ?? "" }] : [];
}

export function linkTo(address = "", anchor = ""): Thing {
  const target = `${address}${anchor && `#${anchor}`}`.replace(/(%[0-7][0-9a-f])+/gi, decodeURIComponent);
  return { noun: "link", detail: target.replace(/^(https?:\/\/[^/#?]+)\/(?=$|[#?])/, "$1") };
}

function ownElements(tokens: readonly Token[]): Element[] {
  const elements: Element[] = [];
  for (let at = 0; at < tokens.length; at++) {
    const each = tokens[at] as Token;
    if (each.kind !== "close") elements.push(...descendants(each.element));
    if (opens(each, "w:txbxContent") || opens(each, "mc:Fallback")) at = closeOf(tokens, at);
  }
  return elements;
}

const drawn: Readonly<Record<string, string>> = {
  "c:chart": "chart",
  "dgm:relIds": "diagram",
  "o:OLEObject": "embedded object",
  "w:control": "form control",
};

function graphicsIn(elements: readonly Element[]): Thing[] {
  const things = elements.flatMap(({ name, attributes, text }): Thing[] => {
    const noun = drawn[name];
    if (noun) return [{ noun, detail: name === "o:OLEObject" ? fingerprint(attributes["r:id"]) : "" }];
    const words = name === "v:textpath" ? attributes.string : name === "a:t" || name === "w:t" ? text : "";
    if (words) return [{ noun: "lettering", detail: words }];
    const images = new Set(
      Object.entries(attributes).flatMap(([key, value]) =>
        /^(r:|o:relid)/.test(key) && /^image /.test(value) ? value : [],
      ),
    );
    const links =
      name === "a:hlinkClick" && attributes["r:id"] ? [linkTo(attributes["r:id"].replace(/^hyperlink /, ""))] : [];
    return [...[...images].map((each) => ({ noun: "image", detail: fingerprint(each) })), ...links];
  });
  const distinct = things.filter(
    (thing, at) => thing.noun !== "link" || things.findIndex(({ detail }) => detail === thing.detail) === at,
  );
  const holdsText = elements.some(({ name }) => name === "w:txbxContent");
  return distinct.length > 0 || holdsText ? distinct : [{ noun: "drawing", detail: "" }];
}

/** A relationship is named by its type and then its address, or the hash of its content. */
function fingerprint(relationship = ""): string {
  return relationship.replace(/^\S+ /, "").replace(/^([0-9a-f]{12})[0-9a-f]{12}$/, "with fingerprint $1");
}

const signs: Readonly<Record<string, string>> = { "m:den": "/", "m:rad": "√", "m:sup": "^", "m:sub": "_" };

function formula(tokens: readonly Token[]): string {
  const pieces = tokens.map((each, at) => {
    if (each.kind !== "open") return each.text;
    if (each.element.name === "m:chr") return each.element.attributes["m:val"]?.replace("∫", "") ?? "";
    const sign = signs[each.element.name];
    return sign && tokens.slice(at, closeOf(tokens, at)).some(({ text }) => text.trim()) ? sign : "";
  });
  return pieces
    .join("")
    .normalize("NFKC")
    .replace(/[\s\p{Cf}]/gu, "")
    .replaceAll("−", "-");
}
