import { Trace } from "../../oracles/boundaries/trace.js";
import { contextOf } from "../../oracles/diff/normalize.js";
import type { Proposal } from "../../oracles/proposals/proposals.js";
import { type Placed, streamsOf } from "../../oracles/proposals/streams.js";
import { tablesAfter } from "../../oracles/token-rules/token-rules.js";
import { memoized } from "../../oracles/view/memoized.js";
import { isChange, type Revision, slotChanged } from "../../oracles/view/revision.js";
import { opens, type Token, textOf } from "../../oracles/view/token.js";
import type { Story, TableStyles, View } from "../../oracles/view/view.js";
import { adds, removes } from "./atoms.js";
import type { Comment } from "./comments.js";
import { formatChanges } from "./formats.js";
import { hidingFormatsIn, isUnseen } from "./inherited.js";
import { isFormatting } from "./lineage.js";
import { thingsAt } from "./objects.js";
import { spotOf, whereIs } from "./places.js";
import type { Change, FormatChange } from "./result.js";

/** For each revision, the tokens that it covers: its own, and those of a row, note or text box that it adds or removes. */
const coverageIn = memoized((view: View): Map<Revision, [order: number, Placed][]> => {
  const coverage = new Map<Revision, [number, Placed][]>();
  [...streamsOf(view).values()].flat().forEach((placed, order) => {
    const outer = placed.around.flatMap(({ revisions }) => revisions.filter((each) => adds(each) || removes(each)));
    for (const each of new Set([...outer, ...placed.token.revisions]))
      if (!coverage.get(each)?.push([order, placed])) coverage.set(each, [[order, placed]]);
  });
  return coverage;
});

export function coveredBy(view: View, revisions: readonly Revision[]): Placed[] {
  const entries = new Map(revisions.flatMap((each) => coverageIn(view).get(each) ?? []));
  return [...entries].sort(([a], [b]) => a - b).map(([, placed]) => placed);
}

export function textCoveredBy(view: View, revisions: readonly Revision[]): string {
  return coveredBy(view, revisions).map(shown).join("");
}

function shown({ token, around, section, at }: Placed): string {
  if (around.some((each) => opens(each, "mc:Fallback") || opens(each, "m:oMath")))
    return token.element.name === "m:t" ? token.text : "";
  if (token.kind === "mark") return "¶";
  if (token.element.name === "w:instrText") return `{${token.text}}`;
  if (token.element.name.endsWith("noteReference")) return "[note]";
  const things = thingsAt(section.story.tokens, at).filter(({ noun }) => noun !== "table cell");
  return (
    textOf(token) + things.map(({ noun, detail }) => `[${noun}${noun === "link" ? ` to ${detail}` : ""}]`).join("")
  );
}

/** Some proposals hold a grid change, which has no author. */
export function authorOf(revisions: readonly Revision[]): string {
  return revisions.find(({ author }) => author)?.author ?? "";
}

export function revisionsOf(proposal: Proposal): Revision[] {
  return proposal.map(({ revision }) => revision);
}

export function describeChange(view: View, revisions: readonly Revision[]): Change {
  const covered = coveredBy(view, revisions);
  const [added, removed] = [revisions.filter(adds), revisions.filter(removes)];
  const kind = kindOf(revisions, added.length > 0, removed.length > 0);
  const first = covered.find(({ token }) => token.kind !== "marker") ?? (covered[0] as Placed);
  // Some engines mark only the letters that differ, which nobody can read.
  const [lead, tail] = kind === "replacement" ? [wordPart(first, -1), wordPart(covered.at(-1) as Placed, 1)] : ["", ""];
  const [was, is] = [textCoveredBy(view, removed), textCoveredBy(view, added)];
  const isJoined = (pattern: RegExp): boolean => pattern.test(was) || pattern.test(is);
  const whole = (text: string): string =>
    (isJoined(/^[\p{L}\p{N}]/u) ? lead : "") + text + (isJoined(/[\p{L}\p{N}]$/u) ? tail : "");
  const formats = formatsChangedBy(view, covered, new Set(revisions));
  const hidden = covered.some((placed) => !placed.token.revisions.some(removes) && isHidden(view, placed));
  return {
    kind,
    author: authorOf(revisions),
    date: revisions.find(({ date }) => date)?.date ?? "",
    ...whereIs(spotOf(view, first)),
    deleted: whole(was),
    inserted: whole(is),
    about: textCoveredBy(view, revisions.filter(isFormatting)),
    ...(formats.length > 0 && { formats }),
    ...(hidden && { hidden }),
  };
}

