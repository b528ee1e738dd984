import type { EditOf } from "../../base/protocol/edits.js";
import { type Element, element, keyOfAll, named, noAttributes, replacing, without } from "../view/element.js";
import { memoized } from "../view/memoized.js";
import { combined, revision } from "../view/revision.js";
import { stepOver } from "../view/things.js";
import { type Token, withSlot } from "../view/token.js";
import { partWithRole, type View } from "../view/view.js";
import type { RevisionWriter } from "./revision-writer.js";

export const holders = { "format-table": "w:tbl", "format-row": "w:tr", "format-cell": "w:tc" } as const;
export type Reshaping = EditOf<keyof typeof holders | "format-section">;
type Slot = "tblPr" | "tblPrEx" | "trPr" | "tcPr" | "sectPr";

function valued(name: string, value: string | number | undefined): Element | undefined {
  return value === undefined ? undefined : element(name, { "w:val": String(value) });
}

function shaded(fill: string | undefined): Element | undefined {
  return fill ? element("w:shd", { "w:val": "clear", "w:color": "auto", "w:fill": fill.toUpperCase() }) : undefined;
}

/** The properties that an edit sets, by where they go. */
export function propertiesSet({ format: current }: Token, { kind, format }: Reshaping): [Slot, Element[]][] {
  const set = (slot: Slot, ...properties: (Element | undefined)[]): [Slot, Element[]] => [
    slot,
    properties.filter((each) => each !== undefined),
  ];
  switch (kind) {
    case "format-table":
      return [set("tblPr", valued("w:jc", format.alignment), shaded(format.shading))];
    case "format-row":
      return [
        set("trPr", format.cantSplit && element("w:cantSplit"), valued("w:trHeight", format.height)),
        set("tblPrEx", shaded(format.shading)),
      ];
    case "format-cell":
      return [set("tcPr", valued("w:vAlign", format.verticalAlignment), shaded(format.shading))];
    case "format-section": {
      const start = format.firstPageNumber;
      const numbers = { ...named(current.sectPr, "w:pgNumType")?.attributes, "w:start": String(start) };
      const numbering = start === undefined ? undefined : element("w:pgNumType", numbers);
      return [set("sectPr", valued("w:vAlign", format.verticalAlignment), numbering)];
    }
  }
}

/** The fields of each edit that give properties whole, as XML. */
export const wholeFields = {
  "format-table": { tblPr: "tableProperties", tblGrid: "gridProperties" },
  "format-row": { trPr: "rowProperties", tblPrEx: "exceptionProperties" },
  "format-cell": { tcPr: "cellProperties" },
  "format-section": { sectPr: "sectionProperties" },
} as const;

function replacedWhole(original: Token, slot: Slot | "tblGrid", xml: string, writer: RevisionWriter): Token {
  const wanted = writer.read(xml)[slot] ?? [];
  if (slot !== "tblGrid") return writer.reformatted(original, slot, wanted);
  const snapshot = original.format.tblGrid ?? [];
  if (keyOfAll(wanted) === keyOfAll(snapshot)) return original;
  const needsRecord = !writer.isDirect && !original.revisions.some(({ kind }) => kind === "tblGridChange");
  const record = needsRecord ? [revision({ kind: "tblGridChange", author: "", date: "", snapshot })] : [];
  return { ...withSlot(original, slot, wanted), revisions: combined(original.revisions, record) };
}

export function reshaped(original: Token, edit: Reshaping, writer: RevisionWriter): Token {
  const given = Object.entries(wholeFields[edit.kind]).flatMap(([slot, field]) => {
    const xml = (edit as Record<string, unknown>)[field];
    return typeof xml === "string" ? [{ slot: slot as Slot | "tblGrid", xml }] : [];
  });
  if (given.length > 0) return given.reduce((each, { slot, xml }) => replacedWhole(each, slot, xml, writer), original);
  return propertiesSet(original, edit).reduce(
    (each, [slot, properties]) => writer.reformatted(each, slot, properties.reduce(replacing, each.format[slot] ?? [])),
    original,
  );
}

/** The index of the token that ends the section of a paragraph mark, or -1. */
export function sectionAfter(tokens: readonly Token[], mark: number): number {
  for (let at = mark; at < tokens.length; at = stepOver(tokens, at)) if (tokens[at]?.format.sectPr) return at;
  return -1;
}

export function setStyle(mark: Token, { style }: EditOf<"set-style">, writer: RevisionWriter): Token {
  return writer.reformatted(mark, "pPr", replacing(mark.format.pPr, element("w:pStyle", { "w:val": style })));
}

/** The names that the view gives the `w:num`s, in their order. */
export const listsOf = memoized((view: View): readonly string[] =>
  (partWithRole(view, "numbering")?.stories ?? []).flatMap(({ tokens: [open] }) =>
    open?.element.name === "w:num" ? [open.element.attributes["w:numId"] ?? ""] : [],
  ),
);

export function numberingOf(
  view: View,
  { list, level }: Pick<EditOf<"set-numbering">, "list" | "level">,
): Element | undefined {
  if (list === undefined) return undefined;
  return element("w:numPr", noAttributes, [
    valued("w:ilvl", level),
    valued("w:numId", listsOf(view)[list]),
  ] as Element[]);
}

export function setNumbering(mark: Token, edit: EditOf<"set-numbering">, view: View, writer: RevisionWriter): Token {
  const { pPr } = mark.format;
  const numbering = numberingOf(view, edit);
  if (!numbering) return writer.reformatted(mark, "pPr", without(pPr, "w:numPr"));
  const isChange = writer.isDirect || named(pPr, "w:numPr") || mark.revisions.some(({ kind }) => kind === "pPrChange");
  return isChange
    ? writer.reformatted(mark, "pPr", replacing(pPr, numbering))
    : writer.marked(withSlot(mark, "pPr", replacing(pPr, numbering)), "ins", { of: "numbering" });
}
