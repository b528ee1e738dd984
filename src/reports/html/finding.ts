import type { Request } from "../../base/protocol/requests.js";
import { clipped, counted } from "../../base/text.js";
import { editPhrase } from "../../generators/programs/kinds/kinds.js";
import { priorities } from "../../laws/priority.js";
import { causeOf } from "../../laws/signature.js";
import { lastLines } from "../../results/cases/engine-output.js";
import { strictNote } from "../../results/cases/readme.js";
import type { Told } from "../../results/cases/saved-case.js";
import type { Sketch } from "../../results/excerpts/schema.js";
import { selection } from "../../results/excerpts/sentence.js";
import type { Finding } from "../../results/findings/format.js";
import { titleOf } from "../../results/findings/priority.js";
import { type Explained, replayCommand, sizeOf } from "../explain.js";
import { faultLines } from "../finding-text.js";
import { asLines, type Content, joined, type Markup, markup } from "../markup.js";
import { type XmlLine, xmlDiff } from "../xml-diff.js";
import { scrolling } from "./page.js";
import { Authors, drawSketch, drawValues } from "./redline.js";

export function priorityTag({ finding, priority }: Explained): Markup {
  const rank = priorities.indexOf(priority);
  const tone =
    rank <= priorities.indexOf("damaged file")
      ? "violated"
      : rank <= priorities.indexOf("crash")
        ? "inconclusive"
        : "unexercised";
  return markup`<span class="tag ${finding.known ? "unexercised" : tone}">${finding.known ? "known" : priority}</span>`;
}

export function drawFinding(explained: Explained, needsEngineFlag: boolean): Markup {
  const { finding, title, sentence, told, saved } = explained;
  const { id, law, known, flaky, path, expected, actual, alsoBreaks, stderr } = finding;
  const sketch = saved.sketch();
  const authors = new Authors();
  const facts = [
    markup`<code>${id}</code>`,
    counted(finding.lifecycles, "lifecycle"),
    markup`first in <bdi>${clipped(finding.document, 200)}</bdi>, round ${finding.round}`,
    ...(alsoBreaks?.length ? [`also breaks ${alsoBreaks.join(", ")}`] : []),
  ];
  const isDrawn = sketch?.panels.some(({ name }) => name === "expected") && causeOf(finding).startsWith("text ");
  const faults = faultLines(finding).map((line) => markup`<li>${clipped(line, 300)}</li>`);
  return markup`<article class="card finding stack" id="${id}">
    <div><div class="heading">${priorityTag(explained)}<h3>${clipped(title, 200)}</h3></div>
    <p class="soft">${joined(facts, " · ")}</p>
    ${faults.length > 0 && markup`<ul class="soft">${faults}</ul>`}</div>
    ${finding.needsStrictDocument && markup`<p>${strictNote}</p>`}
    ${known && markup`<p>Known, so it does not fail the run: ${known}</p>`}
    ${flaky && markup`<p><span class="tag inconclusive">flaky</span> It did not happen every time that it was played again.</p>`}
    ${sentence && markup`<p class="sentence">${sentence}</p>`}
    ${told && drawTimeline(told, authors)}
    ${path.length > 0 && markup`<p class="soft">${clipped(path.join(" › "), 500)}</p>`}
    ${sketch && drawSketch(sketch, authors)}
    ${!isDrawn && drawValues(["expected", "got"], expected, actual)}
    ${law === "totality" && stderr && markup`<div><h4>Standard error</h4><pre class="output">${asLines(lastLines(stderr).map((line) => clipped(line, 300)))}</pre></div>`}
    ${drawXml(explained, sketch)}
    ${drawSymptoms(finding.symptoms ?? [])}
    ${told ? drawReplay(finding, needsEngineFlag) : markup`<p class="soft">${finding.withheld ?? "Its case is missing or damaged."}</p>`}
    </article>\n`;
}

