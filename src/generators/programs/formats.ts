import type { Address, EditOf, ParagraphFormat, RunFormat } from "../../base/protocol/edits.js";
import { withParagraphFormat } from "../../oracles/model/block-edits.js";
import {
  holders,
  listsOf,
  numberingOf,
  propertiesSet,
  type Reshaping,
  sectionAfter,
} from "../../oracles/model/format-edits.js";
import { withRunFormat } from "../../oracles/model/text-edits.js";
import { isOn, keyOfAll, named, valueNamed } from "../../oracles/view/element.js";
import { memoized } from "../../oracles/view/memoized.js";
import { opens, type Token } from "../../oracles/view/token.js";
import { partWithRole, type View } from "../../oracles/view/view.js";
import type { Surveyed } from "./survey.js";

// Only formats that change something are drawn.

const runFormats: RunFormat[] = [
  { bold: true },
  { italic: true },
  { underline: true },
  { strike: true },
  { color: "C00000" },
  { color: "1F4E79" },
  { halfPoints: 28 },
  { bold: true, italic: true },
];
const paragraphFormats: ParagraphFormat[] = [
  { alignment: "center" },
  { alignment: "both" },
  { keepNext: true },
  { spacingAfter: 360 },
  { spacingAfter: 60, alignment: "center" },
];
export const reshapings = {
  "format-table": [{ alignment: "center" }, { alignment: "right" }, { shading: "DDEBF7" }],
  "format-row": [{ cantSplit: true }, { height: 567 }, { shading: "FFF2CC" }, { height: 680, shading: "E2EFDA" }],
  "format-cell": [{ verticalAlignment: "center" }, { verticalAlignment: "bottom" }, { shading: "FCE4D6" }],
  "format-section": [{ verticalAlignment: "center" }, { firstPageNumber: 3 }, { firstPageNumber: 7 }],
} as const satisfies { [Edit in Reshaping as Edit["kind"]]: Edit["format"][] };

export const givenRunProperties = [
  '<w:rPr><w:smallCaps/><w:spacing w:val="12"/></w:rPr>',
  '<w:rPr><w:b w:val="0"/><w:highlight w:val="cyan"/><w:lang w:val="fr-CA"/></w:rPr>',
] as const;
export const givenParagraphProperties = [
  '<w:pPr><w:keepLines/><w:ind w:left="713" w:hanging="355"/></w:pPr>',
  '<w:pPr><w:tabs><w:tab w:val="right" w:pos="8003"/></w:tabs><w:contextualSpacing/></w:pPr>',
] as const;

/** Whether a token has every property that the XML names. Giving them again may then change only their spelling. */
export function mayHave({ format }: Token, xml: string): boolean {
  const present = keyOfAll([...(format.rPr ?? []), ...(format.pPr ?? [])]);
  return [...xml.matchAll(/<(w:\w+)/g)].slice(1).every(([, name = ""]) => present.includes(name));
}

/** Bold is taken off only where it is written on the run. */
export function runFormatsFor({ format: { rPr = [] } }: Token): RunFormat[] {
  const offs = [isOn(rPr, "w:b") && { bold: false }, isOn(rPr, "w:i") && { italic: false }].filter(
    (each) => each !== false,
  );
  return [...runFormats, ...offs, ...offs].filter(
    (format) => keyOfAll(withRunFormat(rPr, format, "removed")) !== keyOfAll(rPr),
  );
}

export function paragraphFormatsFor({ format: { pPr = [] } }: Token): ParagraphFormat[] {
  return paragraphFormats.filter((format) => keyOfAll(withParagraphFormat(pPr, format)) !== keyOfAll(pPr));
}

/** The formats that would change the table, row, cell or section of a paragraph. */
export function reshapingsAt<Kind extends Reshaping["kind"]>(
  paragraph: Surveyed,
  kind: Kind,
  at: Address,
): EditOf<Kind>["format"][] {
  return reshapings[kind].filter((format) => reshapes(paragraph, { kind, at, format } as Reshaping)) as never;
}

export function reshapes({ storyTokens, paragraph, ancestors }: Surveyed, edit: Reshaping): boolean {
  const { kind } = edit;
  const target = (
    kind === "format-section"
      ? storyTokens[sectionAfter(storyTokens, paragraph.mark)]
      : ancestors.findLast((each) => opens(each, holders[kind]))
  ) as Token;
  return propertiesSet(target, edit).some(([slot, properties]) =>
    properties.some(({ name, key }) => named(target.format[slot], name)?.key !== key),
  );
}

/** Names that Word gives, and that so tell nothing of a document. */
const usualStyle = /^(normal|heading [1-9]|title|subtitle|quote|caption|body text|list paragraph|no spacing)$/i;

const stylesOf = memoized((view: View): string[] =>
  (partWithRole(view, "styles")?.stories ?? []).flatMap(({ tokens }) => {
    const { "w:type": type, "w:styleId": name = "", "w:default": isDefault } = tokens[0]?.element.attributes ?? {};
    const isNamed = tokens.some((each) => opens(each, "w:name"));
    // The default style may be written or left out.
    return type === "paragraph" && isDefault !== "1" && isNamed && usualStyle.test(name) ? [name] : [];
  }),
);

export function stylesFor(view: View, { format }: Token): string[] {
  return stylesOf(view).filter((style) => style !== valueNamed(format.pPr, "w:pStyle"));
}

export function numberingsFor(view: View, { format }: Token): { list?: number; level: number }[] {
  const lists = listsOf(view)
    .slice(0, 3)
    .map((_, list) => ({ list, level: 0 }));
  return [...lists, { level: 0 }].filter((each) => numberingOf(view, each)?.key !== named(format.pPr, "w:numPr")?.key);
}
