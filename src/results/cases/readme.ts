import { shellPath } from "../../base/shell.js";
import { counted, printable, printableJson } from "../../base/text.js";
import { needsCounterparty } from "../../laws/handover.js";
import { laws } from "../../laws/laws.js";
import { sentenceOf } from "../excerpts/sentence.js";
import { sketchText } from "../excerpts/sketch.js";
import { keptLines, scrubbedHeadline } from "../privacy/record.js";
import type { Case, CaseFiles, Size } from "./format.js";

/** Markdown reads nothing inside a fence that is longer than any run of backticks in it. */
function fenced(lines: readonly string[], language = "text"): string {
  const text = lines.map(printable).join("\n");
  const fence = "`".repeat((text.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length + 1), 3));
  return `${fence}${language}\n${text}\n${fence}`;
}

/** For a name in running text, which may come from a stranger. */
function plain(text: string): string {
  return printable(text).replace(/[^\p{L}\p{N} -]/gu, (sign) => `&#${sign.codePointAt(0)};`);
}

export function sizeInWords({ rounds, edits, paragraphs }: Size): string {
  return [counted(rounds, "round"), counted(edits, "edit"), counted(paragraphs, "paragraph")].join(", ");
}

/** What was asked, what should have come of it, and what did. */
export function expectationOf({ description, sketch }: Pick<CaseFiles, "description" | "sketch">): string[] {
  const { during, signature, path, expected, actual } = description.violation;
  const drawing = sketchText(sketch);
  return [
    sentenceOf(description),
    `On ${during}: ${signature.replace(/^\w+: /, "")}.`,
    ...(path.length > 0 ? [path.join(" › ")] : []),
    `  expected  ${expected}`,
    `  got       ${actual}`,
    ...(drawing.length > 0 ? ["", ...drawing] : []),
  ].map(printable);
}

function stateOf({ size, shrunk, shrinkFailed, flaky }: Case): string {
  return [
    size && `The case has ${sizeInWords(size)}.`,
    shrunk && `It was found with ${sizeInWords(shrunk.from)}.`,
    shrinkFailed
      ? "Shrinking ended in a fault of docx-laws itself, which `LAWS_DEBUG=1 laws shrink` shows."
      : !shrunk?.finished && "`laws shrink` may make it smaller.",
    flaky && `**It is flaky:** the fault showed in ${flaky.seen} of ${flaky.tries} further tries.`,
  ]
    .filter(Boolean)
    .join(" ");
}

function noticeOf({ scrubbed }: Case): string[] {
  if (!scrubbed)
    return [
      "> **This case holds text of the source document.** Read it before you share it, or run `laws shrink --scrub` on it.",
    ];
  return [`> **${scrubbedHeadline(scrubbed)}**`, ...(scrubbed.kept.length > 0 ? [fenced(keptLines(scrubbed))] : [])];
}

function counterpartyIn({ name, version, adapter }: Case["engine"], violation: Case["violation"]): string {
  const who = `${plain(name)} ${plain(version)}`;
  if (!needsCounterparty(violation))
    return `It was found on a file that ${who} had saved. That is not needed to replay it.`;
  return `It is about how ${who} reads the engine's file, and needs that to replay${adapter ? "" : ": name it with `--counterparty`"}.`;
}

/** A bug report. Nothing that a document or an engine wrote is read as Markdown. */
export function readmeOf(files: CaseFiles): string {
  const { violation, engine, counterparty, request, alone } = files.description;
  const statement = laws.find(({ id }) => id === violation.law)?.statement;
  const engineFlag = engine.adapter ? "" : " --engine YOUR_ADAPTER";
  const blocks = [
    ...noticeOf(files.description),
    `# ${plain(engine.name)} breaks ${plain(violation.law)} (${plain(violation.finding)})`,
    `${statement ? `The law: ${statement} ` : ""}Found by docx-laws in version ${plain(engine.version)}.`,
    fenced(expectationOf(files)),
    ...(violation.stderr ? ["The engine's standard error:", fenced(violation.stderr.trimEnd().split(/\r?\n/))] : []),
    "## To reproduce",
    stateOf(files.description),
    ...(counterparty ? [counterpartyIn(counterparty, violation)] : []),
    fenced([`laws replay ${shellPath(violation.finding)}${engineFlag}`], "sh"),
    "Give it the path of this folder. It exits with 1 while the fault is there, and with 0 once it is fixed.",
    `${alone ? "The whole case is one call" : "The call that went wrong is the one below"}: this request on \`input.docx\`${files.revised ? " and `revised.docx`, which its `edits` make from it" : ""}${
      files.output ? ", which gave `output.docx`" : ""
    }.${alone ? "" : " `case.json` lists the rounds that lead there from `source.docx`."}`,
    fenced(printableJson(request).split("\n"), "json"),
  ];
  return `${blocks.join("\n\n")}\n`;
}
