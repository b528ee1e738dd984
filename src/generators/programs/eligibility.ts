import { type EditKind, editKinds } from "../../base/protocol/edits.js";
import { named } from "../../oracles/view/element.js";
import { memoized } from "../../oracles/view/memoized.js";
import { isDeletion } from "../../oracles/view/revision.js";
import type { Thing } from "../../oracles/view/things.js";
import { closeOf, joinedKey, opens, type Token, textOf } from "../../oracles/view/token.js";
import type { Box, Story } from "../../oracles/view/view.js";
import { type Exclusion, isDeleted, isRevised } from "./exclusion.js";
import { kindNamed, kindsShaped } from "./kinds/kinds.js";
import { generatorVersion } from "./program.js";
import { controlsAt, type Span, type Surveyed, survey } from "./survey.js";
import { tableExclusions } from "./table-eligibility.js";
import { thingExclusions } from "./thing-eligibility.js";

const inText = kindsShaped("point", "range");
const addingThings = kindsShaped("point").filter((kind) => kind !== "insert-text" && kind !== "split-paragraph");
const addingBlocks: EditKind[] = ["insert-paragraph", "insert-toc", "insert-table"];
const onMarks: EditKind[] = ["join-paragraphs", "insert-paragraph", "delete-paragraph", "move-paragraph"];
const onTables = kindsShaped("row", "cell", "table").filter((kind) => !kind.startsWith("format"));

const isParagraph = ({ kind, level }: Token): boolean => kind === "mark" || level !== "block";

function isMergedAway({ format, revisions }: Token): boolean {
  const continues = ["w:vMerge", "w:hMerge"].some(
    (name) => named(format.tcPr, name) && named(format.tcPr, name)?.attributes["w:val"] !== "restart",
  );
  return continues || revisions.some(({ kind }) => kind === "cellMerge");
}

/** The first that applies is the one counted. docs/reference/eligibility.md gives the reason for each. */
const exclusions: readonly Exclusion[] = [
  {
    name: "deleted-row-or-cell",
    edits: editKinds,
    applies: ({ ancestors }) =>
      ancestors.some(({ revisions }) => revisions.some((each) => isDeletion(each) || each.kind === "cellDel")),
  },
  {
    name: "deleted-text-box",
    edits: editKinds,
    applies: ({ story: { box } }) => box !== undefined && isOutOfReach(box),
  },
  { name: "text-box-copies-differ", edits: editKinds, applies: ({ story }) => copiesDiffer(story) },
  { name: "merged-away-cell", edits: editKinds, applies: ({ ancestors }) => ancestors.some(isMergedAway) },
  {
    name: "restricted-control",
    edits: editKinds,
    applies: ({ controls }, span) => controls.includes("restricted") || span?.controls.includes("restricted") === true,
  },
  {
    name: "plain-text-control",
    edits: [...onMarks, ...addingBlocks, "split-paragraph"],
    applies: ({ controls }) => controls.includes("plain-text"),
  },
  {
    name: "plain-text-control",
    edits: [...addingThings, "add-comment", "delete-range"],
    applies: ({ controls }, span) => controls.includes("plain-text") || span?.controls.includes("plain-text") === true,
  },
  {
    name: "inside-field",
    edits: [...inText, ...onMarks, ...addingBlocks, ...onTables],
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
    name: "nests-in-container",
    edits: [...addingThings, "move-text", "delete-range"],
    applies: (_, span) => (span?.piece.containers.length ?? 0) > 0,
  },
  {
    name: "deleted-mark",
    edits: [...onMarks, "format-paragraph", "format-mark", "format-section", "set-style", "set-numbering"],
    applies: ({ mark }) => mark.revisions.some(isDeletion),
  },
  { name: "section-break", edits: onMarks, applies: ({ mark }) => mark.format.sectPr !== undefined },
  {
    name: "note-number",
    edits: [...kindsShaped("point"), ...addingBlocks, "delete-paragraph"],
    applies: ({ content }, span) =>
      !span && content.some(({ element }) => /^w:(footnote|endnote|annotation)Ref$/.test(element.name)),
  },
  {
    name: "no-paragraph-follows",
    edits: ["join-paragraphs", "move-paragraph"],
    applies: ({ next }) => !isParagraph(next),
  },
  {
    name: "no-paragraph-follows",
    edits: ["delete-paragraph"],
    applies: ({ next }) => !isParagraph(next) && !opens(next, "w:tbl"),
  },
  {
    name: "not-emptied-before-table",
    edits: ["delete-paragraph"],
    until: 2,
    applies: ({ next, previous, content, mark }) =>
      opens(next, "w:tbl") &&
      (previous.kind === "close" ||
        [previous, mark, ...content].some((each) => isRevised(each) || each.element.name === "w:commentReference")),
  },
  {
    name: "tables-would-meet",
    edits: ["delete-paragraph"],
    applies: ({ next, previous }) => opens(next, "w:tbl") && (previous.kind === "close" || isRevised(previous)),
  },
  {
    name: "holds-control-or-equation",
    edits: ["delete-paragraph"],
    applies: ({ content }) =>
      content.some(
        ({ kind, level, element }) => kind === "open" && level === "inline" && element.name !== "w:hyperlink",
      ),
  },
  {
    name: "holds-control-or-equation",
    edits: ["delete-paragraph"],
    until: 2,
    applies: ({ content }) => content.some((each, at) => opens(each, "w:hyperlink") && !hasText(content, at)),
  },
  {
    name: "pending-numbering",
    edits: ["set-numbering"],
    applies: ({ mark }) => mark.revisions.some(({ of }) => of === "numbering"),
  },
  { name: "moves-more-than-text", edits: ["move-text"], applies: (_, span) => isRevised(span?.token as Token) },
  {
    name: "moves-more-than-text",
    edits: ["move-paragraph"],
    applies: ({ content, mark }) => isRevised(mark) || !isMovable(content),
  },
  ...tableExclusions,
  ...thingExclusions,
];

