import { existsSync, readdirSync } from "node:fs";
import { wilson } from "../../dist/base/intervals.js";
import { shipped } from "../../dist/base/system/locations.js";
import { counted, number, percent } from "../../dist/base/text.js";
import { rateText } from "../../dist/reports/comparison.js";
import { unfolded } from "../../dist/results/findings/grouping.js";
import type { Standing } from "./standing.js";

const rate = (hits: number, trials: number): string => rateText({ hits, trials, interval: wilson(hits, trials) });
const titleOf = ({ name, summary }: Standing): string =>
  name.startsWith("control") ? `_${name}_` : `${name} ${summary.engine.version}`;

function table(headings: readonly string[], rows: readonly (readonly string[])[]): string {
  return [headings, headings.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

function confirmedCases({ name, summary }: Standing, from: string): string {
  const folder = shipped("reports", "findings", name);
  const heading = `${name}-${summary.engine.version.replaceAll(".", "")}`;
  return existsSync(folder) ? `[${readdirSync(folder).length}](${from}findings/README.md#${heading})` : "";
}

function overview(standings: readonly Standing[], from: string): string {
  const rows = standings.map((standing) => {
    const { summary, editing } = standing;
    const edits = Object.values(summary.edits);
    const sum = (of: (edit: (typeof edits)[number]) => number): number =>
      edits.reduce((total, edit) => total + of(edit), 0);
    const [declined, made] = [
      sum((edit) => edit.refused + edit.unsupported),
      sum((edit) => edit.applied + edit.failed),
    ];
    return [
      titleOf(standing),
      editing.rounds > 0 ? `${rate(editing.clean, editing.rounds)} of ${number(editing.rounds)}` : "no edit made",
      `${summary.capabilities.edits.length} of ${edits.length}`,
      percent(declined, declined + made),
      number(summary.findings.length),
      confirmedCases(standing, from),
    ];
  });
  return table(
    [
      "Engine",
      "Rounds with an edit that broke no law",
      "Kinds of edit",
      "Edits declined",
      "Findings",
      "Confirmed cases",
    ],
    rows,
  );
}

export function headline(engines: readonly Standing[]): string {
  const rows = engines.map((standing) => [
    titleOf(standing),
    String(standing.summary.capabilities.edits.length),
    standing.editing.rounds > 0
      ? `${Math.round((100 * standing.editing.clean) / standing.editing.rounds)}% of ${standing.editing.rounds}`
      : "no edit made",
    confirmedCases(standing, "reports/"),
  ]);
  return table(["Engine", "Kinds of edit", "Rounds with an edit that broke no law", "Confirmed faults"], rows);
}

function byLaw(standings: readonly Standing[]): string {
  const rows = Object.keys(standings[0]?.summary.laws ?? {}).map((law) => [
    `\`${law}\``,
    ...standings.map(({ summary }) => {
      const { held = 0, violated = 0 } = summary.laws[law] ?? {};
      return held + violated > 0 ? `${rate(held, held + violated)} of ${number(held + violated)}` : "not exercised";
    }),
  ]);
  return table(["Law", ...standings.map(titleOf)], rows);
}

function refusals(standings: readonly Standing[]): string {
  const verbs = ["save", "apply", "resolve", "compare"];
  const rows = standings.map((standing) => [
    titleOf(standing),
    ...verbs.map((verb) => {
      const { ok = 0, refused = 0, unsupported = 0, error = 0 } = standing.summary.replies[verb] ?? {};
      const all = ok + refused + unsupported + error;
      return all > 0 ? `${rate(refused + unsupported, all)} of ${number(all)}` : "not asked";
    }),
  ]);
  return table(["Engine", ...verbs], rows);
}

function untested(standing: Standing): string {
  const { notTested, habits, findings, digest } = standing.summary;
  const symptoms = unfolded(findings).length - findings.length;
  return [
    `**${titleOf(standing)}** does not declare: ${notTested.join(", ")}.`,
    ...habits.map((habit) => `It ${habit}.`),
    ...(symptoms > 0 ? [`Under its findings lie ${counted(symptoms, "further symptom")}.`] : []),
    `Digest \`${digest.slice(0, 16)}\`.`,
  ].join(" ");
}

export function scoreboard(engines: readonly Standing[], controls: readonly Standing[]): string {
  const { header, summary } = engines[0] as Standing;
  const { seed, lifecycles, corpus, generatorVersion, toolVersion, consumer } = header;
  const fours = Array.from({ length: Math.ceil(engines.length / 4) }, (_, at) => engines.slice(4 * at, 4 * at + 4));
  const blocks = [
    "# Scoreboard",
    "**This is our own run, and Microsoft Word was not consulted.** The engines' maintainers have not been asked, and the adapters are ours. `npm run scoreboard` writes this page from the logs, by [this method](../docs/concepts/verdicts.md#the-scoreboard).",
    `Each engine played ${lifecycles} lifecycles of seed ${seed}, on ${summary.documents.used} of ${corpus.documents} public documents (digest \`${corpus.digest.slice(0, 12)}\`), with docx-laws ${toolVersion}, generator ${generatorVersion} and LibreOffice ${consumer.version}. In brackets is each rate's 95% interval. The rows in italics are the floor: engines that do nothing right.`,
    overview([...engines, ...controls], ""),
    "An engine that declares more, or declines less, has more to get wrong. The programs aim at awkward places, so these are not the rates of everyday use.",
    "## Rounds in which each law held",
    ...fours.map(byLaw),
    "## The floor",
    "A law that holds for these says little on its own.",
    byLaw(controls),
    "## Possible requests that were declined",
    refusals([...engines, ...controls]),
    "## What was not tested",
    ...engines.map(untested),
  ];
  return `${blocks.join("\n\n")}\n`;
}
