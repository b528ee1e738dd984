import { clipped, counted, percent } from "../../base/text.js";
import { differingWords } from "./excerpts.js";
import { formatText } from "./formats.js";
import type { Audit, Change, DocumentAudit, Resolved, Score, Topic, Where } from "./result.js";

// The words that the terminal and the page share.

export function whose(author: string): string {
  return author ? `${author}'s` : "An unnamed reviewer's";
}

export function nounOf({ kind, replyTo }: Change): string {
  if (replyTo !== undefined) return "reply";
  return kind === "formatting" || kind === "structure" ? `change of ${kind}` : kind;
}

export function quoted(text: string): string {
  return `“${clipped(visible(text), 160)}”`;
}

/** Characters that take no room, or look like a space, would make two different texts look the same. */
export function visible(text: string): string {
  const named: Readonly<Record<string, string>> = { "\t": "→", "\n": "↵", "\u00a0": "°" };
  return text.replace(/[\t\n\u00a0\u00ad\u200b\u2060\ufeff]/g, (each) => named[each] ?? "¬");
}

export function placeText({ place, section, heading }: Where): string {
  return `${section ? `${section}, ` : ""}${place.join(" › ")}${heading ? `, under “${heading}”` : ""}`;
}

const longestWhole = 60;

/** A long replacement that keeps most of its words is told by the words that differ. */
function replacementText(deleted: string, inserted: string): string {
  const whole = `replaces ${quoted(deleted)} with ${quoted(inserted)}`;
  if (Math.max(deleted.length, inserted.length) <= longestWhole) return whole;
  const differing = differingWords(deleted, inserted);
  if (2 * differing.flat().join("").length > deleted.length + inserted.length) return whole;
  const edits = differing
    .slice(0, 4)
    .map(([was, is]) =>
      !was ? `adding ${quoted(is)}` : !is ? `dropping ${quoted(was)}` : `changing ${quoted(was)} to ${quoted(is)}`,
    );
  const rest = differing.length > edits.length ? [`${differing.length - edits.length} more`] : [];
  return `retypes “${clipped(visible(deleted), 40)}”, ${listText([...edits, ...rest]) || "with the same words"}`;
}

export function listText(items: readonly string[]): string {
  return new Intl.ListFormat("en-GB").format(items);
}

export function changeText(change: Change): string {
  const { kind, deleted, inserted, about, hidden, formats = [], replyTo } = change;
  const formatted = [...new Set(formats.map(({ property, to }) => formatText(property, to)))].slice(0, 6).join(", ");
  const on = about.replaceAll("¶", "") ? quoted(about) : "";
  const what = {
    insertion: () => `inserts ${quoted(inserted)}`,
    deletion: () => `deletes ${quoted(deleted)}`,
    replacement: () => replacementText(deleted, inserted),
    move: () => `moves ${quoted(inserted)}`,
    formatting: () =>
      `reformats ${on || "a paragraph, table or section"}${formatted && `: ${clipped(formatted, 160)}`}`,
    structure: () => "changes the shape of a table, an equation or a content control",
    comment: () =>
      `${replyTo === undefined ? `comments${on && ` on ${on}`}` : `replies to ${quoted(replyTo)}`}: ${quoted(inserted)}`,
  }[kind]();
  return `${change.author || "An unnamed reviewer"} ${what}${hidden ? " (HIDDEN TEXT)" : ""}`;
}

export const decisionTitles: Readonly<Record<Resolved["decision"], string>> = {
  accepted: "Accepted",
  rejected: "Rejected",
  superseded: "Replaced by a new change of formatting",
  gone: "Gone with the text around it",
  removed: "Comments removed",
  closed: "Comments closed",
  reopened: "Comments reopened",
};

export interface Answer {
  readonly state: "yes" | "no" | "unchecked";
  readonly text: string;
}

