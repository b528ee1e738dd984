import type { Decision } from "../../base/protocol/requests.js";
import { clipped } from "../../base/text.js";
import { policyOf } from "../../oracles/model/policy.js";
import { resolve } from "../../oracles/model/resolve.js";
import { selectWhere } from "../../oracles/model/selection.js";
import { streamsOf } from "../../oracles/proposals/streams.js";
import { isText } from "../../oracles/view/sections.js";
import type { View } from "../../oracles/view/view.js";
import type { ChangePattern, Condition, Gates, Pattern } from "./conditions-schema.js";
import { type Passage, passagesOf } from "./passages.js";
import { whereIs } from "./places.js";
import type { Proposed } from "./proposed.js";
import type { GateOutcome, Problem, Remark } from "./result.js";
import { changeText } from "./sentences.js";

function occurrences(text: string, pattern: Pattern): number {
  return typeof pattern === "string"
    ? text.split(pattern).length - 1
    : [...text.matchAll(new RegExp(pattern.regex, "gu"))].length;
}

function passagesOnce(view: View, decision: Decision): Passage[] {
  const resolved = resolve(
    view,
    decision,
    selectWhere(view, () => true),
    policyOf(),
  );
  return [...streamsOf(resolved)]
    .filter(([name, [first]]) => first && isText(first.section.story) && !/^(comment|unreferenced)/.test(name))
    .flatMap(([, stream]) => passagesOf(resolved, stream, false));
}

/** A change that reaches beyond the paragraph is not what was asked for, and one that touches it is what was forbidden. */
function fits({ change, paragraphs, stories }: Proposed, wanted: ChangePattern, { level, story }: Condition): boolean {
  const has = (text: string, pattern: Pattern | undefined): boolean => !pattern || occurrences(text, pattern) > 0;
  const holds = <Item>(items: readonly Item[], test: (item: Item) => boolean): boolean =>
    level === "must-not" ? items.some(test) : items.every(test);
  return (
    (wanted.kind ?? change.kind) === change.kind &&
    (wanted.author ?? change.author) === change.author &&
    has(change.deleted, wanted.deletes) &&
    has(change.inserted, wanted.inserts) &&
    has(change.about, wanted.about) &&
    holds(stories, (each) => each === (story ?? each)) &&
    holds(paragraphs, (each) => has(each, wanted.paragraph)) &&
    !(change.hidden && level !== "must-not")
  );
}

export function checkConditions(
  gates: Gates,
  after: View,
  proposed: readonly Proposed[],
): { gates: GateOutcome[]; problems: Problem[] } {
  const texts = { accepted: passagesOnce(after, "accept"), rejected: passagesOnce(after, "reject") };
  const called = new Set<Proposed>();
  const occurrence = ({ change }: Proposed): Omit<Remark, "message"> => ({
    place: change.place,
    heading: change.heading,
    after: changeText(change),
  });
  const matchesOf = (condition: Condition): (() => Omit<Remark, "message">)[] => {
    const { change, accepted, rejected, level, story } = condition;
    if (change) {
      const matching = proposed.filter((each) => fits(each, change, condition));
      // What a must-not matches is reported already.
      for (const each of matching) called.add(each);
      return matching.map((each) => () => occurrence(each));
    }
    const pattern = (accepted ?? rejected) as Pattern;
    return texts[accepted ? "accepted" : "rejected"].flatMap(({ spot, text, visible }) => {
      // Hidden text meets no demand, and escapes no ban.
      const count = Math.max(occurrences(visible, pattern), level === "must-not" ? occurrences(text, pattern) : 0);
      const isWanted = spot.story.kind === (story ?? spot.story.kind);
      return Array.from({ length: isWanted ? count : 0 }, () => () => ({
        ...whereIs(spot),
        after: clipped(text, 300),
      }));
    });
  };

  const problems: Problem[] = [];
  const outcomes = gates.conditions.map((condition): GateOutcome => {
    const { level, description, count } = condition;
    const found = matchesOf(condition);
    const matches = found.length;
    const passed = { must: count ? matches === count : matches > 0, may: true, "must-not": matches === 0 }[level];
    const tally = count ? ` (found ${matches}, wanted ${count})` : "";
    const message =
      level === "must" ? `Required, but not met${tally}: ${description}` : `Forbidden, but found: ${description}`;
    if (!passed) problems.push({ topic: "gates", message, place: [], ...found[0]?.() });
    return { level, description, matches, passed };
  });
  for (const each of gates.otherChanges === "forbidden" ? proposed : [])
    if (!called.has(each))
      problems.push({ topic: "gates", message: "The task does not call for this change.", ...occurrence(each) });
  return { gates: outcomes, problems };
}
