import { clipped } from "../../base/text.js";
import { effectOf } from "../../results/excerpts/plain.js";
import type { Block, Marked, Panel, Sketch, Span, Table } from "../../results/excerpts/schema.js";
import { type Content, type Markup, markup } from "../markup.js";

const colours = 6;

/** Gives each author a colour, in the order of their first appearance. */
export class Authors {
  private readonly numbers = new Map<string, number>();

  classOf(author: string): string {
    if (!this.numbers.has(author)) this.numbers.set(author, this.numbers.size);
    return `a${(this.numbers.get(author) as number) % colours}`;
  }
}

const tones: ReadonlyMap<string, string> = new Map([
  ["expected", "held"],
  ["actual", "violated"],
]);

/** The panels of a sketch side by side, as redlines, with a key. */
export function drawSketch({ panels }: Sketch, authors = new Authors()): Content {
  if (panels.length === 0) return false;
  const marks = panels.flatMap(({ blocks }) => blocks.flatMap(marksIn));
  const names = new Set(marks.flatMap(({ revisions = [] }) => revisions.map(({ author }) => author)));
  const key = [
    marks.some(({ differs }) => differs) && markup`<span><mark>differs</mark></span>`,
    names.size > 0 && markup`<span><u>inserted</u>, <s>deleted</s> or reformatted by</span>`,
    [...names].map((name) => markup`<b class="${authors.classOf(name)}"><bdi>${nameOf(name)}</bdi></b>`),
  ];
  return markup`<div><div class="panels">${panels.map((panel) => drawPanel(panel, authors))}</div>
    <p class="key soft">${key}</p></div>`;
}

function nameOf(author: string): string {
  return clipped(author, 60) || "no author";
}

function marksIn(block: Block): Marked[] {
  if (block.kind === "paragraph") return block.spans;
  const cells = block.rows.flatMap((row) => row.cells);
  return [block, ...block.rows, ...cells, ...cells.flatMap(({ paragraphs }) => paragraphs.flatMap(marksIn))];
}

function drawPanel({ name, note, blocks }: Panel, authors: Authors): Markup {
  const content =
    blocks.length > 0 ? blocks.map((block) => drawBlock(block, authors)) : markup`<p class="gap">(nothing)</p>`;
  return markup`<figure class="panel ${tones.get(name) ?? "unexercised"}">
    <figcaption><b>${name}</b> ${note}</figcaption><div class="sheet">${content}</div></figure>`;
}

function drawBlock(block: Block, authors: Authors): Markup {
  if (block.kind === "table") return drawTable(block, authors);
  return markup`<p>${block.spans.map((span) => withMarks(span, drawSpan(span), authors))}</p>`;
}

function drawTable(table: Table, authors: Authors): Markup {
  // What is pending on a row or a cell itself has no text to be drawn on.
  const label = (of: Marked, name: string): Content =>
    (of.revisions || of.differs) && withMarks(of, markup`<span class="object">[${name}]</span>`, authors);
  const rows = table.rows.map((row) => {
    const cells = row.cells.map((cell, at) => {
      const labels = [at === 0 && label(row, "row"), label(cell, "cell")];
      return markup`<td>${labels}${cell.paragraphs.map((each) => drawBlock(each, authors))}</td>`;
    });
    return markup`<tr>${cells}</tr>`;
  });
  return markup`<div>${label(table, "table")}<table>${rows}</table></div>`;
}

const faceElements = { bold: "b", italic: "i", underline: "u", strike: "s" } as const;
const spanClasses = { object: "object", mark: "pilcrow", gap: "gap" } as const;

function drawSpan({ kind, text, format = [] }: Span): Content {
  const plain: Content = kind === "text" ? text : markup`<span class="${spanClasses[kind]}">${text}</span>`;
  return format.reduce<Content>(
    (inner, face) => markup`<${faceElements[face]}>${inner}</${faceElements[face]}>`,
    plain,
  );
}

const effectElements = { inserted: "ins", deleted: "del", changed: "span" } as const;

function withMarks({ revisions = [], differs }: Marked, content: Content, authors: Authors): Content {
  const revised = revisions.reduceRight<Content>((inner, { kind, author }) => {
    const effect = effectOf(kind);
    const name = effectElements[effect];
    return markup`<${name} class="${effect} ${authors.classOf(author)}" title="${kind} by ${nameOf(author)}">${inner}</${name}>`;
  }, content);
  return differs ? markup`<mark>${revised}</mark>` : revised;
}

/** Two values under their names, with what lies between their common start and end marked. */
export function drawValues(names: readonly [string, string], a: string, b: string): Markup {
  const words = (value: string): string[] => clipped(value, 1000).match(/[\p{L}\p{N}\p{M}]+|./gsu) ?? [];
  const [left, right] = [words(a), words(b)];
  const shorter = Math.min(left.length, right.length);
  let [head, tail] = [0, 0];
  while (head < shorter && left[head] === right[head]) head++;
  while (head + tail < shorter && left.at(-1 - tail) === right.at(-1 - tail)) tail++;
  const rows = [left, right].map((value, side) => {
    const middle = value.slice(head, value.length - tail).join("");
    const marked = middle && head + tail > 0 ? markup`<mark>${middle}</mark>` : middle;
    return markup`<dt>${names[side]}</dt><dd><code>${value.slice(0, head)}${marked}${value.slice(value.length - tail)}</code></dd>`;
  });
  return markup`<dl class="values">${rows}</dl>`;
}