/** The token less what the boundaries leave aside, such as a font that it would have anyway. */
function asCompared(view: View, { token, section: { story }, at, around }: Placed): Token {
  const mark = token.level === "run" ? [marksIn(story)[at] as Token] : [];
  const tables = around.reduce<TableStyles>((open, each) => tablesAfter(each, open), []);
  return view.tokenRules.apply([token, ...mark], true, contextOf(view), new Trace(), tables)[0] ?? token;
}

function formatsRecordedIn({ revisions, format }: Token, index: number): FormatChange[] {
  const record = revisions[index];
  return record && isChange(record.kind) ? formatChanges(record.snapshot, format[slotChanged[record.kind]]) : [];
}

function formatsChangedBy(view: View, covered: readonly Placed[], revisions: ReadonlySet<Revision>): FormatChange[] {
  const all = covered.flatMap((placed) =>
    placed.token.revisions.flatMap((each, index) => {
      if (!revisions.has(each)) return [];
      if (each.of === "numbering" && each.kind === "ins")
        return formatChanges(
          [],
          placed.token.format.pPr?.filter(({ name }) => name === "w:numPr"),
        );
      const written = formatsRecordedIn(placed.token, index);
      if (written.length < 2) return written;
      const felt = new Set(formatsRecordedIn(asCompared(view, placed), index).map(({ property }) => property));
      return felt.size > 0 ? written.filter(({ property }) => felt.has(property)) : written;
    }),
  );
  return [...new Map(all.map((each) => [JSON.stringify(each), each])).values()];
}

function kindOf(revisions: readonly Revision[], inserts: boolean, deletes: boolean): Change["kind"] {
  if (inserts && deletes)
    return revisions.some(({ kind }) => kind === "ins" || kind === "del") ? "replacement" : "move";
  if (inserts || deletes) return inserts ? "insertion" : "deletion";
  return revisions.every(isFormatting) ? "formatting" : "structure";
}

/** The letters and digits that stand unmarked on one side of a token. */
function wordPart({ section: { story }, at }: Placed, step: 1 | -1): string {
  let text = "";
  for (let next = at + step; story.tokens[next]?.kind === "text" && text.length < 40; next += step) {
    const token = story.tokens[next];
    if (!token || token.revisions.some(removes)) break;
    text = step > 0 ? text + token.text : token.text + text;
  }
  return (step > 0 ? /^(?:[\p{L}\p{N}]|[.,](?=\d))*/u : /(?:[\p{L}\p{N}]|(?<=\d)[.,])*$/u).exec(text)?.[0] ?? "";
}

/** For each token, the mark that ends its paragraph. */
const marksIn = memoized(({ tokens }: Story): Token[] => {
  const marks = [...tokens];
  for (let at = marks.length - 2; at >= 0; at--) if (tokens[at]?.kind !== "mark") marks[at] = marks[at + 1] as Token;
  return marks;
});

function isHidden(view: View, { token, section: { story }, at, around }: Placed): boolean {
  return textOf(token).trim() !== "" && isUnseen(hidingFormatsIn(view, marksIn(story)[at] as Token, around)(token));
}

export function describeComment({ author, date, text, shown, spot, label, replyTo }: Comment): Change {
  return {
    kind: "comment",
    author,
    date,
    ...(spot ? whereIs(spot) : { place: [label] }),
    deleted: "",
    inserted: text,
    about: shown,
    ...(replyTo !== undefined && { replyTo }),
  };
}
