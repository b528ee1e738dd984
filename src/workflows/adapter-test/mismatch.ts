import type { Decision, Request } from "../../base/protocol/requests.js";
import { firstDifference } from "../../oracles/diff/diff.js";
import { withParagraphFormat } from "../../oracles/model/block-edits.js";
import { pendingIn } from "../../oracles/model/pending.js";
import { policyOf } from "../../oracles/model/policy.js";
import { freshRevisions, perform } from "../../oracles/model/predict.js";
import { withRunFormat } from "../../oracles/model/text-edits.js";
import { type Element, named } from "../../oracles/view/element.js";
import { outlineOf } from "../../oracles/view/outline.js";
import { textSections } from "../../oracles/view/sections.js";
import { type Token, textOf } from "../../oracles/view/token.js";
import type { View } from "../../oracles/view/view.js";

export interface Mismatch {
  readonly problem: string;
  readonly expected: string;
  readonly got: string;
}

/** Compares only what a request is about: the wording, the properties asked for, and whose changes are pending. */
export function mismatchOf(
  before: View,
  request: Exclude<Request, { verb: "compare" }>,
  actual: View,
  isDated: boolean,
): Mismatch | undefined {
  const expected = request.verb === "save" ? before : perform(before, request, policyOf());
  const read = (view: View, decision: Decision): Line[] =>
    linesOf(perform(view, { verb: "resolve", decision, select: { all: true } }, policyOf()), before, request);
  const differing = (a: View, b: View, decision: Decision): ReturnType<typeof firstUnlike> =>
    firstUnlike(read(a, decision), read(b, decision));
  const alike = (a: View, b: View): boolean => !differing(a, b, "accept") && !differing(a, b, "reject");

  for (const decision of ["accept", "reject"] as const) {
    const unlike = differing(expected, actual, decision);
    if (!unlike) continue;
    const where = `With all changes ${decision}ed, ${unlike.place} is wrong.`;
    const cause = alike(before, actual)
      ? "The reply was ok, but nothing changed. "
      : causeOf(before, request, actual, decision);
    return { problem: cause + where, expected: unlike.expected, got: unlike.got };
  }
  // Comments, pictures and most properties do not show in the wording.
  if (firstDifference(before, expected, "after-edit") && !firstDifference(before, actual, "after-edit"))
    return { problem: "The reply was ok, but nothing changed.", expected: "the change", got: "the same document" };
  if (authorsIn(expected) !== authorsIn(actual))
    return {
      problem: "The pending changes have the wrong authors.",
      expected: authorsIn(expected),
      got: authorsIn(actual),
    };
  if (!isDated || request.verb !== "apply") return undefined;
  const undated = [...freshRevisions(before, actual)].find(({ date }) => Date.parse(date) !== Date.parse(request.date));
  return (
    undated && {
      problem: "A new revision lacks the request's date.",
      expected: request.date,
      got: undated.date || "none",
    }
  );
}

function causeOf(before: View, request: Request, actual: View, decision: Decision): string {
  if (request.verb !== "apply" || decision === "accept") return "";
  if (request.mode === "direct") return "The edit was tracked, though the mode was direct. ";
  return freshRevisions(before, actual).size === 0 ? "The edit was made, but not tracked. " : "";
}

function authorsIn(view: View): string {
  // A grid change needs no author.
  const authored = pendingIn(view).filter(({ revision }) => revision.kind !== "tblGridChange");
  const authors = new Set(authored.map(({ revision }) => JSON.stringify(revision.author)));
  return [...authors].sort().join(", ") || "nothing pending";
}

/** Characters that cannot be seen are spelled out. */
function quoted(text: string): string {
  return JSON.stringify(text).replace(/(?! )[\p{Cf}\p{Z}]/gu, (each) => `\\u{${each.codePointAt(0)?.toString(16)}}`);
}

interface Line {
  readonly place: string;
  readonly text: string;
}

function firstUnlike(a: Line[], b: Line[]): { place: string; expected: string; got: string } | undefined {
  for (let at = 0; at < Math.max(a.length, b.length); at++) {
    const [x, y] = [a[at], b[at]];
    const place = (x ?? (y as Line)).place;
    const shown = (line: Line | undefined): string => (line?.place === place ? line.text : "no such paragraph");
    if (shown(x) !== shown(y)) return { place, expected: shown(x), got: shown(y) };
  }
  return undefined;
}

/** A line for each paragraph of the stories that `before` has. */
function linesOf(view: View, before: View, request: Request): Line[] {
  const edits = request.verb === "apply" ? request.edits : [];
  const ofRuns = edits.flatMap((edit) => (edit.kind === "format-run" ? withRunFormat([], edit.format, "written") : []));
  const ofMarks = edits.flatMap((edit) =>
    edit.kind === "format-paragraph" ? withParagraphFormat([], edit.format) : [],
  );

  return [...textSections(before).keys()].flatMap((label) => {
    const story = textSections(view).get(label)?.story;
    return (story ? outlineOf(story) : []).map(({ number, pieces, mark, table }) => {
      const tokenAt = (index: number): Token => story?.tokens[index] as Token;
      let [text, open] = ["", ""];
      for (const piece of pieces.map(({ index }) => tokenAt(index))) {
        const look = held(ofRuns, piece.format.rPr);
        if (look !== open) text += (open && "]") + (look && `[${look}: `);
        text += textOf(piece);
        open = look;
      }
      // What stands between a new note's number and its text is the engine's choice.
      if (edits.some(({ kind }) => kind === "insert-note") && label.includes("note")) text = text.trimStart();
      const traits = [held(ofMarks, tokenAt(mark).format.pPr), table && `in row ${table.row}, cell ${table.cell}`];
      return {
        place: `paragraph ${number} of ${label.replace(/^(?=body|default)/, "the ")}`,
        text: [quoted(text + (open && "]")), ...traits.filter(Boolean)].join(" "),
      };
    });
  });
}

/** Those of the wanted properties that are among the present ones, whatever else is. */
function held(wanted: readonly Element[], present: readonly Element[] | undefined): string {
  const isHeld = ({ name, attributes }: Element): boolean => {
    const found = named(present, name)?.attributes;
    if (!found || found["w:val"] === "0") return false;
    return Object.entries(attributes).every(([key, value]) => found[key]?.toLowerCase() === value.toLowerCase());
  };
  const shown = wanted.filter(isHeld).map(({ name, attributes }) => [name, ...Object.values(attributes)].join("="));
  return [...new Set(shown)].join(" ");
}
