import { InputError } from "../../base/system/input-error.js";
import { MarkupRules } from "../../oracles/boundaries/markup-rules.js";
import { type Boundary, boundarySchema } from "../../oracles/boundaries/schema.js";
import type { Difference } from "../../oracles/diff/difference.js";
import { exampleProblems } from "./boundary-examples.js";
import { type Candidate, candidatesFor, inWords, widthOf } from "./candidates.js";
import { nearMisses, samePair } from "./examples.js";
import { occurrencesIn } from "./occurrences.js";
import { causeIn, differencesIn, Misaddressed, type Recorded, shows } from "./recorded.js";

export interface Draft {
  readonly boundary: Boundary;
  /** What is still wrong with the case's output. */
  readonly left: readonly Difference[];
}

/** More than this is no habit of spelling, and nobody would read the draft. */
const mostRules = 12;

/** The narrowest boundary under which a case's finding is gone, or an InputError that says why there is none. */
export async function draftBoundary(name: string, recorded: Recorded, others: readonly Boundary[]): Promise<Draft> {
  const { violation, engine } = recorded.description;
  const { finding, path, expected, actual } = violation;
  const refuse = (why: string): InputError =>
    new InputError(
      `No boundary was drafted for ${finding}: ${why}. To go on past a fault, list it under "known" in laws.config.json.`,
    );
  const cause = causeIn(recorded);
  if (/^text |^(p|note) (lost|added|moved|left)/.test(cause))
    throw refuse(`a rule would hide a change of text (${cause} at ${path.join(" › ")})`);
  if (/^revision | answered both ways$/.test(cause)) throw refuse(`a rule would hide a tracked change (${cause})`);
  const found = (await differencesIn(recorded, others)).filter(({ signature }) => signature === cause);
  if (found.length === 0)
    throw refuse(
      "its files do not show the difference. Either a boundary hides it already, or it lies between several calls",
    );

  const rules = new MarkupRules(others);
  const before = occurrencesIn(violation.law === "reject-identity" ? recorded.source : recorded.input, rules);
  const after = occurrencesIn(recorded.output, rules);
  const namespaces = new Map([...before.namespaces, ...after.namespaces]);
  const words = found.flatMap((each) => [...each.path, each.a, each.b].join(" ").match(/[\w:]+/g) ?? []);
  const candidates = candidatesFor(before, after, new Set(words));

  const boundaryOf = (chosen: readonly Candidate[], examples = noExamples): Boundary => ({
    formatVersion: 1,
    name,
    producer: `${engine.name} ${engine.version}`.trim() || "Unknown",
    ignores: chosen.map(({ rule }) => inWords(rule)).join("; "),
    stillStrict: "all text, and everything else",
    reason: "To be written: why no law can hinge on it.",
    source: `Drafted from the case of ${finding}.`,
    scope: "everywhere",
    rules: chosen.map(({ rule }) => rule),
    examples,
  });
  const silences = async (chosen: readonly Candidate[]): Promise<boolean> =>
    !(await shows(recorded, [...others, boundaryOf(chosen)]).catch((error: unknown) => {
      if (error instanceof Misaddressed) return true;
      throw error;
    }));

  const allowed = candidates.filter((each) => !each.objection && boundarySchema.safeParse(boundaryOf([each])).success);
  const chosen = await narrowest(allowed, silences);
  if (!chosen) {
    const needed = (await narrowest(candidates, silences))?.find(({ objection }) => objection);
    throw refuse(
      needed
        ? `ignoring ${inWords(needed.rule)} ${needed.objection}`
        : `rules drop elements and attributes or respell a value, and none can equate ${expected} with ${actual} at ${path.join(" › ")}`,
    );
  }
  if (chosen.length > mostRules) throw refuse(`it would take ${chosen.length} rules, which is more than a respelling`);

  const same = samePair(chosen, namespaces);
  let problems: string[] = [];
  for (const nearMiss of nearMisses(chosen[0] as Candidate, namespaces)) {
    const boundary = boundaryOf(chosen, { same, nearMiss });
    const all = [...others, boundary];
    problems = await exampleProblems(boundary, all);
    if (problems.length > 0) continue;
    for (const other of others) {
      const { length } = await exampleProblems(other, all);
      if (length > 0 && length > (await exampleProblems(other, others)).length)
        throw refuse(`ignoring ${boundary.ignores} would fail the examples of the boundary ${other.name}`);
    }
    return { boundary, left: await differencesIn(recorded, all) };
  }
  throw refuse(`it takes ignoring ${boundaryOf(chosen).ignores}, but in a small example ${problems.join(", and ")}`);
}

const blank = { a: { body: "" }, b: { body: "" } };
const noExamples: Boundary["examples"] = { same: blank, nearMiss: blank };

/** Admits wider rules until they are enough, then leaves out all that it can, the widest and outermost first. */
async function narrowest(
  candidates: readonly Candidate[],
  silences: (chosen: readonly Candidate[]) => Promise<boolean>,
): Promise<Candidate[] | undefined> {
  const ordered = candidates.toSorted(
    (a, b) => widthOf(b.rule) - widthOf(a.rule) || a.at.ancestors.length - b.at.ancestors.length,
  );
  for (const width of new Set(ordered.map(({ rule }) => widthOf(rule)).reverse())) {
    let chosen = ordered.filter(({ rule }) => widthOf(rule) <= width);
    if (!(await silences(chosen))) continue;
    const leaveOut = async (some: readonly Candidate[]): Promise<void> => {
      const rest = chosen.filter((each) => !some.includes(each));
      if (await silences(rest)) chosen = rest;
      else if (some.length > 1) {
        await leaveOut(some.slice(0, some.length >> 1));
        await leaveOut(some.slice(some.length >> 1));
      }
    };
    await leaveOut(chosen);
    return chosen;
  }
  return undefined;
}
