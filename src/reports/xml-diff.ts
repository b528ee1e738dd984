import { decodeXml } from "../base/decoding.js";
import { messageOf } from "../base/system/input-error.js";
import { clipped } from "../base/text.js";
import { Unreadable } from "../oracles/package/unreadable.js";
import { inflate, readZip, type ZipEntry } from "../oracles/package/zip.js";
import { hunksOf } from "../results/excerpts/lines.js";

export interface XmlLine {
  readonly sign: " " | "-" | "+" | "…";
  readonly text: string;
}

export interface XmlDiff {
  readonly parts: readonly { readonly name: string; readonly lines: readonly XmlLine[] }[];
  /** How many changed stretches there was no room for. */
  readonly omitted: number;
}

interface Stretch {
  readonly part: string;
  readonly lines: readonly XmlLine[];
}

const [mostLines, mostOfOneSide, context, longestLine] = [90, 24, 2, 200];

/**
 * The XML that differs between two packages, as it is written but for namespace declarations and the order of
 * attributes. Stretches come first whose part's name holds the first of the `clues`, or whose lines hold the others.
 * Nothing if either is no sound zip archive.
 */
export function xmlDiff(a: Uint8Array, b: Uint8Array, clues: readonly string[]): XmlDiff | undefined {
  let stretches: Stretch[];
  try {
    const [left, right] = [entriesOf(a), entriesOf(b)];
    stretches = [...new Set([...left.keys(), ...right.keys()])].flatMap((name) =>
      stretchesOf(name, left.get(name), right.get(name)),
    );
  } catch (error) {
    if (error instanceof Unreadable) return undefined;
    throw error;
  }
  const scores = new Map(stretches.map((stretch) => [stretch, scoreOf(stretch, clues)]));
  const kept: Stretch[] = [];
  let room = mostLines;
  for (const stretch of stretches.toSorted((x, y) => (scores.get(y) ?? 0) - (scores.get(x) ?? 0))) {
    room -= stretch.lines.length;
    if (room < 0) break;
    kept.push(stretch);
  }
  const parts = [...new Set(kept.map(({ part }) => part))].map((name) => ({
    name,
    lines: stretches
      .filter((stretch) => stretch.part === name && kept.includes(stretch))
      .flatMap(({ lines }, at) => (at > 0 ? [gap(""), ...lines] : lines)),
  }));
  return { parts, omitted: stretches.length - kept.length };
}

function scoreOf({ part, lines }: Stretch, [name = "", ...words]: readonly string[]): number {
  const changed = lines.flatMap(({ sign, text }) => (sign === " " ? [] : [text])).join("");
  return (part.includes(name) ? words.length + 1 : 0) + words.filter((word) => changed.includes(word)).length;
}

function entriesOf(bytes: Uint8Array): Map<string, ZipEntry> {
  return new Map(readZip(bytes).map((entry) => [entry.name, entry]));
}

const gap = (text: string): XmlLine => ({ sign: "…", text });

function stretchesOf(part: string, x: ZipEntry | undefined, y: ZipEntry | undefined): Stretch[] {
  if (x && y && x.crc === y.crc && x.size === y.size) return [];
  const [a, b] = [linesOf(x), linesOf(y)];
  const shown = (sign: XmlLine["sign"], lines: readonly string[]): XmlLine[] => [
    ...lines.slice(0, mostOfOneSide).map((text) => ({ sign, text: clipped(text, longestLine) })),
    ...(lines.length > mostOfOneSide ? [gap(`${lines.length - mostOfOneSide} more lines`)] : []),
  ];
  const stretches: XmlLine[][] = [];
  const hunks = hunksOf(a.map(keyOf), b.map(keyOf), 2000);
  for (const [at, [[fromA, toA], [fromB, toB]]] of hunks.entries()) {
    const previousEnd = hunks[at - 1]?.[0][1];
    const last = stretches.at(-1);
    const continues =
      last && previousEnd !== undefined && fromA - previousEnd <= 2 * context && last.length < mostOfOneSide;
    const lead = continues ? Math.min(fromA, previousEnd + context) : Math.max(0, fromA - context);
    const lines = [
      ...shown(" ", a.slice(lead, fromA)),
      ...shown("-", a.slice(fromA, toA)),
      ...shown("+", b.slice(fromB, toB)),
      ...shown(" ", a.slice(toA, Math.min(toA + context, hunks[at + 1]?.[0][0] ?? Infinity))),
    ];
    if (continues) last.push(...lines);
    else stretches.push(lines);
  }
  return stretches.map((lines) => ({ part, lines }));
}

const deepest = 12;

/** One tag to a line. It goes by patterns and not by a parser, because malformed XML must be shown too. */
function linesOf(entry: ZipEntry | undefined): string[] {
  if (!entry) return [];
  if (!/\.(xml|rels)$/i.test(entry.name)) return [`(${entry.size} bytes, checksum ${entry.crc.toString(16)})`];
  const bytes = inflate(entry);
  let pieces: string[];
  try {
    pieces = decodeXml(bytes).match(/<[^<>]*>|[^<]+|</g) ?? [];
  } catch (error) {
    return [`(${entry.size} bytes: ${messageOf(error)})`];
  }
  const lines: string[] = [];
  let depth = 0;
  for (let at = 0; at < pieces.length; at++) {
    const piece = pieces[at] as string;
    if (piece.startsWith("<?") || piece.trim() === "") continue;
    const opens = /^<[^/!]/.test(piece) && !piece.endsWith("/>");
    const holdsText = opens && !pieces[at + 1]?.startsWith("<") && pieces[at + 2]?.startsWith("</");
    const isEmpty = opens && pieces[at + 1] === `</${/[^<>\s]+/.exec(piece)?.[0]}>`;
    const text = holdsText ? `${pieces[++at]}${pieces[++at]}` : isEmpty ? pieces[++at] : "";
    if (piece.startsWith("</")) depth = Math.max(0, depth - 1);
    const tag = piece.startsWith("<")
      ? piece.replace(/\s+/g, " ").replace(/ xmlns(:[\w.-]+)?=("[^"]*"|'[^']*')/g, "")
      : piece;
    lines.push(`${"  ".repeat(Math.min(depth, deepest))}${tag}${text}`);
    if (opens && !text) depth++;
  }
  return lines;
}

/** `xml:space` says something only beside a space. */
function keyOf(line: string): string {
  const attributes: string[] = [];
  const spaced = /> | </.test(line.trim()) ? line : line.replace(' xml:space="preserve"', "");
  const rest = spaced.trimStart().replace(/ [\w:.-]+="[^"]*"/g, (attribute) => {
    attributes.push(attribute);
    return "";
  });
  return rest.replace(/ \/>$|><\/[^<>]*>$/, "/>") + attributes.sort().join("");
}
