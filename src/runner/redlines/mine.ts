import { outlineOf, type Paragraph } from "../../oracles/view/outline.js";
import { childrenOf, closeOf, opens, type Token } from "../../oracles/view/token.js";
import type { Story } from "../../oracles/view/view.js";
import { type Change, nameOf } from "./change.js";
import type { Fate, FatedStory } from "./fates.js";
import {
  acceptedOf,
  attachAfter,
  changeOf,
  inexpressible,
  isGone,
  isNew,
  isRestyled,
  mineInline,
  tokensOf,
} from "./mine-inline.js";
import { passageOf, rowOf, rowsOf } from "./new-content.js";

/**
 * What the reviewers did to a story, from its end back to its start. Made in that order, no change moves the address
 * of one that is still to come, whether or not the engine makes it.
 */
export function mine({ before: story, fates }: FatedStory): Change[] {
  const tokens = tokensOf(fates);
  const changes: Change[] = [];
  /** The fates of the paragraphs that rejecting joins to the one at hand. */
  let joined: Fate[] = [];

  const mineBlocks = (open: number): void => {
    let first: number | undefined;
    for (const at of childrenOf(tokens, open)) {
      const token = tokens[at] as Token;
      const fate = fates[at] as Fate;
      if (token.kind === "mark") {
        const line = fates.slice(first ?? at, at + 1);
        changes.push(...mineParagraph(story, line, joined, precedingParagraph(fates, first ?? at)));
        joined = fate.before ? [] : [...joined, ...line];
        first = undefined;
      } else if (token.level !== "block") first ??= at;
      else if (token.kind === "open") mineContainer(at, open);
      else if (isRestyled(fate)) {
        const last = outlineOf(story).length - 1;
        changes.push(changeOf([fate], last, { kind: "reshape", wanted: fate.after as Token }));
      }
    }
  };

  const mineContainer = (at: number, parent: number): void => {
    const fate = fates[at] as Fate;
    const { token } = fate;
    const all = fates.slice(at, closeOf(tokens, at) + 1);
    const isTablePart = /^w:(tbl|tr|tc)$/.test(token.element.name);
    const paragraph = paragraphIn(story, fate);
    if (!isTablePart) {
      if ((isNew(fate) || isGone(fate)) && token.element.name === "w:sdt")
        changes.push(inexpressible(all, `${isNew(fate) ? "adds" : "removes"} a content control around paragraphs`));
      mineBlocks(at);
    } else if (isNew(fate)) {
      const siblings = childrenOf(tokens, parent).filter((each) => opens(tokens[each] as Token, "w:tr"));
      const [above, below] = [siblings.filter((each) => each < at), siblings.filter((each) => each > at)];
      const standing = (indices: number[]): Fate[] =>
        indices.map((each) => fates[each] as Fate).filter(({ before }) => before);
      changes.push(mineNewTablePart(story, all, standing(above).at(-1), standing(below)[0]));
    } else if (isGone(fate) && !opens(token, "w:tbl")) {
      changes.push(
        opens(token, "w:tr") && paragraph
          ? changeOf(all, paragraph.number, { kind: "drop-row" })
          : inexpressible(all, "deletes single cells"),
      );
    } else if (fate.before) {
      mineBlocks(at);
      if (isRestyled(fate) && paragraph)
        changes.push(changeOf([fate], paragraph.number, { kind: "reshape", wanted: fate.after as Token }));
    }
  };

  mineBlocks(0);
  return changes.reverse();
}

/** The first paragraph of which this is the innermost table, row or cell. */
function paragraphIn(story: Story, { token, index }: Fate): Paragraph | undefined {
  const isAlike = (at: number): boolean => opens(story.tokens[at] as Token, token.element.name);
  return index === undefined
    ? undefined
    : outlineOf(story).find(({ ancestors }) => ancestors.findLast(isAlike) === index);
}

function precedingParagraph(fates: readonly Fate[], from: number): Paragraph | undefined {
  let at = from - 1;
  while (at > 0 && !fates[at]?.before) at--;
  return fates[at]?.token.kind === "mark" ? fates[at]?.spot?.paragraph : undefined;
}

function mineNewTablePart(story: Story, all: readonly Fate[], above?: Fate, below?: Fate): Change {
  const { token, spot } = all[0] as Fate;
  const accepted = acceptedOf(all);
  if (opens(token, "w:tbl"))
    return spot
      ? changeOf(all, spot.paragraph.number, { kind: "add-table", open: accepted[0] as Token, rows: rowsOf(accepted) })
      : inexpressible(all, "inserts a table that no paragraph follows");
  const neighbour = opens(token, "w:tr") && (above ?? below);
  const paragraph = neighbour && paragraphIn(story, neighbour);
  if (!paragraph) return inexpressible(all, opens(token, "w:tc") ? "inserts single cells" : `inserts ${nameOf(token)}`);
  return changeOf(all, paragraph.number, {
    kind: "add-row",
    position: above ? "after" : "before",
    row: rowOf(accepted),
  });
}

/** `line` is a paragraph of the redline, with its mark. Its changes come in reading order. */
function mineParagraph(story: Story, line: readonly Fate[], joined: readonly Fate[], preceding?: Paragraph): Change[] {
  const end = line.at(-1) as Fate;
  const content = line.slice(0, -1);
  const { spot, after: mark } = end;
  const isAllNew = line.every(({ before }) => !before);
  const isFirst = joined.every(({ before }) => !before);

  if (mark && isAllNew && (isFirst || !spot)) {
    const anchor = spot?.paragraph ?? preceding;
    const added = { ...passageOf(acceptedOf(content)), mark };
    return [
      anchor
        ? changeOf(line, anchor.number, { kind: "add-paragraph", position: spot ? "before" : "after", added })
        : inexpressible(line, "inserts a paragraph that has no paragraph beside it"),
    ];
  }
  if (!spot) return acceptedOf(line).length > 0 ? [inexpressible(line, "inserts text where no paragraph stood")] : [];

  const { number } = spot.paragraph;
  if (isGone(end) && isFirst && line.every(({ after }) => !after))
    return [changeOf(line, number, { kind: "drop-paragraph" })];
  const changes = mineInline(story, content, joined);
  if (isGone(end)) changes.push(changeOf([end], number, { kind: "join" }));
  else if (mark && isNew(end)) {
    const attach = attachAfter([...joined, ...content]);
    changes.push(changeOf([end], number, { kind: "split", offset: spot.offset, attach, mark }));
  } else if (mark && isRestyled(end)) changes.push(changeOf([end], number, { kind: "reshape", wanted: mark }));
  return changes;
}
