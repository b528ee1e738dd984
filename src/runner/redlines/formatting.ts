import type { ParagraphFormat, RunFormat } from "../../base/protocol/edits.js";
import { withParagraphFormat } from "../../oracles/model/block-edits.js";
import { wholeFields } from "../../oracles/model/format-edits.js";
import { withRunFormat } from "../../oracles/model/text-edits.js";
import { isOn, keyOfAll, named, valueNamed } from "../../oracles/view/element.js";
import { opens, type Slot, type Token } from "../../oracles/view/token.js";
import type { Formatting, Stretch } from "./change.js";
import { propertiesXml } from "./properties-xml.js";
import { Obstacle, type ReplaySession } from "./session.js";

// Which format new content takes is the engine's choice. So it is looked at, and formatted where it is not the reviewer's.

const same = (a: Formatting = [], b: Formatting = []): boolean => keyOfAll(a) === keyOfAll(b);
const differIn = (name: string, a: Formatting, b: Formatting): boolean => named(a, name)?.key !== named(b, name)?.key;

/** The named fields that lead from one look to the other, if they can. */
function runFormatFor(current: Formatting, wanted: Formatting): RunFormat | undefined {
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

function paragraphFormatFor(current: Formatting, wanted: Formatting): ParagraphFormat | undefined {
  const changed = (name: string): boolean => differIn(name, current, wanted);
  const [alignment, after] = [valueNamed(wanted, "w:jc"), named(wanted, "w:spacing")?.attributes["w:after"]];
  const format: ParagraphFormat = {
    ...(changed("w:jc") && (alignment === "center" || alignment === "both") && { alignment }),
    ...(changed("w:keepNext") && { keepNext: true }),
    ...(changed("w:spacing") && /^\d+$/.test(after ?? "") && { spacingAfter: Number(after) }),
  };
  return same(withParagraphFormat(current, format), wanted) ? format : undefined;
}

export function formatText(replay: ReplaySession, paragraph: number, { start, end, formatting }: Stretch): void {
  const formattings = replay
    .paragraph(paragraph)
    .pieces.filter(({ offset, length }) => offset < end && offset + length > start)
    .map(({ index }) => replay.token(index).format.rPr ?? []);
  const current = formattings.find((each) => !same(each, formatting));
  if (!current) return;
  replay.format({
    kind: "format-run",
    at: replay.address(paragraph, start, end),
    ...runFields(replay, current, formatting),
  });
}

export function xmlOf(replay: ReplaySession, slot: Slot, formatting: Formatting | undefined): string {
  return propertiesXml(`w:${slot}`, formatting, replay.section.part.references);
}

function runFields(
  replay: ReplaySession,
  current: Formatting,
  wanted: Formatting,
): { format: RunFormat; runProperties?: string } {
  const format = runFormatFor(current, wanted);
  return format ? { format } : { format: {}, runProperties: xmlOf(replay, "rPr", wanted) };
}

/** Gives the paragraph's mark, or the section, table, row or cell around it, the properties of `wanted`. */
export function formatBlock(replay: ReplaySession, number: number, wanted: Token): void {
  const paragraph = replay.paragraph(number);
  const { name } = wanted.element;
  const current =
    name === "w:sectPr"
      ? replay.section.story.tokens.findLast(({ element }) => element.name === name)
      : replay.token(
          name === "w:p" ? paragraph.mark : paragraph.ancestors.findLast((at) => opens(replay.token(at), name)),
        );
  const differs = (slot: Slot): boolean => !same(current?.format[slot], wanted.format[slot]);
  const { pPr = [], rPr = [] } = current?.format ?? {};
  if (differs("pPr")) {
    const format = paragraphFormatFor(pPr, wanted.format.pPr ?? []);
    const fields = format ? { format } : { format: {}, paragraphProperties: xmlOf(replay, "pPr", wanted.format.pPr) };
    replay.format({ kind: "format-paragraph", at: replay.address(number), ...fields });
  }
  if (differs("rPr"))
    replay.format({
      kind: "format-mark",
      at: replay.address(number),
      ...runFields(replay, rPr, wanted.format.rPr ?? []),
    });
  if (wanted.format.sectPr && !current?.format.sectPr) throw new Obstacle("inexpressible", "inserts a section break");
  for (const [kind, names] of Object.entries(wholeFields)) {
    const fields = (Object.entries(names) as [Slot, string][])
      .filter(([slot]) => differs(slot))
      .map(([slot, field]) => [field, xmlOf(replay, slot, wanted.format[slot])]);
    if (fields.length > 0)
      replay.format({ kind, at: replay.address(number), format: {}, ...Object.fromEntries(fields) });
  }
}
