import { number, printable } from "../base/text.js";

/** HTML or XML. Only `markup` makes one, so any other value is text. */
class Markup {
  constructor(readonly source: string) {}
}

export type { Markup };
export type Content = Markup | string | number | false | undefined | readonly Content[];

const entities: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#39;" };

/** XML cannot hold control characters, noncharacters or half a surrogate pair, not even as entities. */
function escaped(text: string): string {
  return printable(text)
    .replace(/[\ufffe\uffff\p{Cs}]/gu, "\ufffd")
    .replace(/[&<>"']/g, (character) => entities[character] as string);
}

function sourceOf(content: Content): string {
  if (content instanceof Markup) return content.source;
  if (typeof content === "object") return content.map(sourceOf).join("");
  return typeof content === "number" ? number(content) : content ? escaped(content) : "";
}

/** A template whose values are escaped, for an element's content or a quoted attribute. Its indentation is dropped. */
export function markup(literals: TemplateStringsArray, ...values: Content[]): Markup {
  return new Markup(literals.map((literal, at) => literal.replace(/\n +/g, "\n") + sourceOf(values[at])).join(""));
}

export function joined(items: readonly Content[], separator: Content): Content {
  return items.map((item, at) => [at > 0 && separator, item]);
}

export function asLines(lines: readonly Content[]): Content {
  return joined(lines, markup`\n`);
}
