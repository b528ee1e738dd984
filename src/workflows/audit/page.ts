import { page } from "../../reports/html/page.js";
import { Authors, drawSketch } from "../../reports/html/redline.js";
import { type Content, type Markup, markup } from "../../reports/markup.js";
import type { Block, Panel } from "../../results/excerpts/schema.js";
import { noSketch } from "../../results/excerpts/side-by-side.js";
import { markedTexts } from "./marked.js";
import type { Audit, Change, DocumentAudit, Problem, Remark } from "./result.js";
import {
  answersOf,
  batchLines,
  changeText,
  decisionTitles,
  placeText,
  scoreLines,
  totalsText,
  verdictText,
} from "./sentences.js";
import { causesOf } from "./totals.js";

export const mostDrawn = 200;

const tones = {
  passed: "held",
  failed: "violated",
  "no-verdict": "inconclusive",
  yes: "held",
  no: "violated",
  unchecked: "unexercised",
};
const signs = { yes: "✓", no: "✗", unchecked: "–" };

/** `drawings` has, for each document, the redline around each of its first proposals. */
export function auditPage(audit: Audit, drawings: readonly (readonly Block[][])[]): string {
  const { documents } = audit;
  const only = documents.length === 1 ? documents[0] : undefined;
  const verdict = only ? verdictText(only) : totalsText(audit);
  const ordered = [...documents.entries()].sort(
    ([, a], [, b]) => Number(a.verdict === "passed") - Number(b.verdict === "passed"),
  );
  const index = ordered.map(
    ([at, each]) =>
      markup`<li><span class="tag ${tones[each.verdict]}">${each.verdict}</span><a href="#d${String(at)}">${each.name}</a><span class="soft">${[verdictText(each), ...causesOf(each)].join(" · ")}</span></li>`,
  );
  const sections = ordered.map(
    ([
      at,
      each,
    ]) => markup`<section id="d${String(at)}" class="stack">${!only && markup`<h2>${each.name}: ${verdictText(each)}</h2>`}
    ${documentContent(each, audit, drawings[at] ?? [])}</section>\n`,
  );
  const body = markup`<header class="stack ${tones[audit.verdict]}"><p class="soft"><b>docx-laws</b> audit</p><h1><strong>${verdict}</strong></h1>
    ${!only && [listCard("Totals", batchLines(audit)), markup`<ol class="index">${index}</ol>`]}</header>
    <main>${sections}</main>`;
  return page(`${verdict} · docx-laws audit`, body);
}

function some<Item>(items: readonly Item[], draw: (item: Item, at: number) => Content): Content {
  const rest =
    items.length > mostDrawn && markup`<p class="soft">… and ${items.length - mostDrawn} more, which --json gives.</p>`;
  return [items.slice(0, mostDrawn).map(draw), rest];
}

function remarkCard(remark: Remark | Problem): Markup {
  const panels = markedTexts(remark, 2000).map(
    ([name, spans]): Panel => ({ name, blocks: [{ kind: "paragraph", spans }] }),
  );
  const tag =
    "topic" in remark &&
    markup`<span class="tag violated">${(remark.rule ?? remark.topic).replaceAll("-", " ")}</span>`;
  return markup`<article class="card finding stack"><div class="heading">${tag}<h3>${remark.message}</h3></div>
    ${remark.place.length > 0 && markup`<p class="soft">${placeText(remark)}</p>`}${drawSketch({ ...noSketch, panels })}</article>\n`;
}

function listCard(title: string, lines: readonly Content[]): Content {
  return (
    lines.length > 0 &&
    markup`<section class="card stack"><h3>${title}</h3><ul>${some(lines, (line) => markup`<li>${line}</li>`)}</ul></section>\n`
  );
}

function documentContent(document: DocumentAudit, audit: Audit, drawings: readonly Block[][]): Content {
  const { error, problems, proposed, resolved, gates = [], against, notes, boundaries } = document;
  const authors = new Authors();
  const line = (change: Change): Markup => markup`${changeText(change)} <span class="soft">${placeText(change)}</span>`;
  const answers = answersOf(document, audit).map(
    ({ state, text }) => markup`<li class="tag ${tones[state]}">${signs[state]} ${text}</li>`,
  );
  const proposal = (change: Change, at: number): Markup => {
    const blocks = drawings[at] ?? [];
    const sketch = { ...noSketch, panels: blocks.length > 0 ? [{ name: change.kind, note: change.date, blocks }] : [] };
    return markup`<article class="card finding stack"><p class="sentence">${line(change)}</p>${drawSketch(sketch, authors)}</article>\n`;
  };
  const noteLine = ({ message, before, after, ...where }: Remark): Markup =>
    markup`${message} ${after !== undefined && `${before === undefined ? "" : `${before} → `}${after} `}<span class="soft">${placeText(where)}</span>`;
  const saved = boundaries.length > 0 ? [`Left aside as what a save does by itself: ${boundaries.join(", ")}`] : [];
  return [
    markup`<dl class="values"><dt>before</dt><dd><code>${document.before ?? "(no file)"}</code></dd><dt>after</dt><dd><code>${document.after ?? "(no file)"}</code></dd></dl>`,
    error ? markup`<p class="sentence">${error}</p>` : markup`<ul class="tags answers">${answers}</ul>`,
    some(problems, remarkCard),
    Object.entries(decisionTitles).map(([wanted, title]) =>
      listCard(title, resolved.filter(({ decision }) => decision === wanted).map(line)),
    ),
    listCard(
      "Conditions",
      gates.map(
        ({ level, description, matches, passed }) =>
          `${passed ? "✓" : "✗"} ${level.toUpperCase()} ${description} (found ${matches})`,
      ),
    ),
    against && [
      listCard("Against the reference", scoreLines(against)),
      listCard("Not reproduced", against.missed.map(line)),
      listCard("Not in the reference", against.uncalledFor.map(line)),
    ],
    listCard("Notes", [...notes.map(noteLine), ...saved]),
    proposed.length > 0 && [markup`<h2>Proposed</h2>`, some(proposed, proposal)],
  ];
}
