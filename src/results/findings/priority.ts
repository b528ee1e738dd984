import { laws } from "../../laws/laws.js";
import type { Priority } from "../../laws/priority.js";
import { priorities } from "../../laws/priority.js";
import { causeOf } from "../../laws/signature.js";
import { sortNamed } from "../../oracles/diff/difference.js";
import { severityOf } from "../../oracles/diff/severity.js";
import { compareText } from "../../oracles/view/element.js";
import type { LoggedViolation } from "../log/log-format.js";
import type { Finding } from "./format.js";

const ofSeverity: readonly Priority[] = [
  "text lost",
  "text changed",
  "content lost",
  "revisions",
  "structure",
  "formatting",
];

/** The causes that a law names, where the others are named by the difference. */
const ofCause: readonly (readonly [RegExp, Priority])[] = [
  [/ left$| answered both ways$/, "revisions"],
  [/^(table|comment|note or header|field|equation|link or control|drawing|other content) changed$/, "content lost"],
  [/^(note left behind|marker lost or moved)$/, "structure"],
  [/ format changed$/, "formatting"],
];

type Named = Pick<Finding, "law" | "signature">;

export function priorityOf(finding: Named): Priority {
  const cause = causeOf(finding);
  const named = ofCause.find(([pattern]) => pattern.test(cause))?.[1];
  return (
    laws.find(({ id }) => id === finding.law)?.priority ??
    named ??
    ofSeverity[severityOf(sortNamed(cause))] ??
    "other parts"
  );
}

/** Those that fail the run come first. */
export function byPriority(findings: readonly Finding[]): Finding[] {
  const rank = (finding: Finding): number =>
    priorities.indexOf(priorityOf(finding)) + (finding.known ? priorities.length : 0);
  return findings.toSorted((a, b) => rank(a) - rank(b) || b.count - a.count || compareText(a.id, b.id));
}

const plainWords: ReadonlyMap<string, string> = new Map(
  Object.entries({
    rPr: "Run format changed",
    pPr: "Paragraph format changed",
    mathPr: "Equation format changed",
    sectPr: "Section format changed",
    pairing: "Ranges paired differently",
  }),
);

const nouns: ReadonlyMap<string, string> = new Map(
  Object.entries({
    p: "paragraph",
    tbl: "table",
    tr: "row",
    tc: "cell",
    br: "break",
    sdt: "content control",
    sectPr: "section",
    ins: "insertion",
    del: "deletion",
  }),
);

/** Such as `Text lost on saving`. */
export function titleOf(finding: Named & Pick<LoggedViolation, "during" | "fault" | "details">): string {
  const { law, during } = finding;
  const cause = causeOf(finding);
  if (law === "totality") return `The engine failed on ${during}`;
  if (law === "validity") return `A new defect (${cause}) on ${during}`;
  if (law === "refusal") return `${capitalised(during)}: ${cause}`;
  const fault = finding.details?.find(({ id }) => id === finding.fault);
  if (fault) return `${capitalised(fault.what.replace(/^words /, "text "))} on ${during}`;
  return `${plainWords.get(cause) ?? capitalised(cause.replace(/^\w+/, (name) => nouns.get(name) ?? name))} on ${during}`;
}

/** The name of an element keeps its case. */
function capitalised(text: string): string {
  return /^[a-z'-]+( |$)/.test(text) ? text.charAt(0).toUpperCase() + text.slice(1) : text;
}