/** Text with nothing pending, and controls that hold such text and may be edited. */
function isMovable(content: readonly Token[]): boolean {
  for (let at = 0; at < content.length; at++) {
    const each = content[at] as Token;
    if (isRevised(each)) return false;
    if (opens(each, "w:sdtPr") || opens(each, "w:sdtEndPr")) at = closeOf(content, at);
    else if (opens(each, "w:sdt")) {
      const inside = content.slice(at, closeOf(content, at));
      if (controlsAt(content, [at]).includes("restricted") || !inside.some(({ kind }) => kind === "text")) return false;
    } else if (!each.element.name.startsWith("w:sdt") && textOf(each) === "") return false;
  }
  return true;
}

/** Whether a text box is deleted, or lies where nothing may be edited. */
const isOutOfReach = memoized(({ host, open }: Box): boolean => {
  const at = survey(host).find(({ paragraph }) => paragraph.first < open && open < paragraph.mark);
  const isAround = (each: Token, index: number): boolean => {
    const first = (at?.paragraph.first ?? 0) + index;
    return each.kind === "open" && first < open && open < closeOf(host.tokens, first);
  };
  return !at || at.content.filter(isAround).some(isDeleted) || excludedBy("format-cell", at, undefined) !== undefined;
});

const copiesDiffer = memoized(({ tokens, box }: Story): boolean =>
  (box?.copies ?? []).some((copy) => joinedKey(copy.tokens) !== joinedKey(tokens)),
);

function hasText(tokens: readonly Token[], open: number): boolean {
  return tokens.slice(open, closeOf(tokens, open)).some(({ level }) => level === "run");
}

const exclusionsFor = new Map(
  editKinds.map((kind) => {
    const { excludedLike = kind } = kindNamed(kind);
    return [kind, exclusions.filter(({ edits }) => edits.includes(kind) || edits.includes(excludedLike))];
  }),
);

export const exclusionNames: readonly string[] = [...new Set(exclusions.map(({ name }) => name))];

export function excludedBy(
  kind: EditKind,
  at: Surveyed,
  span: Span | undefined,
  thing?: Thing,
  version = generatorVersion,
): string | undefined {
  return exclusionsFor.get(kind)?.find(({ applies, until = version }) => version <= until && applies(at, span, thing))
    ?.name;
}
