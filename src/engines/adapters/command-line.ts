import { InputError } from "../../base/system/input-error.js";

/** Splits as a shell would, by spaces, quotes and backslashes, but expands nothing. On Windows a backslash is a path's. */
export function splitCommand(text: string, escapes: boolean = process.platform !== "win32"): string[] {
  const words: string[] = [];
  let word: string | undefined;
  let quote: string | undefined;
  for (let index = 0; index < text.length; index++) {
    const [character, next] = [text.charAt(index), text.charAt(index + 1)];
    if (escapes && character === "\\" && next && (!quote || (quote === '"' && '"\\$`'.includes(next)))) {
      word = (word ?? "") + next;
      index++;
    } else if (character === quote) {
      quote = undefined;
    } else if (!quote && "\"'".includes(character)) {
      quote = character;
      word ??= "";
    } else if (!quote && /\s/.test(character)) {
      if (word !== undefined) words.push(word);
      word = undefined;
    } else {
      word = (word ?? "") + character;
    }
  }
  if (quote) throw new InputError(`In the command ${text}, a ${quote} is never closed. Close it.`);
  return word === undefined ? words : [...words, word];
}
