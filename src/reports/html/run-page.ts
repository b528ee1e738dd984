import { clipped, counted, duration } from "../../base/text.js";
import type { Summary } from "../../results/summary/format.js";
import type { HeatMap } from "../../results/summary/heat-map.js";
import { type Explained, extentOf, needsEngineFlag, signs, standingOf } from "../explain.js";
import { type Content, type Markup, markup } from "../markup.js";
import { drawEngine, drawHeatMap, drawJudge, drawLaws } from "./coverage.js";
import { drawFinding, priorityTag } from "./finding.js";
import { bullets, leftOut, page } from "./page.js";

const [onFirstScreen, mostListed] = [8, 500];
/** Findings are drawn in full, heaviest first, until they take this many characters. */
const roomForFindings = 1_000_000;

const verdicts = { held: "Held", violated: "Violated", inconclusive: "No verdict" } as const;

export function runPage(summary: Summary, explained: readonly Explained[], heatMap: HeatMap): string {
  const { verdict, engine, findings, laws, notes, seed, digest, seconds } = summary;
  const drawn = drawWhileRoom(explained, needsEngineFlag(summary));
  const name = clipped(`${engine.name} ${engine.version}`, 120);
  const known = findings.filter((each) => each.known).length;
  const counts = [
    counted(findings.length, "finding"),
    explained.length < findings.length && `of ${counted(explained.length, "cause")}`,
    known > 0 && `(${known} known)`,
  ];
  const compares = summary.capabilities.verbs.includes("compare");
  const due = Object.entries(laws).filter(([id]) => id !== "comparison" || compares);
  const lawTags = due.map(([id, law]) => {
    const standing = standingOf(law);
    return markup`<li class="tag ${standing}"><span aria-hidden="true">${signs[standing]}</span> ${id}<span class="hidden">: ${standing}</span></li>`;
  });
  const body = markup`<header class="${verdict}">
    <nav aria-label="Sections"><b>docx-laws</b>${drawn.length > 0 && markup`<a href="#findings">Findings</a>`}
    <a href="#coverage">Coverage</a><a href="#engine">Engine</a><a href="#judge">Judge</a></nav>
    <h1><strong>${verdicts[verdict]}</strong> · <bdi>${name}</bdi></h1>
    <p>${counts.filter(Boolean).join(" ")} in ${extentOf(summary)}, ${duration(seconds.wall)}.</p>
    </header>
    <main>
    <section class="overview">
    <h2>Laws</h2><ul class="tags">${lawTags}</ul>
    ${drawIndex(explained, drawn.length)}
    ${notes.length > 0 && markup`<h2>What limits the verdict</h2><div class="card">${bullets(notes)}</div>`}
    </section>
    ${drawn.length > 0 && markup`<section id="findings"><h2>Findings in full</h2>${drawn}</section>`}
    <section id="coverage"><h2>Coverage</h2>${drawHeatMap(heatMap)}${drawLaws(summary)}</section>
    <section id="engine"><h2>Engine</h2>${drawEngine(summary)}</section>
    <section id="judge"><h2>Judge</h2>${drawJudge(summary)}</section>
    </main>
    <footer class="soft">Seed ${String(seed)} · digest <code>${digest.slice(0, 16)}</code> · ${counted(summary.engineCalls, "engine call")}.
    ${findings.some(({ scrubbed, withheld }) => !scrubbed && !withheld) && "The findings hold text of the source documents."}</footer>`;
  return page(`${verdicts[verdict]}: ${name} · docx-laws`, body);
}

function drawWhileRoom(explained: readonly Explained[], needsFlag: boolean): Markup[] {
  const drawn: Markup[] = [];
  let room = roomForFindings;
  for (const each of explained.slice(0, mostListed)) {
    const finding = drawFinding(each, needsFlag);
    room -= finding.source.length;
    if (room < 0) break;
    drawn.push(finding);
  }
  return drawn;
}

function drawIndex(explained: readonly Explained[], drawn: number): Content {
  if (explained.length === 0) return false;
  const items = explained.slice(0, mostListed).map((each, at) => {
    const { id, lifecycles } = each.finding;
    const title = clipped(each.title, 200);
    return markup`<li>${priorityTag(each)}${at < drawn ? markup`<a href="#${id}">${title}</a>` : markup`<span>${title}</span>`}
      <span class="soft"><code>${id} · </code>${counted(lifecycles, "lifecycle")}</span></li>\n`;
  });
  const rest = items.slice(onFirstScreen);
  const inPart =
    drawn < items.length &&
    markup`<p class="soft">The first ${drawn} are drawn in full. The others have their cases under cases/.</p>`;
  return markup`<h2>Findings, heaviest first</h2><ol class="index">${items.slice(0, onFirstScreen)}</ol>
    ${rest.length > 0 && markup`<details><summary>${rest.length} more</summary><ol class="index">${rest}</ol>${leftOut(explained.length - mostListed)}</details>`}${inPart}`;
}
