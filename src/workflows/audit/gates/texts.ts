// Conditions on the text that resolving everything would give.
import type { Decision } from "../../../base/protocol/requests.js";
import { clipped } from "../../../base/text.js";
import { policyOf } from "../../../oracles/model/policy.js";
import { resolve } from "../../../oracles/model/resolve.js";
import { selectWhere } from "../../../oracles/model/selection.js";
import { streamsOf } from "../../../oracles/proposals/streams.js";
import { memoized } from "../../../oracles/view/memoized.js";
import { isText } from "../../../oracles/view/sections.js";
import type { View } from "../../../oracles/view/view.js";
import { paragraphFormatOf, runFormatsIn } from "../inherited.js";
import { type Passage, passagesOf } from "../passages.js";
import { whereIs } from "../places.js";
import type { Remark } from "../result.js";
import { hasFormat } from "./format-patterns.js";
import { contains, occurrences } from "./phrases.js";
import type { Condition, FormatPattern } from "./schema.js";

/** Naming a place takes work, and only the first is shown. */
export type Match = () => Omit<Remark, "message">;

const resolvedBy = (decision: Decision): ((view: View) => View) =>
  memoized((view: View) =>
    resolve(
      view,
      decision,
      selectWhere(view, () => true),
      policyOf(),
    ),
  );
export const allResolved = { accepted: resolvedBy("accept"), rejected: resolvedBy("reject") };

/** A paragraph, or the paragraphs of a row, cell by cell. */
type Unit = readonly (readonly Passage[])[];

function groupedBy<Item>(items: readonly Item[], keyOf: (item: Item) => unknown): Item[][] {
  const groups = new Map<unknown, Item[]>();
  for (const each of items) if (!groups.get(keyOf(each))?.push(each)) groups.set(keyOf(each), [each]);
  return [...groups.values()];
}

/** The paragraphs of each story. */
const storiesIn = memoized((view: View): Passage[][] =>
  [...streamsOf(view)]
    .filter(([name, [first]]) => first && isText(first.section.story) && !/^(comment|unreferenced)/.test(name))
    .flatMap(([, stream]) => groupedBy(passagesOf(view, stream, false), ({ spot }) => spot.story)),
);

/** The units that can be each other's neighbours: the paragraphs of a story, or the rows of a table. */
function sequencesIn(view: View, unit: Condition["unit"]): Unit[][] {
  if (unit !== "row") return storiesIn(view).map((story) => story.map((each) => [[each]]));
  const depth = { table: -2, row: -1, cell: undefined };
  const stepsOf = ({ spot }: Passage): string[] => whereIs(spot).place.slice(0, -1);
  const keyOf = (level: keyof typeof depth) => (each: Passage) => stepsOf(each).slice(0, depth[level]).join();
  const inCells = storiesIn(view)
    .flat()
    .filter((each) => stepsOf(each).at(-1)?.startsWith("cell "));
  return groupedBy(inCells, keyOf("table")).map((table) =>
    groupedBy(table, keyOf("row")).map((row) => groupedBy(row, keyOf("cell"))),
  );
}

function textOf(unit: Unit, read: (passage: Passage) => string): string {
  return unit.map((cell) => cell.map(read).join(" ")).join(" | ");
}

/** With a stand-in for all that lacks the format, so that no phrase matches across it. */
function textWith(view: View, { mark, pieces }: Passage, format: FormatPattern): string {
  const [ofRun, ofParagraph] = [runFormatsIn(view, mark.token, mark.around), paragraphFormatOf(view, mark.token)];
  return pieces
    .map(({ token, text }) =>
      !text.trim() || hasFormat([...ofRun(token.format.rPr), ...ofParagraph], format) ? text : "\ufffc",
    )
    .join("");
}

function thingsLike({ things, pieces }: Passage, { kind, of }: NonNullable<Condition["holds"]>): number {
  if (kind === "note") return pieces.filter(({ token }) => token.element.name.endsWith("noteReference")).length;
  return things.filter(({ noun, detail }) => noun === (kind === "picture" ? "image" : kind) && contains(detail, of))
    .length;
}

export function matchesInText(after: View, condition: Condition): Match[] {
  const { level, accepted, rejected, story, format, number, holds } = condition;
  const view = allResolved[rejected ? "rejected" : "accepted"](after);
  const pattern = accepted ?? rejected;
  const countIn = (unit: Unit): number => {
    const held = holds && unit.flat().reduce((sum, each) => sum + thingsLike(each, holds), 0);
    if (!pattern || held === 0) return held ?? 0;
    const count = (read: (passage: Passage) => string): number => occurrences(textOf(unit, read), pattern);
    // Hidden text meets no demand, and escapes no ban.
    const shown = Math.max(
      count(({ visible }) => visible),
      level === "must-not" ? count(({ text }) => text) : 0,
    );
    return format && shown > 0
      ? Math.min(
          shown,
          count((each) => textWith(view, each, format)),
        )
      : shown;
  };
  const isEmpty = (unit: Unit): boolean =>
    unit.flat().every(({ visible, things }) => !visible.trim() && !things.some(({ noun }) => noun === "image"));
  return sequencesIn(view, condition.unit).flatMap((sequence) => {
    const units =
      condition.after || condition.before ? sequence.filter((each) => !isEmpty(each) || countIn(each) > 0) : sequence;
    const neighbour = (at: number): string | undefined => units[at] && textOf(units[at], ({ visible }) => visible);
    return units.flatMap((unit, at) => {
      const { spot, things } = unit.flat()[0] as Passage;
      const isWanted =
        spot.story.kind === (story ?? spot.story.kind) &&
        (number === undefined ||
          things.some(
            ({ noun, detail }) => noun === "clause number" && detail.replace(/\.$/, "") === number.replace(/\.$/, ""),
          )) &&
        (!condition.after || contains(neighbour(at - 1), condition.after)) &&
        (!condition.before || contains(neighbour(at + 1), condition.before));
      const match: Match = () => ({
        ...whereIs(spot),
        after: clipped(
          textOf(unit, ({ text }) => text),
          300,
        ),
      });
      return Array.from({ length: isWanted ? countIn(unit) : 0 }, () => match);
    });
  });
}
