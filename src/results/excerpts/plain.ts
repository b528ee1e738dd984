import { printable } from "../../base/text.js";
import type { Block, Marked, Paragraph, Sketch, Span } from "./schema.js";

export type Effect = "inserted" | "deleted" | "changed";

export function effectOf(kind: string): Effect {
  return /^(ins|moveTo|cellIns)$/.test(kind)
    ? "inserted"
    : /^(del|moveFrom|cellDel)$/.test(kind)
      ? "deleted"
      : "changed";
}

const signs: Record<Effect, string> = { inserted: "+", deleted: "-", changed: "~" };

/** A sketch as lines that are safe to print. The last says how to read the others. */
export function sketchText({ story, panels }: Sketch): string[] {
  if (panels.length === 0) return [];
  const lines = panels.flatMap(({ name, note, blocks }) => [
    note ? `${name} (${note})` : name,
    ...(blocks.length > 0 ? blocks.flatMap(blockText) : ["(nothing)"]).map((line) => `  ${line}`),
  ]);
  const key = "«differs»  {+inserted+ by}  {-deleted- by}  {~reformatted~ by}  *bold*  _italic_  [object]";
  return [...lines, `In ${story}. Key: ${key}`].map(printable);
}

function blockText(block: Block): string[] {
  if (block.kind === "paragraph") return [paragraphText(block)];
  const rows = block.rows.map((row) => {
    const cells = row.cells.map((cell) => marked(cell, cell.paragraphs.map(paragraphText).join(" ")));
    return marked(row, `| ${cells.join(" | ")} |`);
  });
  return block.differs || block.revisions ? [marked(block, "[table]"), ...rows] : rows;
}

function paragraphText({ spans }: Paragraph): string {
  return spans.map((span) => marked(span, faced(span))).join("");
}

function faced({ kind, text, format = [] }: Span): string {
  const sign = kind === "text" ? `${format.includes("bold") ? "*" : ""}${format.includes("italic") ? "_" : ""}` : "";
  return `${sign}${text}${[...sign].reverse().join("")}`;
}

function marked({ revisions = [], differs }: Marked, text: string): string {
  const revised = revisions.reduceRight((inner, { kind, author }) => {
    const sign = signs[effectOf(kind)];
    return `{${sign}${inner}${sign} ${author}}`;
  }, text);
  return differs ? `«${revised}»` : revised;
}
