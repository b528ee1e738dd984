// What an engine may choose for itself in a new object. All that is not listed here is compared.
import type { Address } from "../../base/protocol/edits.js";
import { type Element, isOn } from "../view/element.js";
import { alterationsOf } from "../view/picture.js";
import { format, opens, type Slot, slots, type Token } from "../view/token.js";
import { partWithRole, type View } from "../view/view.js";
import { locate } from "./target.js";

const wordNames = (list: string): ReadonlySet<string> =>
  new Set(list.split(" ").map((name) => (name.includes(":") ? name : `w:${name}`)));

const properties: Partial<Record<Slot, ReadonlySet<string>>> = {
  rPr: wordNames("rStyle rFonts lang sz szCs color vertAlign rtl cs kern noProof"),
  pPr: wordNames("pStyle spacing ind jc bidi tabs widowControl suppressLineNumbers overflowPunct"),
  tblPr: wordNames("tblStyle tblW tblBorders tblLook tblLayout tblInd tblCellMar jc"),
  tblGrid: wordNames("gridCol"),
  trPr: wordNames("cantSplit tblHeader cnfStyle"),
  tcPr: wordNames("tcW tcBorders tcMar vAlign cnfStyle"),
};
export const linkProperties = wordNames("rStyle color u");
export const linkAttributes = wordNames("history tooltip tgtFrame");
export const controlProperties = wordNames("id alias rPr placeholder richText text w15:appearance w15:color");

const drawingElements = wordNames(
  "wp:inline wp:extent wp:effectExtent wp:docPr wp:cNvGraphicFramePr a:graphicFrameLocks a:graphic a:graphicData pic:pic pic:nvPicPr pic:cNvPr pic:cNvPicPr a:picLocks pic:blipFill a:blip a:srcRect a:stretch a:fillRect pic:spPr a:xfrm a:off a:ext a:prstGeom a:avLst a:noFill a:ln a:miter a:headEnd a:tailEnd",
);

function hasNoEffects({ name, attributes, children }: Element): boolean {
  if (name === "a:extLst") return true;
  return drawingElements.has(name) && (attributes.prst ?? "rect") === "rect" && children.every(hasNoEffects);
}

/** Whether a drawing shows its picture whole, upright and as it is. */
export function isPlainDrawing(drawing: Element): boolean {
  return hasNoEffects(drawing) && alterationsOf(drawing).length === 0;
}

/** In half-points, and as the darkest of red, green and blue. */
const [smallest, largest, palest] = [12, 48, 0xd0];

function isLegible({ name, attributes }: Element, view: View, depth = 10): boolean {
  const value = attributes["w:val"] ?? "";
  if (name === "w:sz" || name === "w:szCs") return Number(value) >= smallest && Number(value) <= largest;
  if (name === "w:color") return !/^[\da-f]{6}$/i.test(value) || Math.min(...Buffer.from(value, "hex")) < palest;
  if (!name.endsWith("Style") && name !== "w:basedOn")
    return name !== "w:vanish" || !isOn([{ name, attributes } as Element], name);
  const style =
    partWithRole(view, "styles")?.stories.find(({ tokens }) => tokens[0]?.element.attributes["w:styleId"] === value)
      ?.tokens ?? [];
  const own = [
    ...(style[0]?.format.rPr ?? []),
    ...style.filter((each) => opens(each, "w:basedOn")).map(({ element }) => element),
  ];
  return depth === 0 || own.every((each) => isLegible(each, view, depth - 1));
}

/** Takes from a token the listed properties that leave it legible, and those that it could have from the addressed paragraph. */
export function withoutChoices(view: View, before: View, at: Address, listed = properties): (each: Token) => Token {
  const target = locate(before, at);
  const around = target?.story.tokens.slice(target.paragraph.first, target.paragraph.mark + 1) ?? [];
  const nearby = new Set(
    around
      .flatMap(({ format: own, revisions }) => [
        ...(own.rPr ?? []),
        ...(own.pPr ?? []),
        ...revisions.flatMap(({ snapshot }) => snapshot ?? []),
      ])
      .map(({ key }) => key),
  );
  const mayVary = (slot: Slot, each: Element): boolean =>
    listed[slot]?.has(each.name)
      ? nearby.has(each.key) || isLegible(each, view)
      : listed === properties && nearby.has(each.key);
  return (each) =>
    each.format.key === ""
      ? each
      : {
          ...each,
          format: format(
            Object.fromEntries(slots.map((slot) => [slot, each.format[slot]?.filter((one) => !mayVary(slot, one))])),
          ),
        };
}
