import { counted } from "../../../base/text.js";
import type { Document } from "../../../oracles/reader.js";
import type { Episode } from "../episode.js";
import { whereOf } from "../places.js";
import type { Findings } from "../result.js";
import { quoted } from "../sentences.js";
import { brokenFields, lossesOnAccepting } from "./accepting.js";
import { appearanceBreaches } from "./appearance.js";
import { previewsOf } from "./previews.js";
import { retypingBreaches } from "./retyping.js";
import type { Breach, Policy } from "./schema.js";

/** What is wrong inside the new tracked changes. */
export function judgeChanges(before: Document, after: Document, episode: Episode, policy: Policy): Findings {
  const previews = previewsOf(episode.lineage.after);
  if (previews.fresh.size === 0) return { problems: [], notes: [] };
  const breaches = [
    ...appearanceBreaches(previews),
    ...retypingBreaches(previews),
    ...droppedSpaces(before, after, episode),
    ...lossesOnAccepting(previews),
  ];
  const failures = breaches.filter(({ rule }) => policy[rule] === "failure");
  return {
    problems: [...brokenFields(previews), ...failures.map((each) => ({ topic: "policy" as const, ...each }))],
    notes: breaches.filter(({ rule }) => policy[rule] === "note"),
  };
}

function droppedSpaces(before: Document, after: Document, { proposed }: Episode): Breach[] {
  const inherited = new Map<string, number>();
  for (const text of before.trimmedInsertions) inherited.set(text, (inherited.get(text) ?? 0) + 1);
  const added = after.trimmedInsertions.filter(
    (text) => (inherited.set(text, (inherited.get(text) ?? 0) - 1).get(text) as number) < 0,
  );
  const [first] = added;
  if (first === undefined) return [];
  const owner = first.trim() ? proposed.find(({ change }) => change.inserted.includes(first.trim())) : undefined;
  const more = added.length > 1 ? ` So it is in ${counted(added.length - 1, "more place")}.` : "";
  const message = `Word will drop a space at the edge of inserted text, which lacks xml:space="preserve".${more}`;
  return [{ rule: "dropped-space", message, ...whereOf(owner?.change ?? { place: [] }), after: quoted(first) }];
}