function drawSymptoms(symptoms: readonly Finding[]): Content {
  const items = symptoms.map(
    (each) => markup`<div id="${each.id}"><h4>${clipped(titleOf(each), 200)}</h4>
      <p class="soft">${counted(each.lifecycles, "lifecycle")} · ${clipped(each.path.join(" › "), 500)}</p>
      ${drawValues(["expected", "got"], each.expected, each.actual)}
      <pre class="command">${each.withheld ? each.id : replayCommand(each)}</pre></div>`,
  );
  return items.length > 0 && markup`<details><summary>Same cause (${items.length})</summary>${items}</details>`;
}

function drawReplay(finding: Finding, needsEngineFlag: boolean): Markup {
  return markup`<div><pre class="command">${replayCommand(finding)}</pre>
    <p class="soft">The case has ${sizeOf(finding)}. Run this in the report’s folder${needsEngineFlag && ", with the run’s --engine or --engine-command"}.</p></div>`;
}

const [mostRounds, mostActions] = [12, 4];

function drawTimeline({ played, program }: Told, authors: Authors): Markup {
  const rounds = played.slice(0, mostRounds).map(({ requests }, number) => {
    const author = requests.find((each) => each.verb === "apply")?.author ?? program.rounds[number]?.author ?? "";
    const actions = requests.flatMap(actionsOf);
    const rest = actions.length > mostActions ? [`… and ${actions.length - mostActions} more`] : [];
    const shown = actions.length > 0 ? [...actions.slice(0, mostActions), ...rest] : ["opens and saves"];
    return markup`<li class="${authors.classOf(author)}"><span class="soft">Round ${number + 1}</span>
      <b><bdi>${clipped(author, 60)}</bdi></b>${shown.map((action) => markup`<p>${action}</p>`)}</li>`;
  });
  return markup`<ol class="timeline" aria-label="Rounds">${rounds}</ol>`;
}

function actionsOf(request: Request): string[] {
  if (request.verb === "save") return [];
  if (request.verb === "compare") return ["compares with a copy in which someone", ...request.edits.map(editPhrase)];
  return request.verb === "apply"
    ? request.edits.map(editPhrase)
    : [`${request.decision}s ${selection(request).words}`];
}

const lineElements = { "-": "del", "+": "ins", " ": "span", "…": "span" } as const;

function drawXml({ finding, saved }: Explained, sketch: Sketch | undefined): Content {
  const [input, output] = [saved.bytes("input.docx"), saved.bytes("output.docx")];
  const diff = input && output && xmlDiff(input, output, cluesOf(finding, sketch));
  if (!diff) return false;
  const line = ({ sign, text }: XmlLine): Markup =>
    markup`<${lineElements[sign]}>${sign} ${text}</${lineElements[sign]}>`;
  const parts = diff.parts.map(
    ({ name, lines }) =>
      markup`<div class="xml"><p><code>${clipped(name, 200)}</code></p>${scrolling("XML that differs", markup`<pre>${lines.map(line)}</pre>`)}</div>`,
  );
  return markup`<details><summary>The XML that differs</summary>
    <p class="soft">${parts.length > 0 ? "All that the call changed, rightly or not: − input.docx, + output.docx." : "The call changed no XML."}
    ${diff.omitted > 0 && `There is no room for ${counted(diff.omitted, "more change")}.`}</p>${parts}</details>`;
}

/** The name of the part that the difference lies in, and words that its XML would hold. */
function cluesOf({ path, signature, expected, actual }: Finding, sketch: Sketch | undefined): string[] {
  const story = /header|footer|footnote|endnote|comment|^\S+/.exec(
    path[0]?.replace(/^(default|first|even|unreferenced) /, "") ?? "",
  );
  const part = story && story[0] !== "body" ? story[0] : "word/document.xml";
  const marked = (sketch?.panels ?? [])
    .flatMap(({ blocks }) => blocks.flatMap((block) => (block.kind === "paragraph" ? block.spans : [])))
    .flatMap(({ differs, text }) => (differs ? [text] : []));
  const words = [signature, expected, actual, ...marked].join(" ").match(/[\p{L}\p{N}]{3,}/gu) ?? [];
  return [part, ...[...new Set(words)].slice(0, 40)];
}
