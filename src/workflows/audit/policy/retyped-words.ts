// One side of a replacement as words, with the fields, links and notes among them.
import type { Placed } from "../../../oracles/proposals/streams.js";
import { fieldCharacter, opens, type Token, textOf } from "../../../oracles/view/token.js";

export interface Word {
  readonly text: string;
  /** Its offsets in the side's text. */
  readonly from: number;
  readonly to: number;
  /** The token in which it starts. */
  readonly token: Token;
  /** It lies in a field or a link. */
  readonly isLive: boolean;
}

export interface Side {
  readonly text: string;
  readonly words: readonly Word[];
  /** What each field and link shows. */
  readonly live: readonly { readonly noun: string; readonly words: readonly Word[] }[];
  /** For each reference to a note, the words beside it. */
  readonly notes: readonly (readonly Word[])[];
}

/** Scripts that have no spaces count by the character. */
const word =
  /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}]|\p{N}+(?:[.,]\p{N}+)+|(?:(?![\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}])[\p{L}\p{N}\p{M}])+/gu;

export function sideOf(pieces: readonly Placed[]): Side {
  const spans: { to: number; token: Token; holder: Token | undefined }[] = [];
  const [fields, notes]: [Token[], number[]] = [[], []];
  let text = "";
  for (const { token, around } of pieces) {
    const type = fieldCharacter(token);
    if (type === "begin") fields.push(token);
    else if (type === "end") fields.pop();
    if (token.element.name.endsWith("noteReference")) notes.push(text.length);
    text += token.kind === "mark" ? " ¶ " : textOf(token);
    spans.push({ to: text.length, token, holder: fields[0] ?? around.findLast((each) => opens(each, "w:hyperlink")) });
  }

  const live = new Map<Token, Word[]>();
  let at = 0;
  const words = [...text.matchAll(word)].map(({ 0: letters, index: from }): Word => {
    while ((spans[at]?.to as number) <= from) at++;
    const { token, holder } = spans[at] as (typeof spans)[number];
    const own = { text: letters, from, to: from + letters.length, token, isLive: holder !== undefined };
    if (holder && !live.get(holder)?.push(own)) live.set(holder, [own]);
    return own;
  });
  let next = 0;
  return {
    text,
    words,
    live: [...live].map(([holder, shown]) => ({ noun: holder.kind === "open" ? "link" : "field", words: shown })),
    notes: notes.map((offset) => {
      while (next < words.length && (words[next] as Word).from < offset) next++;
      return words.slice(Math.max(0, next - 1), next + 1);
    }),
  };
}
