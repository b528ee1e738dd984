// The same tables, for the terminal and as a page.
import { join, relative, sep } from "node:path";
import { clipped, counted, number, percent, table } from "../../../base/text.js";
import { card, page, scrolling } from "../../../reports/html/page.js";
import { type Content, markup } from "../../../reports/markup.js";
import { trialFolder } from "../log.js";
import type { Spread, Summary } from "./summary.js";

type Rows = string[][];

const share = (value: number | null): string => (value === null ? "–" : percent(value, 1));
const points = (value: number): string => `${value > 0 ? "+" : ""}${(100 * value).toFixed(1)}`;

function spread(given: Spread | null, digits = 0): string {
  const shown = (value: number): string => (digits > 0 ? value.toFixed(digits) : number(Math.round(value)));
  return given ? `${shown(given.median)} (${shown(given.low)} to ${shown(given.high)})` : "–";
}

function tablesOf({ arms, tasks, differences }: Summary): [title: string, rows: Rows][] {
  const cell = ({ passed, trials, declined }: Summary["tasks"][number]): string =>
    `${passed} of ${trials}${declined > 0 ? `, ${declined} declined` : ""}`;
  const all: [string, Rows][] = [
    [
      "Tasks",
      [
        ["task", ...arms.map(({ name }) => name)],
        ...[...new Set(tasks.map(({ id }) => id))].map((id) => [
          id,
          ...tasks.filter((each) => each.id === id).map(cell),
        ]),
      ],
    ],
    [
      "Arms",
      [
        ["arm", "model", "passed", "rate (95% interval)", "declined", "quarantined", "flagged"],
        ...arms.map((each) => [
          each.name,
          each.model ?? "–",
          `${each.passed} of ${each.trials}`,
          `${percent(each.passed, each.trials)} (${each.interval.map(share).join(" to ")})`,
          ...[each.declined, each.quarantined, each.flagged].map(String),
        ]),
      ],
    ],
    [
      "For each trial: the median, and the middle half",
      [
        ["arm", "seconds", "turns", "tokens", "dollars"],
        ...arms.map((each) => [
          each.name,
          spread(each.seconds, 1),
          spread(each.turns),
          spread(each.tokens),
          spread(each.cost, 3),
        ]),
      ],
    ],
    [
      "The reference's proposals",
      [
        ["arm", "reproduced", "by trial", "precision"],
        ...arms.map(({ name, proposals: { micro, macro, precision } }) => [
          name,
          ...[micro, macro, precision].map(share),
        ]),
      ],
    ],
    [
      "Paired differences in the pass rate",
      [
        ["arm", "against", "points (95% interval)"],
        ...differences.map(({ arms: [a, b], difference, interval }) => [
          b,
          a,
          points(difference) + (interval ? ` (${interval.map(points).join(" to ")})` : ""),
        ]),
      ],
    ],
  ];
  return all.filter(([, rows]) => rows.length > 1);
}

function caveatsOf({ seed, trials, limits, isDirectional, missing, outages, spent }: Summary): string[] {
  return [
    `Seed ${seed}, ${counted(trials, "trial")} of each task, each within ${limits.turns} turns, ${limits.seconds} s and $${limits.spend}. The ledger has $${spent.toFixed(2)}.`,
    ...(isDirectional ? ["Directional: with fewer than three trials, these figures are no measurement."] : []),
    ...(missing > 0 ? [`Incomplete: the run lacks ${counted(missing, "trial")}. Go on with --resume.`] : []),
    ...[...new Set(outages.map(({ reason }) => `Quarantined, and not counted: ${clipped(reason, 200)}`))].slice(0, 5),
  ];
}

const titleOf = ({ task, label, trial, outcome }: Summary["remarkable"][number]): string =>
  `${task}, ${label}, trial ${trial}, ${outcome}`;
const remarksOf = ({ reason, flags }: Summary["remarkable"][number]): string =>
  [reason ?? "", ...flags.map((each) => `Flagged: ${each}.`)].join(" ").trim();

export function benchReport(summary: Summary): string[] {
  const { remarkable } = summary;
  return [
    ...remarkable.slice(0, 10).map((each) => `${titleOf(each)}: ${clipped(remarksOf(each), 200)}`),
    ...(remarkable.length > 10 ? [`… and ${remarkable.length - 10} more, in the HTML report.`] : []),
    ...tablesOf(summary).flatMap(([title, rows]) => ["", title, ...table(rows)]),
    "",
    ...caveatsOf(summary),
  ];
}

/** `home` is the folder that the page will lie in. */
export function benchPage(summary: Summary, home: string): string {
  const drawn = ([head = [], ...rows]: Rows): Content =>
    scrolling(
      head.join(", "),
      markup`<table class="counts"><thead><tr>${head.map((each) => markup`<th scope="col">${each}</th>`)}</tr></thead>
    <tbody>${rows.map(([name, ...cells]) => markup`<tr><th scope="row">${name}</th>${cells.map((each) => markup`<td>${each}</td>`)}</tr>\n`)}</tbody></table>`,
    );
  const item = (each: Summary["remarkable"][number]): Content => {
    const link = (file: string, text: string): Content =>
      markup` <a href="${relative(home, join(each.run, trialFolder(each), file))
        .split(sep)
        .map(encodeURIComponent)
        .join("/")}">${text}</a>`;
    return markup`<li><b>${titleOf(each)}</b>: ${remarksOf(each)}${each.hasAudit && link("audit.html", "audit")}${link("transcript.txt", "transcript")}</li>\n`;
  };
  const pins = summary.arms.map(
    ({ name, command, versions }) =>
      markup`<li><b>${name}</b>: <code>${command.join(" ")}</code> ${Object.entries(versions)
        .map((each) => each.join(" "))
        .join(", ")}</li>`,
  );
  const [tasks, ...others] = tablesOf(summary).map(([title, rows]) => card(title, drawn(rows)));
  const title = summary.arms.map(({ name, passed, trials }) => `${name}: ${passed} of ${trials}`).join(" · ");
  return page(
    `${title} · docx-laws bench`,
    markup`<header class="stack"><p class="soft"><b>docx-laws</b> bench</p><h1>${title}</h1>${caveatsOf(summary).map((each) => markup`<p>${each}</p>`)}</header>
    <main><h2>Results</h2>${others}${tasks}${summary.remarkable.length > 0 && card("Failures and flags", markup`<ul>${summary.remarkable.map(item)}</ul>`)}${card("What was run", markup`<ul>${pins}</ul>`)}</main>`,
  );
}
