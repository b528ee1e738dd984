/** Characters that a terminal acts on. `printable` would turn them into text that names another file. */
const unprintable = /[\p{Cc}\u202a-\u202e\u2066-\u2069\u2028\u2029]/gu;

/** One word of a POSIX shell's command line, which expands to `text` and is safe to print. */
export function shellWord(text: string): string {
  if (/^[\w@%+=:,./-]+$/.test(text)) return text;
  if (text.search(unprintable) < 0) return `'${text.replaceAll("'", "'\\''")}'`;
  const bytes = (character: string): string =>
    [...Buffer.from(character)].map((byte) => `\\${byte.toString(8).padStart(3, "0")}`).join("");
  return `$'${text.replace(/[\\']/g, "\\$&").replace(unprintable, bytes)}'`;
}

/** A path as an argument, which must not be taken for a flag. */
export function shellPath(path: string): string {
  return shellWord(path.startsWith("-") ? `./${path}` : path);
}
