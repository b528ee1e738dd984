import { tableKinds } from "../oracles/model/pending.js";
import { named } from "../oracles/view/element.js";
import { isDeletion } from "../oracles/view/revision.js";
import { childrenOf, closeOf, fieldCharacter, opens, type Token } from "../oracles/view/token.js";
import { type EditKind, editKinds } from "../protocol/edits.js";
import { rowTokens, type Span, type Surveyed } from "./survey.js";

/** A site at which an edit has no one right result. `span` is missing for a site that is not in text. */
interface Exclusion {
  readonly name: string;
  readonly edits: readonly EditKind[];
  readonly applies: (at: Surveyed, span: Span | undefined) => boolean;
}

const inText: EditKind[] = ["insert-text", "delete-text", "replace-text", "format-run", "split-paragraph"];
const onMarks: EditKind[] = ["join-paragraphs", "insert-paragraph", "delete-paragraph"];
const onRows: EditKind[] = ["insert-row", "delete-row"];

const isParagraph = ({ kind, level }: Token): boolean => kind === "mark" || level !== "block";
const mergesDown = ({ format }: Token): boolean => named(format.tcPr, "w:vMerge") !== undefined;
const isRevised = ({ revisions }: Token): boolean => revisions.length > 0;

function isMergedAway({ format, revisions }: Token): boolean {
  const continues = ["w:vMerge", "w:hMerge"].some(
    (name) => named(format.tcPr, name) && named(format.tcPr, name)?.attributes["w:val"] !== "restart",
  );
  return continues || revisions.some(({ kind }) => kind === "cellMerge");
}

/** The first that applies is the one counted. docs/laws.md gives the reason for each. */
const exclusions: readonly Exclusion[] = [
  {
    name: "deleted-row-or-cell",
    edits: editKinds,
    applies: ({ ancestors }) =>
      ancestors.some(({ revisions }) => revisions.some((each) => isDeletion(each) || each.kind === "cellDel")),
  },
  { name: "merged-away-cell", edits: editKinds, applies: ({ ancestors }) => ancestors.some(isMergedAway) },
  {
    name: "restricted-control",
    edits: editKinds,
    applies: ({ controls }, span) => controls.includes("restricted") || span?.controls.includes("restricted") === true,
  },
  {
    name: "plain-text-control",
    edits: [...onMarks, "split-paragraph"],
    applies: ({ controls }) => controls.includes("plain-text"),
  },
  {
    name: "inside-field",
    edits: [...inText, ...onMarks, ...onRows],
    applies: ({ paragraph }, span) => (span ? span.piece.inField : paragraph.startsInField || paragraph.endsInField),
  },
  {
    name: "container-inside-revision",
    edits: inText,
    applies: ({ storyTokens }, span) =>
      span?.piece.containers.some((at) => isRevised(storyTokens[at] as Token)) === true,
  },
  {
    name: "split-inside-container",
    edits: ["split-paragraph"],
    applies: (_, span) => (span?.piece.containers.length ?? 0) > 0,
  },
  {
    name: "deleted-mark",
    edits: [...onMarks, "format-paragraph"],
    applies: ({ mark }) => mark.revisions.some(isDeletion),
  },
  { name: "section-break", edits: onMarks, applies: ({ mark }) => mark.format.sectPr !== undefined },
  {
    name: "note-number",
    edits: ["insert-text", "split-paragraph", "insert-paragraph", "delete-paragraph"],
    applies: ({ content }, span) => !span && content.some(({ element }) => /^w:(foot|end)noteRef$/.test(element.name)),
  },
  { name: "no-paragraph-follows", edits: ["join-paragraphs"], applies: ({ next }) => !isParagraph(next) },
  {
    name: "no-paragraph-follows",
    edits: ["delete-paragraph"],
    applies: ({ next }) => !isParagraph(next) && !opens(next, "w:tbl"),
  },
  {
    name: "not-emptied-before-table",
    edits: ["delete-paragraph"],
    applies: ({ next, previous, content, mark }) =>
      opens(next, "w:tbl") &&
      (previous.kind === "close" ||
        [previous, mark, ...content].some((each) => isRevised(each) || each.element.name === "w:commentReference")),
  },
  {
    name: "holds-control-or-equation",
    edits: ["delete-paragraph"],
    applies: ({ content }) =>
      content.some(
        ({ kind, level, element }, at) =>
          kind === "open" && level === "inline" && (element.name !== "w:hyperlink" || !hasText(content, at)),
      ),
  },
  {
    name: "row-in-control",
    edits: onRows,
    applies: (at) => {
      const row = rowTokens(at);
      const holder = at.paragraph.ancestors[at.paragraph.ancestors.indexOf(at.row ?? 0) - 1] ?? 0;
      return (
        !opens(at.storyTokens[holder] as Token, "w:tbl") ||
        childrenOf(row, 0).some((child) => row[child]?.kind === "open" && !opens(row[child], "w:tc"))
      );
    },
  },
  {
    name: "vertical-merge",
    edits: onRows,
    applies: (at) => rowTokens(at).some(mergesDown),
  },
  {
    name: "pending-table-change",
    edits: onRows,
    applies: (at) =>
      [...at.ancestors, ...rowTokens(at)].some(({ revisions }) => revisions.some(({ kind }) => tableKinds.has(kind))),
  },
  {
    name: "inside-field",
    edits: onRows,
    applies: (at) =>
      rowTokens(at).reduce(
        (depth, each) => depth + Number(fieldCharacter(each) === "begin") - Number(fieldCharacter(each) === "end"),
        0,
      ) !== 0,
  },
];

function hasText(tokens: readonly Token[], open: number): boolean {
  return tokens.slice(open, closeOf(tokens, open)).some(({ level }) => level === "run");
}

const exclusionsFor = new Map(editKinds.map((kind) => [kind, exclusions.filter(({ edits }) => edits.includes(kind))]));

export const exclusionNames: readonly string[] = [...new Set(exclusions.map(({ name }) => name))];

export function excludedBy(kind: EditKind, at: Surveyed, span: Span | undefined): string | undefined {
  return exclusionsFor.get(kind)?.find(({ applies }) => applies(at, span))?.name;
}
