import type { Attach } from "../../base/protocol/edits.js";
import { inlinePath } from "../../oracles/view/outline.js";
import { thingsIn } from "../../oracles/view/things.js";
import { closeOf, type Token, textOf } from "../../oracles/view/token.js";
import type { Story } from "../../oracles/view/view.js";
import { type Action, type Change, deletions, nameOf } from "./change.js";
import type { Fate, Spot } from "./fates.js";
import { lastOf, passageOf } from "./new-content.js";

export const isNew = ({ before, after }: Fate): boolean => !before && after !== undefined;
export const isGone = ({ before, after }: Fate): boolean => before !== undefined && !after;
export const isRestyled = ({ before, after }: Fate): boolean =>
  before !== undefined && after !== undefined && before.format.key !== after.format.key;
export const tokensOf = (fates: readonly Fate[]): Token[] => fates.map(({ token }) => token);
export const acceptedOf = (fates: readonly Fate[]): Token[] => fates.flatMap(({ after }) => after ?? []);

export function changeOf(fates: readonly Fate[], paragraph: number, action: Action): Change {
  return { ...action, paragraph, revisions: [...new Set(fates.flatMap(({ token }) => token.revisions))] };
}

export function inexpressible(fates: readonly Fate[], what: string): Change {
  return changeOf(fates, 0, { kind: "inexpressible", what });
}

const lengthOf = (fates: readonly Fate[]): number =>
  fates.reduce((sum, { before }) => sum + (before ? [...textOf(before)].length : 0), 0);
const authorOf = ({ token }: Fate): string | undefined => token.revisions[0]?.author;
const isCharacter = ({ token }: Fate): boolean => textOf(token) !== "";

/** A point can only be given as touching a character, so it takes the side on which nothing of no width lies between. */
export function attachAfter(earlier: readonly Fate[]): Attach {
  const touched = earlier.findLast(({ before }) => before);
  return !touched || isCharacter(touched) ? "previous" : "next";
}

/** The changes within the content of one paragraph of the redline, in reading order. */
export function mineInline(story: Story, line: readonly Fate[], earlier: readonly Fate[]): Change[] {
  const fates = line.filter(({ before, after }) => before || after);
  const tokens = tokensOf(fates);
  const changes: Change[] = [];
  for (let at = 0; at < fates.length; ) {
    const first = fates[at] as Fate;
    const { paragraph, offset } = first.spot as Spot;
    const from = at;
    const takeWhile = (belongs: (fate: Fate) => boolean): Fate[] => {
      const start = at;
      while (at < fates.length && belongs(fates[at] as Fate)) at++;
      return fates.slice(start, at);
    };
    const add = (action: Action): number => changes.push(changeOf(fates.slice(from, at), paragraph.number, action));
    const { token } = first;

    if (isNew(first) && token.kind !== "close" && staysWithin(fates, tokens, at)) {
      let end = at;
      while (end < fates.length && isNew(fates[end] as Fate) && staysWithin(fates, tokens, end)) {
        if (authorOf(fates[end] as Fate) !== authorOf(first) && end > at) break;
        end = wholeEnd(fates, tokens, end) + 1;
      }
      at = end;
      const passage = passageOf(acceptedOf(fates.slice(from, at)));
      const struck = changes.at(-1);
      const replaces =
        passage.text !== "" &&
        struck?.kind === "strike" &&
        isGone(fates[from - 1] as Fate) &&
        struck.revisions.includes(tokens[from - 1]?.revisions[0] as never) &&
        authorOf(fates[from - 1] as Fate) === authorOf(first);
      const attach = attachAfter([...earlier, ...fates.slice(0, from)]);
      add({ kind: "write", start: replaces ? struck.start : offset, end: offset, attach, passage });
      if (replaces) {
        const [, written] = changes.splice(-2) as [Change, Change];
        changes.push({ ...written, revisions: [...struck.revisions, ...written.revisions] });
      }
    } else if (isNew(first)) {
      at++;
      if (token.kind === "open") add({ kind: "inexpressible", what: `puts ${nameOf(token)} around standing text` });
    } else if (isCharacter(first) && isGone(first)) {
      const gone = takeWhile((each) => isCharacter(each) && isGone(each) && authorOf(each) === authorOf(first));
      add({ kind: "strike", start: offset, end: offset + lengthOf(gone) });
    } else if (isCharacter(first) && isRestyled(first)) {
      const looksOf = ({ before, after }: Fate): string => `${before?.format.key} ${after?.format.key}`;
      const alike = takeWhile((each) => isCharacter(each) && looksOf(each) === looksOf(first));
      const formatting = first.after?.format.rPr ?? [];
      add({ kind: "restyle", stretch: { start: offset, end: offset + lengthOf(alike), formatting } });
    } else if (token.element.name === "w:hyperlink" || token.kind === "close") {
      // A link goes with its text.
      at++;
    } else if (isGone(first)) {
      const last = lastOf(tokens, at);
      const isWrapper = token.kind === "open" && inlinePath.has(token.element.name);
      const goesWhole = !isWrapper && fates.slice(at, last + 1).every(isGone);
      at = goesWhole ? last + 1 : at + 1;
      if (!/^w:sdt\w/.test(token.element.name)) add(deletionOf(story, first.spot as Spot));
      if (!goesWhole && !isWrapper && token.kind === "open" && token.element.name !== "w:sdtContent") at = last + 1;
    } else if (token.kind === "open" && (token.level === "run" || !inlinePath.has(token.element.name))) {
      at = closeOf(tokens, at) + 1;
      const place = token.level === "run" ? "a text box" : nameOf(token);
      if (tokens.slice(from, at).some(({ revisions }) => revisions.length > 0))
        add({ kind: "inexpressible", what: `changes the inside of ${place}` });
    } else {
      at++;
      if (isRestyled(first)) add({ kind: "inexpressible", what: `formats ${nameOf(token)}` });
    }
  }
  return changes;
}

/** Whether what starts here is new to its end. A new wrapper around standing text is not. */
function staysWithin(fates: readonly Fate[], tokens: readonly Token[], at: number): boolean {
  const { kind } = tokens[at] as Token;
  return kind === "open" ? fates.slice(at, closeOf(tokens, at)).every(isNew) : kind !== "close";
}

function wholeEnd(fates: readonly Fate[], tokens: readonly Token[], at: number): number {
  const last = lastOf(tokens, at);
  return fates.slice(at, last + 1).every(isNew) ? last : at;
}

function deletionOf({ tokens }: Story, { paragraph, index }: Spot): Action {
  for (const edit of deletions) {
    const thing = thingsIn(tokens, paragraph, edit).find(({ first }) => first === index);
    if (thing) return { kind: "drop-thing", edit, index: thing.index };
  }
  return { kind: "inexpressible", what: `deletes ${nameOf(tokens[index] as Token)}` };
}
