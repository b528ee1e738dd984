import { Trace } from "../boundaries/trace.js";
import { isText, type Section, type Sections, supportSections, textSections } from "../view/sections.js";
import type { Token } from "../view/token.js";
import type { Context, Part, View } from "../view/view.js";
import { absent, type Difference } from "./difference.js";
import { contextOf, normalize, sameContext } from "./normalize.js";
import { clip, showToken } from "./show.js";
import { diffTokens } from "./story-diff.js";
import { isSpare, supportParts } from "./support-parts.js";

/**
 * `exact` counts everything. `after-edit` is for a `b` that came through an edit or a resolution. Those can
 * orphan an image or a link, and leave a new style, list or empty part behind, and nothing tracks any of that.
 */
export type Strictness = "exact" | "after-edit";

/** Yields lazily, text first, so that asking for the first difference stops the work. */
export function* differences(a: View, b: View, strictness: Strictness): Generator<Difference> {
  if (a === b) return;
  yield* diffSections(a, textSections(a), b, textSections(b), strictness);

  const afterEdit = strictness === "after-edit";
  const [partsA, partsB] = [supportParts(a, afterEdit), supportParts(b, afterEdit)];
  const alike = sameContext(contextOf(a), contextOf(b));
  for (const role of new Set([...partsA.keys(), ...partsB.keys()])) {
    const [x, y] = [partsA.get(role), partsB.get(role)];
    if ((x === y && alike) || (!x && y && afterEdit && isSpare(y))) continue;
    if (x && y) yield* diffSupport(a, x, b, y, strictness);
    else yield { path: [role], signature: x ? "part lost" : "part added", a: x?.name ?? absent, b: y?.name ?? absent };
  }

  if (afterEdit) return;
  const [lost, added] = [
    a.leftovers.filter((each) => !b.leftovers.includes(each)),
    b.leftovers.filter((each) => !a.leftovers.includes(each)),
  ];
  for (let at = 0; at < Math.max(lost.length, added.length); at++) {
    yield { path: ["unused content"], signature: "unused content", a: lost[at] ?? absent, b: added[at] ?? absent };
  }
}

/** The part that each was last found equal to. An engine that respells the styles does so alike in every call. */
const knownEqual = new WeakMap<Part, { to: WeakRef<Part>; strictness: Strictness; contexts: [Context, Context] }>();

function* diffSupport(a: View, x: Part, b: View, y: Part, strictness: Strictness): Generator<Difference> {
  const contexts: [Context, Context] = [contextOf(a), contextOf(b)];
  const known = knownEqual.get(x);
  const isSamePair = known?.to.deref() === y && known.strictness === strictness;
  if (isSamePair && sameContext(known.contexts[0], contexts[0]) && sameContext(known.contexts[1], contexts[1])) return;
  let isEqual = true;
  for (const difference of diffSections(a, supportSections(x), b, supportSections(y), strictness)) {
    isEqual = false;
    yield difference;
  }
  if (isEqual) knownEqual.set(x, { to: new WeakRef(y), strictness, contexts });
}

export function firstDifference(a: View, b: View, strictness: Strictness): Difference | undefined {
  for (const difference of differences(a, b, strictness)) return difference;
  return undefined;
}

/** The boundaries that hid something different in each of two views. */
export function boundariesFired(a: View, b: View): string[] {
  return traceOf(a).differingFrom(traceOf(b));
}

function traceOf(view: View): Trace {
  const trace = new Trace();
  for (const part of view.parts) trace.add(part.trace);
  for (const { story } of textSections(view).values()) normalize(story, view).addTraceTo(trace);
  return trace;
}

/** A definition changes nothing until something refers to it, unless it is a default. */
function isSpareDefinition({ story }: Section): boolean {
  return story.kind === "definition" && (story.tokens[0] as Token).element.attributes["w:default"] !== "1";
}

function* diffSections(
  a: View,
  left: Sections,
  b: View,
  right: Sections,
  strictness: Strictness,
): Generator<Difference> {
  for (const label of new Set([...left.keys(), ...right.keys()])) {
    const [x, y] = [left.get(label), right.get(label)];
    if (!x && y && strictness === "after-edit" && isSpareDefinition(y)) continue;
    if (!x || !y) {
      const signature = `${(x ?? y)?.story.kind} ${x ? "lost" : "added"}`;
      yield { path: [label], signature, a: summary(x), b: summary(y) };
      continue;
    }
    if (x.part.contentType !== y.part.contentType && !x.story.id) {
      yield { path: [label, "content type"], signature: "content type", a: x.part.contentType, b: y.part.contentType };
    }
    const [p, q] = [normalize(x.story, a), normalize(y.story, b)];
    if (!p.hasTokensOf(q)) {
      for (const difference of diffTokens(p.tokens, q.tokens)) {
        const signature = isText(x.story) ? difference.signature : `${x.part.role.replace(/ #\d+/g, "")} changed`;
        yield { ...difference, signature, path: [label, ...difference.path] };
      }
    } else if (p !== q && p.pairing !== q.pairing) {
      yield {
        path: [label, "ranges, numbered as they first appear"],
        signature: "pairing",
        a: clip(p.pairing),
        b: clip(q.pairing),
      };
    }
  }
}

function summary(section: Section | undefined): string {
  return section ? clip(section.story.tokens.slice(1, -1).map(showToken).join("")) || "present" : absent;
}
