import { inOneLine, printable } from "../../base/text.js";
import { markedTexts } from "./marked.js";
import type { Audit, Change, DocumentAudit, Remark } from "./result.js";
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

const [mostProblems, mostListed] = [30, 20];
const signs = { passed: "✓", failed: "✗", "no-verdict": "?", yes: "✓", no: "✗", unchecked: "–" };

export function auditReport(audit: Audit): string[] {
  const { documents } = audit;
  const [only] = documents;
  if (only && documents.length === 1) return documentLines(only, audit).map(printable);
  const brief = (each: DocumentAudit): string[] => [
    titleOf(each),
    ...problemLines(each),
    ...(each.against ? scoreLines(each.against).map((line) => `  ${line}`) : []),
  ];
  const ordered = documents.toSorted((a, b) => Number(a.verdict === "passed") - Number(b.verdict === "passed"));
  const ignored = audit.ignored.map((each) => `Not compared: ${each}`);
  return [...ordered.flatMap(brief), "", totalsText(audit), ...ignored, ...batchLines(audit)].map(printable);
}

function titleOf(document: DocumentAudit): string {
  return `${signs[document.verdict]} ${document.name}  ${verdictText(document)}`;
}

function listed<Item>(items: readonly Item[], most: number, linesOf: (item: Item) => string[]): string[] {
  const rest = items.length > most ? [`  … and ${items.length - most} more, which --json gives`] : [];
  return [...items.slice(0, most).flatMap(linesOf), ...rest];
}

export function remarkLines(remark: Remark): string[] {
  const texts = markedTexts(remark, 300).map(
    ([name, spans]) =>
      `    ${name.padEnd(6)}  ${spans.map(({ text, differs }) => (differs ? `«${text}»` : text)).join("")}`,
  );
  return [
    `  ${remark.message}${remark.rule ? ` [${remark.rule}]` : ""}`,
    ...(remark.place.length > 0 ? [`    ${placeText(remark)}`] : []),
    ...texts,
  ];
}

function problemLines({ error, problems }: DocumentAudit): string[] {
  return [...(error ? [`  ${error}`] : []), ...listed(problems, mostProblems, remarkLines)];
}

function documentLines(document: DocumentAudit, audit: Audit): string[] {
  const { error, proposed, resolved, against, notes, boundaries, gates = [] } = document;
  const section = (title: string, lines: string[]): string[] => (lines.length > 0 ? ["", title, ...lines] : []);
  const changes = (items: readonly Change[]): string[] =>
    listed(items, mostListed, (each) => [`  ${changeText(each)}  (${placeText(each)})`]);
  const saved = boundaries.length > 0 ? [`  Left aside as what a save does by itself: ${boundaries.join(", ")}`] : [];
  return [
    titleOf(document),
    ...problemLines(document),
    ...(error ? [] : ["", ...answersOf(document, audit).map(({ state, text }) => `${signs[state]} ${text}`)]),
    ...section("Proposed", changes(proposed)),
    ...Object.entries(decisionTitles).flatMap(([wanted, title]) =>
      section(title, changes(resolved.filter(({ decision }) => decision === wanted))),
    ),
    ...section(
      "Conditions",
      gates.map(
        ({ level, description, matches, passed }) =>
          `  ${passed ? "✓" : "✗"} ${level.toUpperCase()} ${inOneLine(description)}  (found ${matches})`,
      ),
    ),
    ...(against
      ? [
          "",
          ...scoreLines(against),
          ...section("Not reproduced", changes(against.missed)),
          ...section("Not in the reference", changes(against.uncalledFor)),
        ]
      : []),
    ...section("Notes", [...listed(notes, mostListed, remarkLines), ...saved]),
  ];
}
