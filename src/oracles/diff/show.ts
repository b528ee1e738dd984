import type { Element } from "../view/element.js";
import type { Revision } from "../view/revision.js";
import { fieldCharacter, type Token, textOf } from "../view/token.js";

const room = 100;

export function localName(name: string): string {
  return name.replace(/^w:|^\{[^}]*\}/, "");
}

export function showElement({ name, attributes, children, text }: Element): string {
  const pairs = Object.entries(attributes).map(([key, value]) =>
    key === "w:val" ? value : `${localName(key)}=${value}`,
  );
  const inside = [...pairs, ...children.map(showElement), ...(text ? [`"${text}"`] : [])];
  return clip(inside.length > 0 ? `${localName(name)}(${inside.join(" ")})` : localName(name));
}

export function showRevision({ kind, of, author, date, details }: Revision): string {
  return [
    of ? `${kind} of ${of}` : kind,
    author && `by ${author}`,
    date && `at ${date}`,
    details && showElement(details),
  ]
    .filter(Boolean)
    .join(" ");
}

/** A token as it would read in a line of text. */
export function showToken(token: Token): string {
  if (token.kind === "text") return token.text;
  if (token.kind === "mark") return "¶";
  const character = textOf(token);
  if (character) return { "\t": "→", "\n": "↵" }[character] ?? character;
  const name = [localName(token.element.name), fieldCharacter(token), token.element.attributes["w:name"]]
    .filter(Boolean)
    .join(" ");
  return token.kind === "close" ? `[/${name}]` : `[${name}]`;
}

export function clip(text: string): string {
  return text.length > room ? `${text.slice(0, room - 1)}…` : text;
}

/** Cuts two texts to the part where they start to differ. */
export function clipPair(a: string, b: string): [string, string] {
  let same = 0;
  while (same < a.length && a[same] === b[same]) same++;
  const from = Math.max(a.length, b.length) <= room ? 0 : Math.max(0, same - 30);
  const cut = (text: string): string => clip(from > 0 ? `…${text.slice(from)}` : text);
  return [cut(a), cut(b)];
}