/** One line for each question that an audit answers. */
export function answersOf(document: DocumentAudit, { ignored, policy }: Audit): Answer[] {
  const { problems, authors, resolved, libreoffice, gates } = document;
  const answer = (wanted: Topic[], yes: string, no: (count: number) => string): Answer => {
    const count = problems.filter(({ topic }) => wanted.includes(topic)).length;
    return count > 0 ? { state: "no", text: no(count) } : { state: "yes", text: yes };
  };
  const untracked = (topic: Topic, what: string): Answer =>
    answer([topic], `No untracked change of ${what}`, (count) => `${counted(count, "untracked change")} of ${what}`);
  const signed = authors.length > 0 ? `All new work is by ${authors.join(", ")}` : "No new tracked change or comment";
  const loading: Record<typeof libreoffice, Answer> = {
    loads: { state: "yes", text: "LibreOffice loads it" },
    fails: { state: "no", text: "LibreOffice does not load all of it" },
    excused: { state: "unchecked", text: "LibreOffice does not load all of it, through no fault of this edit" },
    "not-checked": { state: "unchecked", text: "Not opened in LibreOffice" },
  };
  const defects = problems.filter(({ topic }) => topic === "validity").length - Number(libreoffice === "fails");
  return [
    untracked("wording", "wording"),
    untracked("structure", "structure or objects"),
    ignored.length > 0
      ? { state: "unchecked", text: "Formatting was not compared" }
      : untracked("formatting", "formatting"),
    answer(
      ["earlier-work"],
      resolved.length > 0 ? "Earlier work is intact, or settled as listed" : "Earlier work is intact",
      (count) => `Earlier work is disturbed in ${counted(count, "place")}`,
    ),
    answer(["authorship"], signed, () => "New work is under the wrong name"),
    defects > 0
      ? { state: "no", text: `${counted(defects, "new defect")} in the file` }
      : { state: "yes", text: "No new defect in the file" },
    loading[libreoffice],
    ...(gates ? [answer(["gates"], "The task's conditions are met", () => "The task's conditions are not met")] : []),
    ...(policy || problems.some(({ topic }) => topic === "policy")
      ? [answer(["policy"], "The policy is kept", (count) => `The policy is broken in ${counted(count, "place")}`)]
      : []),
  ];
}

export function verdictText({ verdict, problems }: DocumentAudit): string {
  return { passed: "Passed", failed: `Failed: ${counted(problems.length, "problem")}`, "no-verdict": "Not audited" }[
    verdict
  ];
}

export function totalsText({ documents }: Audit): string {
  const count = (wanted: string): number => documents.filter(({ verdict }) => verdict === wanted).length;
  return `${counted(documents.length, "document")}: ${count("passed")} passed, ${count("failed")} failed, ${count("no-verdict")} not audited`;
}

export function scoreLines({
  proposals,
  reproduced,
  made,
  calledFor,
  decisions,
}: Omit<Score, "missed" | "uncalledFor">): string[] {
  const { wanted, made: taken, agreed } = decisions;
  return [
    proposals > 0
      ? `${reproduced} of the reference's ${counted(proposals, "proposal")} reproduced (${percent(reproduced, proposals)})`
      : "The reference proposes nothing",
    ...(made > 0
      ? [`${calledFor} of ${counted(made, "change")} called for (precision ${percent(calledFor, made)})`]
      : []),
    ...(wanted + taken > 0
      ? [`${agreed} of the reference's ${counted(wanted, "decision")} taken, and ${counted(taken - agreed, "other")}`]
      : []),
  ];
}

/** What a batch comes to. */
export function batchLines({ causes, conditions, against }: Audit): string[] {
  const macro = against?.macro == null ? "" : ` pooled; ${percent(against.macro, 1)} averaged by document`;
  return [
    ...Object.entries(causes).map(([cause, count]) => `Failed on ${cause}: ${counted(count, "document")}`),
    ...conditions.map(
      ({ level, description, documents, passed }) =>
        `${level.toUpperCase()} ${description}: passed in ${passed} of ${documents}`,
    ),
    ...(against ? scoreLines(against).map((line, at) => (at === 0 ? line + macro : line)) : []),
  ];
}
