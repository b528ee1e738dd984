import { showToken } from "../../oracles/diff/show.js";
import { named } from "../../oracles/view/element.js";
import { shapeOf, type Token, textOf } from "../../oracles/view/token.js";
import { hunksOf, type Line, type Range } from "./lines.js";
import { type Block, faces, type Marked, type Paragraph, type Span, type Table } from "./schema.js";

/** A word, a space or a token that is no text: the unit in which a difference is marked. */
interface Atom {
  readonly token: Token;
  readonly text: string;
  differs: boolean;
}

export interface Excerpt {
  readonly lines: readonly { readonly line: Line; readonly atoms: readonly Atom[] }[];
  readonly isCut: boolean;
}

const [mostParagraphs, mostLines] = [8, 200];
/** Atoms kept before the first thing of note in a paragraph, and in all. */
const [lead, mostAtoms] = [24, 90];
const longestText = 60;

/** The lines of `range`, with a paragraph on each side for bearings. */
export function excerptOf(lines: readonly Line[], [from, to]: Range): Excerpt {
  const previous = lines.findLastIndex(({ isParagraph }, at) => isParagraph && at < from);
  const next = lines.findIndex(({ isParagraph }, at) => isParagraph && at >= to);
  const around = lines.slice(Math.max(0, previous), next < 0 ? lines.length : next + 1);
  const oneTooMany = around.filter(({ isParagraph }) => isParagraph)[mostParagraphs];
  const kept = around.slice(0, Math.min(mostLines, oneTooMany ? around.indexOf(oneTooMany) : mostLines));
  return {
    lines: kept.map((line) => ({ line, atoms: line.tokens.flatMap(atomsOf) })),
    isCut: kept.length < around.length,
  };
}

function atomsOf(token: Token): Atom[] {
  const texts =
    token.kind === "text" ? (token.text.match(/\s{1,30}|[\p{L}\p{N}\p{M}]{1,30}|./gsu) ?? []) : [showToken(token)];
  return texts.map((text) => ({ token, text, differs: false }));
}

export function markDifferences(a: Excerpt, b: Excerpt): void {
  const sides = [a, b].map(({ lines }) => lines.flatMap(({ atoms }) => atoms));
  const [left = [], right = []] = sides.map((atoms) => atoms.map(({ token, text }) => shapeOf(token) + text));
  for (const hunk of hunksOf(left, right)) {
    for (const [side, range] of hunk.entries())
      for (const atom of sides[side]?.slice(...range) ?? []) atom.differs = true;
  }
}

export function blocksOf({ lines, isCut }: Excerpt): Block[] {
  const blocks: Block[] = [];
  const differing = new Set(
    lines.flatMap(({ atoms }) => atoms.filter(({ differs }) => differs).map(({ token }) => token)),
  );
  const made = new Map<Token, unknown>();
  const once = <Made extends Marked>(token: Token, into: { push: (each: Made) => void }, empty: Made): Made => {
    if (!made.has(token))
      into.push(made.set(token, { ...empty, ...marksOf(token, differing.has(token)) }).get(token) as Made);
    return made.get(token) as Made;
  };
  for (const { line, atoms } of lines) {
    const [table, row, cell] = line.within;
    const spans = spansOf(atoms.filter((atom) => isShown(atom, line)));
    if (spans.length === 0) continue;
    const paragraph: Paragraph = { kind: "paragraph", spans };
    if (table && row && cell) {
      const { rows } = once<Table>(table, blocks, { kind: "table", rows: [] });
      const { cells } = once<Table["rows"][number]>(row, rows, { cells: [] });
      once<(typeof cells)[number]>(cell, cells, { paragraphs: [] }).paragraphs.push(paragraph);
    } else blocks.push(paragraph);
  }
  return isCut ? [...blocks, { kind: "paragraph", spans: [gap] }] : blocks;
}

/** Scaffolding is left out unless it is what differs. The outermost table is drawn as a table. */
function isShown({ token, differs }: Atom, { within }: Line): boolean {
  const { kind, level, element } = token;
  if (within.includes(token) || (kind === "close" && within.at(-1)?.element.name === element.name)) return false;
  return differs || kind === "mark" || (level === "run" && kind !== "close") || element.name === "w:hyperlink";
}

const gap: Span = { kind: "gap", text: "…" };

function spansOf(atoms: readonly Atom[]): Span[] {
  const differing = atoms.findIndex(({ differs }) => differs);
  const notable = differing >= 0 ? differing : atoms.findIndex(({ token }) => token.revisions.length > 0);
  const from = atoms.length > mostAtoms ? Math.max(0, notable - lead) : 0;
  const to = from + (notable < 0 && atoms.length > mostAtoms ? 2 * lead : mostAtoms);
  const spans: Span[] = from > 0 ? [gap] : [];
  let last: Atom | undefined;
  for (const atom of atoms.slice(from, to)) {
    const { token, differs } = atom;
    const text = [...atom.text].slice(0, longestText).join("");
    if (last?.token === token && last.differs === differs) (spans.at(-1) as Span).text += text;
    else spans.push({ kind: kindOf(token), text, ...formatOf(token), ...marksOf(token, differs) });
    last = atom;
  }
  return to < atoms.length ? [...spans, gap] : spans;
}

function kindOf(token: Token): Span["kind"] {
  return token.kind === "mark" ? "mark" : textOf(token) ? "text" : "object";
}

const propertyOf = { bold: "w:b", italic: "w:i", underline: "w:u", strike: "w:strike" } as const;

function formatOf({ format: { rPr } }: Token): Pick<Span, "format"> {
  const format = faces.filter((face) => {
    const property = named(rPr, propertyOf[face]);
    return property && !["0", "none"].includes(property.attributes["w:val"] ?? "");
  });
  return format.length > 0 ? { format } : {};
}

function marksOf(token: Token, differs: boolean): Marked {
  const revisions = token.revisions.map(({ kind, of, author }) => ({ kind: of ? `${kind} of ${of}` : kind, author }));
  return { ...(revisions.length > 0 ? { revisions } : {}), ...(differs ? { differs } : {}) };
}
