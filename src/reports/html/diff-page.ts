import { clipped, counted } from "../../base/text.js";
import type { Difference } from "../../oracles/diff/difference.js";
import type { View } from "../../oracles/view/view.js";
import { sketchDifference } from "../../results/excerpts/side-by-side.js";
import { markup } from "../markup.js";
import { page } from "./page.js";
import { Authors, drawSketch, drawValues } from "./redline.js";

export interface NamedView {
  readonly file: string;
  readonly view: View;
}

const mostDrawn = 100;

/** `fired` names the boundaries that hid something, for two files that are the same document. */
export function diffPage(a: NamedView, b: NamedView, found: readonly Difference[], fired: readonly string[]): string {
  const authors = new Authors();
  const cards = found.slice(0, mostDrawn).map((difference) => {
    const { path, signature } = difference;
    const sketch = sketchDifference(path, { name: "a", view: a.view }, { name: "b", view: b.view });
    const isDrawn = sketch.panels.length > 0 && difference.subject === "text";
    return markup`<article class="card finding stack">
      <div class="heading"><span class="tag unexercised">${signature}</span><h3>${clipped(path.join(" › "), 500)}</h3></div>
      ${drawSketch(sketch, authors)}${!isDrawn && drawValues(["a", "b"], difference.a, difference.b)}</article>\n`;
  });
  const verdict = found.length > 0 ? counted(found.length, "difference") : "The same document";
  const body = markup`<header class="stack ${found.length > 0 ? "violated" : "held"}">
    <p class="soft"><b>docx-laws</b> diff</p><h1><strong>${verdict}</strong></h1>
    <dl class="values"><dt>a</dt><dd><code>${a.file}</code></dd><dt>b</dt><dd><code>${b.file}</code></dd></dl>
    </header>
    <main>${fired.length > 0 && markup`<h2>Boundaries fired</h2><p>${fired.join(", ")}</p>`}
    ${found.length > 0 && markup`<h2>Differences</h2>${cards}`}
    ${found.length > mostDrawn && markup`<p class="soft">The first ${mostDrawn} are drawn, and --json gives all.</p>`}</main>`;
  return page(`${verdict} · docx-laws`, body);
}
