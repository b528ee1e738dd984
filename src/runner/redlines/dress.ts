import type { ParagraphFormat, RunFormat } from "../../base/protocol/edits.js";
import { withParagraphFormat } from "../../oracles/model/block-edits.js";
import { wholeFields } from "../../oracles/model/format-edits.js";
import { withRunFormat } from "../../oracles/model/text-edits.js";
import { isOn, keyOfAll, named, valueNamed } from "../../oracles/view/element.js";
import { opens, type Slot, type Token } from "../../oracles/view/token.js";
import type { Look, Stretch } from "./change.js";
import { type Desk, Obstacle } from "./desk.js";
import { propertiesXml } from "./properties-xml.js";

// Which format new content takes is the engine's choice. So it is looked at, and formatted where it is not the reviewer's.

const same = (a: Look = [], b: Look = []): boolean => keyOfAll(a) === keyOfAll(b);
const differIn = (name: string, a: Look, b: Look): boolean => named(a, name)?.key !== named(b, name)?.key;

/** The named fields that lead from one look to the other, if they can. */
function runFormatFor(current: Look, wanted: Look): RunFormat | undefined {
  const changed = (name: string): boolean => differIn(name, current, wanted);
  const [color, size] = [valueNamed(wanted, "w:color"), valueNamed(wanted, "w:sz")];
  const format: RunFormat = {
    ...(changed("w:b") && { bold: isOn(wanted, "w:b") }),
    ...(changed("w:i") && { italic: isOn(wanted, "w:i") }),
    ...(changed("w:strike") && { strike: isOn(wanted, "w:strike") }),
    ...(changed("w:u") && { underline: true }),
    ...(changed("w:color") && /^[\dA-F]{6}$/.test(color ?? "") && { color }),
    ...(changed("w:sz") && /^\d+$/.test(size ?? "") && { halfPoints: Number(size) }),
  };
  return same(withRunFormat(current, format, "removed"), wanted) ? format : undefined;
}

function paragraphFormatFor(current: Look, wanted: Look): ParagraphFormat | undefined {
  const changed = (name: string): boolean => differIn(name, current, wanted);
  const [alignment, after] = [valueNamed(wanted, "w:jc"), named(wanted, "w:spacing")?.attributes["w:after"]];
  const format: ParagraphFormat = {
    ...(changed("w:jc") && (alignment === "center" || alignment === "both") && { alignment }),
    ...(changed("w:keepNext") && { keepNext: true }),
    ...(changed("w:spacing") && /^\d+$/.test(after ?? "") && { spacingAfter: Number(after) }),
  };
  return same(withParagraphFormat(current, format), wanted) ? format : undefined;
}

export function dressText(desk: Desk, paragraph: number, { start, end, look }: Stretch): void {
  const looks = desk
    .paragraph(paragraph)
    .pieces.filter(({ offset, length }) => offset < end && offset + length > start)
    .map(({ index }) => desk.token(index).format.rPr ?? []);
  const current = looks.find((each) => !same(each, look));
  if (!current) return;
  desk.format({ kind: "format-run", at: desk.address(paragraph, start, end), ...runFields(desk, current, look) });
}

export function xmlOf(desk: Desk, slot: Slot, look: Look | undefined): string {
  return propertiesXml(`w:${slot}`, look, desk.section.part.references);
}

function runFields(desk: Desk, current: Look, wanted: Look): { format: RunFormat; runProperties?: string } {
  const format = runFormatFor(current, wanted);
  return format ? { format } : { format: {}, runProperties: xmlOf(desk, "rPr", wanted) };
}

/** Gives the paragraph's mark, or the section, table, row or cell around it, the properties of `wanted`. */
export function dressBlock(desk: Desk, number: number, wanted: Token): void {
  const paragraph = desk.paragraph(number);
  const { name } = wanted.element;
  const current =
    name === "w:sectPr"
      ? desk.section.story.tokens.findLast(({ element }) => element.name === name)
      : desk.token(name === "w:p" ? paragraph.mark : paragraph.ancestors.findLast((at) => opens(desk.token(at), name)));
  const differs = (slot: Slot): boolean => !same(current?.format[slot], wanted.format[slot]);
  const { pPr = [], rPr = [] } = current?.format ?? {};
  if (differs("pPr")) {
    const format = paragraphFormatFor(pPr, wanted.format.pPr ?? []);
    const fields = format ? { format } : { format: {}, paragraphProperties: xmlOf(desk, "pPr", wanted.format.pPr) };
    desk.format({ kind: "format-paragraph", at: desk.address(number), ...fields });
  }
  if (differs("rPr"))
    desk.format({ kind: "format-mark", at: desk.address(number), ...runFields(desk, rPr, wanted.format.rPr ?? []) });
  if (wanted.format.sectPr && !current?.format.sectPr) throw new Obstacle("inexpressible", "inserts a section break");
  for (const [kind, names] of Object.entries(wholeFields)) {
    const fields = (Object.entries(names) as [Slot, string][])
      .filter(([slot]) => differs(slot))
      .map(([slot, field]) => [field, xmlOf(desk, slot, wanted.format[slot])]);
    if (fields.length > 0) desk.format({ kind, at: desk.address(number), format: {}, ...Object.fromEntries(fields) });
  }
}
