import type { Capabilities } from "../../base/protocol/capabilities.js";
import { clipped, percent } from "../../base/text.js";
import { laws } from "../../laws/laws.js";
import { titleOfConsumer } from "../../results/log/comparability.js";
import { besideFloor, floorCaption } from "../../results/summary/floor.js";
import type { Summary } from "../../results/summary/format.js";
import type { Cell, HeatMap } from "../../results/summary/heat-map.js";
import { signs, standingOf } from "../explain.js";
import { type Content, type Markup, markup } from "../markup.js";
import { bullets, card, countsTable, scrolling } from "./page.js";

const unsent = {
  declined: { sign: "no", meaning: "declined by the engine" },
  undeclared: { sign: "–", meaning: "not declared, so not sent" },
  never: { sign: "·", meaning: "never exercised" },
} as const;

export function drawHeatMap({ kinds, rows }: HeatMap): Markup {
  const most = Math.max(2, ...rows.flatMap(({ cells }) => cells.map(({ exercised }) => exercised)));
  const cell = ({ state, exercised, declined }: Cell): Markup => {
    const title = `${exercised} exercised, ${declined} declined`;
    if (state === "exercised") {
      // Plain body text outnumbers the rest by far, so the scale is logarithmic.
      const heat = 1 + Math.floor((3.99 * Math.log(exercised)) / Math.log(most));
      return markup`<td class="exercised h${heat}" title="${title}">${exercised}</td>`;
    }
    const { sign, meaning } = unsent[state];
    return markup`<td class="${state}" title="${state === "declined" ? title : meaning}"><span aria-hidden="true">${sign}</span><span class="hidden">${state}</span></td>`;
  };
  const table = markup`<table class="heat">
    <thead><tr><td></td>${kinds.map((kind) => markup`<th scope="col">${kind.replace("-", " ")}</th>`)}</tr></thead>
    <tbody>${rows.map(({ place, cells }) => markup`<tr><th scope="row">${place}</th>${cells.map(cell)}</tr>\n`)}</tbody></table>`;
  const key = Object.entries(unsent).map(
    ([state, { sign, meaning }]) => markup`<span><span class="swatch ${state}">${sign}</span> ${meaning}</span>`,
  );
  return card(
    "Edits by place",
    markup`<p class="key soft"><span><span class="swatch h2">7</span> edits exercised</span>${key}</p>`,
    scrolling("Edits by place", table),
    markup`<p class="soft">An edit counts at every place that it is in. Some kinds cannot be made at some places.</p>`,
  );
}

export function drawLaws(summary: Summary): Markup {
  const floor = besideFloor(summary);
  const rows = Object.entries(summary.laws).map(([id, law]) => {
    const reasons = mostFirst(law.skipReasons).map(([reason, rounds]) => `${reason} (${rounds})`);
    const name = markup`<span class="tag ${standingOf(law)}">${signs[standingOf(law)]} ${id}</span>
      ${laws.find((each) => each.id === id)?.statement}
      ${reasons.length > 0 && markup`<p class="soft">Skipped: ${clipped(reasons.join("; "), 400)}</p>`}`;
    return [name, law.held, law.violated, law.skipped, ...floor.cellsOf(id)];
  });
  return card(
    "Rounds by law",
    countsTable(["law", "held", "violated", "skipped", ...floor.headings], rows),
    summary.floor && sentence(floorCaption),
  );
}

function mostFirst(counts: Readonly<Record<string, number>>): [string, number][] {
  return Object.entries(counts).sort(([, a], [, b]) => b - a);
}

function sentence(text: string): Markup {
  return markup`<p class="soft">${text}</p>`;
}

export function drawEngine({ capabilities, habits, notTested, standIns, replies, declined, edits }: Summary): Markup {
  const requests = Object.entries(replies).map(([verb, { ok, refused, unsupported, error }]) => {
    const rate = percent(refused + unsupported, ok + refused + unsupported + error);
    return [verb, ok, refused, unsupported, error, rate];
  });
  const kinds = Object.entries(edits).map(([kind, { applied, refused, unsupported, failed, undeclared }]) => [
    kind,
    ...[applied, refused, unsupported, failed, undeclared],
  ]);
  const cards = [
    card("Capabilities", drawCapabilities(capabilities)),
    card(
      "Habits and limits",
      bullets(habits.map((habit) => `It ${habit}.`)) || sentence("It declares no habit."),
      notTested.length > 0
        ? markup`<p>Not declared, and so not tested: ${notTested.join(", ")}.</p>`
        : sentence("It declares everything that can be tested."),
      countsTable(["the model stood in for", "rounds"], mostFirst(standIns)) ||
        sentence("The model never stood in for it."),
    ),
    card(
      "Refusals",
      countsTable(["request", "ok", "refused", "unsupported", "error", "declined"], requests),
      countsTable(["reason for declining", "calls"], mostFirst(declined)) ||
        sentence("The log records no refusal of a possible request."),
    ),
    card("Edits", countsTable(["kind", "applied", "refused", "unsupported", "failed", "undeclared"], kinds)),
  ];
  return markup`<div class="cards">${cards}</div>`;
}

function drawCapabilities({ habits: _habits, ...declared }: Capabilities): Markup {
  const shown = (value: string | boolean | readonly string[]): string =>
    typeof value === "boolean" ? (value ? "yes" : "no") : [value].flat().join(", ") || "none";
  const rows = Object.entries(declared).map(([name, value]) => markup`<dt>${name}</dt><dd>${shown(value)}</dd>`);
  return markup`<dl class="values">${rows}</dl>`;
}

export function drawJudge({ boundaries, warnings, consumer, documents, faults }: Summary): Markup {
  const fired = mostFirst(boundaries).filter(([, rounds]) => rounds > 0);
  const idle = Object.keys(boundaries).filter((name) => boundaries[name] === 0);
  const cards = [
    card(
      "Boundaries fired",
      countsTable(["boundary", "rounds"], fired),
      idle.length > 0 && sentence(`Never fired: ${idle.join(", ")}.`),
    ),
    card("Consumer", drawConsumer(consumer), countsTable(["warning", "rounds"], mostFirst(warnings))),
    documents.refused.length > 0 &&
      card(
        "Documents not read",
        bullets(documents.refused.map(({ file, reason }) => clipped(`${file}: ${reason}`, 400))),
      ),
    faults.length > 0 &&
      card(
        "Faults of the harness",
        bullets(
          faults.map(({ lifecycle, document, reason }) =>
            clipped(`Lifecycle ${lifecycle} (${document}), ${reason}`, 400),
          ),
        ),
      ),
  ];
  return markup`<div class="cards">${cards}</div>`;
}

function drawConsumer(consumer: Summary["consumer"]): Content {
  const { version, absent, sampleRate, loads, inherited, limitations, unclassified, byLimitation } = consumer;
  if (version === undefined) return sentence(`No consumer ran: ${absent}`);
  return [
    sentence(
      `${titleOfConsumer(consumer)}, on ${sampleRate < 1 ? `a sample of ${percent(sampleRate, 1)} of the rounds` : "every round"}.`,
    ),
    countsTable(
      ["class", "rounds"],
      [
        ["loads", loads],
        ["inherited from the source", inherited],
        ["known limitations", limitations],
        ...mostFirst(byLimitation).map(([name, rounds]) => [`of which ${name}`, rounds]),
        ["unclassified", unclassified],
      ],
    ),
  ];
}
