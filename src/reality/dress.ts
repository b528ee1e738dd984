import { withParagraphFormat } from "../oracles/model/block-edits.js";
import { withRunFormat } from "../oracles/model/text-edits.js";
import { isOn, keyOfAll, named, valueNamed } from "../oracles/view/element.js";
import { opens, type Slot, type Token } from "../oracles/view/token.js";
import type { ParagraphFormat, RunFormat } from "../protocol/edits.js";
import { type Look, nameOf, type Stretch } from "./change.js";
import { type Desk, Obstacle } from "./desk.js";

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

export async function dressText(desk: Desk, paragraph: number, { start, end, look }: Stretch): Promise<void> {
  const looks = desk
    .paragraph(paragraph)
    .pieces.filter(({ offset, length }) => offset < end && offset + length > start)
    .map(({ index }) => desk.token(index).format.rPr ?? []);
  const current = looks.find((each) => !same(each, look));
  if (!current) return;
  const format = runFormatFor(current, look);
  if (!format) throw new Obstacle("inexpressible", "gives text a format that no edit names");
  await desk.make({ kind: "format-run", at: desk.address(paragraph, start, end), format });
}

/** Gives the paragraph's mark, or the section, table, row or cell around it, the properties of `wanted`. */
export async function dressBlock(desk: Desk, number: number, wanted: Token): Promise<void> {
  const paragraph = desk.paragraph(number);
  const { name } = wanted.element;
  const current =
    name === "w:sectPr"
      ? desk.section.story.tokens.findLast(({ element }) => element.name === name)
      : desk.token(name === "w:p" ? paragraph.mark : paragraph.ancestors.findLast((at) => opens(desk.token(at), name)));
  const differs = (slot: Slot): boolean => !same(current?.format[slot], wanted.format[slot]);
  if (name !== "w:p") {
    if (current?.format.key !== wanted.format.key) throw new Obstacle("inexpressible", `formats ${nameOf(wanted)}`);
    return;
  }
  if (differs("pPr")) {
    const format = paragraphFormatFor(current?.format.pPr ?? [], wanted.format.pPr ?? []);
    if (!format) throw new Obstacle("inexpressible", "gives a paragraph a format that no edit names");
    await desk.make({ kind: "format-paragraph", at: desk.address(number), format });
  }
  if (differs("rPr")) throw new Obstacle("inexpressible", "formats a paragraph mark");
  if (differs("sectPr")) throw new Obstacle("inexpressible", "adds or formats a section");
}
