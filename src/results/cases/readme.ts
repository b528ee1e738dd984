import { shellPath } from "../../base/shell.js";
import { counted, printable, printableJson } from "../../base/text.js";
import { needsCounterparty } from "../../laws/handover.js";
import { laws } from "../../laws/laws.js";
import { causeOf } from "../../laws/signature.js";
import { sentenceOf } from "../excerpts/sentence.js";
import { sketchText } from "../excerpts/sketch.js";
import { shownFault } from "../findings/ids.js";
import { idPattern } from "../log/log-format.js";
import { keptLines, scrubbedHeadline } from "../privacy/record.js";
import { engineLines } from "./engine-output.js";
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

export const strictNote =
  "It needs a Strict document: the same one in the usual, Transitional namespaces does not show it.";

export function sizeInWords({ rounds, edits, paragraphs }: Size): string {
  return [counted(rounds, "round"), counted(edits, "edit"), counted(paragraphs, "paragraph")].join(", ");
}

/** Where only spaces differ they are drawn, as `·`. */
export function valueLines({ expected, actual }: { readonly expected: string; readonly actual: string }): string[] {
  const isOfSpaces = expected.replaceAll(" ", "") === actual.replaceAll(" ", "");
  const drawn = (value: string): string => (isOfSpaces ? value.replaceAll(" ", "·") : value);
  return [`  expected  ${drawn(expected)}`, `  got       ${drawn(actual)}`];
}

/** What was asked, what should have come of it, and what did. */
export function expectationOf({ description, sketch }: Pick<CaseFiles, "description" | "sketch">): string[] {
  const { during, path } = description.violation;
  const drawing = sketchText(sketch);
  return [
    sentenceOf(description),
    `On ${during}: ${causeOf({ signature: shownFault(description.violation).what })}.`,
    ...(path.length > 0 ? [path.join(" › ")] : []),
    ...valueLines(description.violation),
    ...(description.needsStrictDocument ? [strictNote] : []),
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

function callsOf({ calls }: Case): string[] {
  const lines = calls?.map(
    ({ during, input }, at) => `${input === 0 ? "before" : `call-${input}`}.docx → call-${at + 1}.docx   ${during}`,
  );
  return lines
    ? [
        "The law compares these calls, and any of them may be the wrong one. `calls` in `case.json` has their requests.",
        fenced(lines),
      ]
    : [];
}

function testsFor({ violation, engine }: Case): string[] {
  const quoted = (text: string): string => printableJson(text);
  const [folder, adapter] = [quoted(`cases/${violation.finding}`), quoted(engine.adapter ?? "YOUR_ADAPTER")];
  return [
    "## To keep it fixed",
    'Copy this folder into your project, and mend the path. For node:test, import `test` from `"node:test"` instead.',
    fenced(
      [
        'import assert from "node:assert/strict";',
        'import { replay } from "docx-laws";',
        'import { test } from "vitest";',
        "",
        `test(${quoted(violation.fault ?? violation.finding)}, { timeout: 60_000 }, async () => {`,
        `  const { outcome, report } = await replay(${folder}, { engine: ${adapter} });`,
        '  assert.equal(outcome, "fixed", report);',
        "});",
      ],
      "js",
    ),
    "For pytest:",
    fenced(
      [
        "import subprocess",
        "",
        "",
        `def test_${(violation.fault ?? violation.finding).replace(/\W/g, "_")}() -> None:`,
        `    command = ["npx", "--no", "laws", "replay", ${folder}, "--engine", ${adapter}]`,
        "    result = subprocess.run(command, capture_output=True, text=True)",
        "    assert result.returncode == 0, result.stdout + result.stderr",
      ],
      "python",
    ),
  ];
}

/** A bug report. Nothing that a document or an engine wrote is read as Markdown. */
export function readmeOf(files: CaseFiles): string {
  const { violation, engine, counterparty, request, alone } = files.description;
  const statement = laws.find(({ id }) => id === violation.law)?.statement;
  const engineFlag = engine.adapter ? "" : " --engine YOUR_ADAPTER";
  const blocks = [
    ...noticeOf(files.description),
    `# ${plain(engine.name)} breaks ${plain(violation.law)} (${plain(violation.finding)})`,
    ...(violation.fault && idPattern.test(violation.fault) ? [`Its narrow id is \`${violation.fault}\`.`] : []),
    `${statement ? `The law: ${statement} ` : ""}Found by docx-laws in version ${plain(engine.version)}.`,
    fenced(expectationOf(files)),
    ...(violation.stderr ? ["The engine's standard error:", fenced(engineLines(violation.stderr))] : []),
    "## To reproduce",
    stateOf(files.description),
    ...(counterparty ? [counterpartyIn(counterparty, violation)] : []),
    fenced([`laws replay ${shellPath(violation.finding)}${engineFlag}`], "sh"),
    "Give it the path of this folder. It exits with 1 while the fault is there, and with 0 once it is fixed.",
    `${alone ? "The whole case is one call" : "The call that went wrong is the one below"}: this request on \`input.docx\`${files.revised ? " and `revised.docx`, which its `edits` make from it" : ""}${
      files.output ? ", which gave `output.docx`" : ""
    }.${alone ? "" : " `case.json` lists the rounds that lead there from `source.docx`."}`,
    fenced(printableJson(request).split("\n"), "json"),
    ...callsOf(files.description),
    ...testsFor(files.description),
  ];
  return `${blocks.join("\n\n")}\n`;
}
