// The notation that all three producers share: one paragraph a line, its role set by a prefix.
// Within a line, *bold* and _italic_ are marked, \t is a tab and ↵ is a line break.

export type Role = "title" | "heading" | "clause" | "subclause" | "bullet" | "body";

export interface Span {
  text: string;
  bold: boolean;
  italic: boolean;
}

const roles: Record<string, Role> = { "!": "title", "#": "heading", "+": "clause", "++": "subclause", "-": "bullet" };
const slot = "\uFFFC";

/** Reads a template literal. "@ " introduces a ready-made block, and "~" is an empty paragraph. */
export function readProse<Value, Block>(
  strings: TemplateStringsArray,
  values: Value[],
  paragraph: (role: Role, content: (string | Value)[]) => Block,
): (Block | Value)[] {
  const pending = [...values];
  const lines = strings.join(slot).trim().split(/\n */);
  return lines.flatMap((line): (Block | Value)[] => {
    const [, prefix = "", text = ""] = /^(?:(\+\+|[!#+@~-])(?: |$))?(.*)$/.exec(line) ?? [];
    if (prefix === "@") return pending.splice(0, 1);
    const pieces = text.split(slot).flatMap((piece, index) => [...pending.splice(0, index ? 1 : 0), piece]);
    return [paragraph(roles[prefix] ?? "body", pieces.filter(Boolean))];
  });
}

export function spans(text: string): Span[] {
  return text
    .split(/(\*[^*]+\*|_[^_]+_)/)
    .filter(Boolean)
    .map((piece) => ({ text: piece.replace(/^[*_]|[*_]$/g, ""), bold: piece[0] === "*", italic: piece[0] === "_" }));
}

/** Splits text into its tabs, its line breaks and the words between them. */
export function segments(text: string): string[] {
  return text.split(/([\t↵])/).filter(Boolean);
}

export function escapeXml(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}
