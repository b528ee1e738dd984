import { lineEnd, type Unit } from "../../oracles/proposals/align.js";
import type { Placed } from "../../oracles/proposals/streams.js";
import { isDeletion, isInsertion, type Revision } from "../../oracles/view/revision.js";
import { opens, type Token, textOf } from "../../oracles/view/token.js";
import type { Reviewers } from "./permissions.js";

/** One character, or one token that is no text. */
export interface Atom extends Unit {
  readonly placed: Placed;
  /** In code points, within the token. */
  readonly offset: number;
  /** A save may add, drop or shift it, so its fate says little of the revisions that it carries. */
  readonly isFaint: boolean;
  /** It was inserted by someone who had no part in the earlier file. */
  readonly isForeign: boolean;
}

export function adds(revision: Revision): boolean {
  return isInsertion(revision) || revision.kind === "cellIns";
}

export function removes(revision: Revision): boolean {
  return isDeletion(revision) || revision.kind === "cellDel";
}

const graphics = new Set(["w:drawing", "w:pict", "w:object", "mc:AlternateContent"]);
const landmarks = new Set([
  "w:tbl",
  "w:tr",
  "w:tc",
  "w:footnoteReference",
  "w:endnoteReference",
  "w:sym",
  "w:br",
  "m:t",
]);

/** What every word processor keeps. */
function isSolid({ token, around }: Placed): boolean {
  if (around.some((each) => opens(each, "mc:Fallback"))) return false;
  const { name } = token.element;
  return (
    token.kind === "mark" ||
    textOf(token) !== "" ||
    landmarks.has(name) ||
    (token.level === "run" && graphics.has(name))
  );
}

function piecesOf(token: Token): string[] {
  if (token.kind === "text") return [...token.text];
  if (token.kind === "mark") return [lineEnd];
  return [textOf(token) || `\u0000${graphics.has(token.element.name) ? "graphic" : token.element.name}`];
}

/** The minute within its quarter of an hour, which no change of time zone alters. */
function dateHint({ date }: Revision): number {
  return Number(date.slice(14, 16)) % 15 || 0;
}

export function atomsOf(
  stream: readonly Placed[],
  side: "before" | "after",
  reviewers: Reviewers,
  isLoose: boolean,
): Atom[] {
  const atoms: Atom[] = [];
  let previous: readonly Revision[] = [];
  for (const placed of stream) {
    const { token, around } = placed;
    if (token.kind === "close" || token.link?.startsWith("comment ")) continue;
    const all = [...around, token].flatMap(({ revisions }) => revisions).filter((each) => adds(each) || removes(each));
    const earlier = all.filter(({ author }) => reviewers.couldBeEarlier(author));
    const inserters = all.filter(adds).map(({ author }) => reviewers.alias(author));
    const stamps = earlier.map((each) => `${adds(each)} ${reviewers.alias(each.author)} ${dateHint(each)}`);
    const pending = [...new Set(stamps)].join();
    const isFaint = token.kind === "marker" || (isLoose && !isSolid(placed));
    const isForeign = all.some((each) => adds(each) && !earlier.includes(each));
    const isOptional = isFaint || (side === "before" ? all : inserters).length > 0;
    const changes = all.length !== previous.length || all.some((each, at) => each !== previous[at]);
    piecesOf(token).forEach((what, offset) => {
      const isEdge = offset === 0 && (changes || token.kind !== "text" || atoms.at(-1)?.placed.token.kind !== "text");
      atoms.push({ what, pending, inserters, isOptional, isEdge, placed, offset, isFaint, isForeign });
    });
    previous = all;
  }
  return atoms;
}
