import { createHash } from "node:crypto";
import { type Content, type Markup, markup } from "../markup.js";
import { style } from "./style.js";

const policy = [
  "default-src 'none'",
  `style-src 'sha256-${createHash("sha256").update(style).digest("base64")}'`,
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

/** A whole file, which loads nothing and runs nothing. */
export function page(title: string, body: Content): string {
  const head = markup`<!doctype html>
    <html lang="en">
    <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>${title}</title>`;
  return `${head.source}\n<style>${style}</style>\n</head>\n${markup`<body>\n${body}\n</body>`.source}\n</html>\n`;
}

/** What may be wider than a phone scrolls on its own, by keyboard too. */
export function scrolling(label: string, content: Content): Markup {
  return markup`<div class="scroll" role="group" aria-label="${label}" tabindex="0">${content}</div>`;
}

export function card(title: string, ...content: Content[]): Markup {
  return markup`<section class="card stack"><h3>${title}</h3>${content}</section>\n`;
}

const mostRows = 40;

/** Rows of a name and its figures. Nothing if there are no rows. */
export function countsTable(headings: readonly string[], rows: readonly (readonly Content[])[]): Content {
  const row = ([name, ...cells]: readonly Content[]): Markup =>
    markup`<tr><th scope="row">${name}</th>${cells.map((cell) => markup`<td>${cell}</td>`)}</tr>\n`;
  const table = markup`<table class="counts">
    <thead><tr>${headings.map((heading) => markup`<th scope="col">${heading}</th>`)}</tr></thead>
    <tbody>${rows.slice(0, mostRows).map(row)}</tbody></table>`;
  return rows.length > 0 && [scrolling(headings.join(", "), table), leftOut(rows.length - mostRows)];
}

export function bullets(items: readonly Content[]): Content {
  const list = markup`<ul>${items.slice(0, mostRows).map((item) => markup`<li>${item}</li>`)}</ul>`;
  return items.length > 0 && [list, leftOut(items.length - mostRows)];
}

export function leftOut(count: number): Content {
  return count > 0 && markup`<p class="soft">… and ${count} more, in summary.json.</p>`;
}
