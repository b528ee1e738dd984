import { Trace } from "../boundaries/trace.js";
import { isOn } from "../view/element.js";
import { isText, type Section, type Sections, supportSections, textSections } from "../view/sections.js";
import type { Token } from "../view/token.js";
import type { Context, Part, View } from "../view/view.js";
import type { Detail } from "./difference.js";
import { absent, type Difference, differenceOf } from "./difference.js";
import { contextOf, normalize, sameContext } from "./normalize.js";
import { plainName } from "./plain-names.js";
import { clip, showToken } from "./show.js";
import { diffTokens } from "./story-diff.js";
import { isSpare, mayLack, supportParts } from "./support-parts.js";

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
    if (x ? !y && mayLack(b, x) : mayLack(a, y as Part)) continue;
    if (x && y) yield* diffSupport(a, x, b, y, strictness);
    else {
      const how = x ? "lost" : "added";
      const details = (): Detail[] => [{ what: `${kindOf(role)} part`, how, amount: 1, isCause: true }];
      yield differenceOf({
        path: [role],
        story: kindOf(role),
        subject: "part",
        how,
        a: x?.name ?? absent,
        b: y?.name ?? absent,
        details,
      });
    }
  }

  if (afterEdit) return;
  const [lost, added] = [
    a.leftovers.filter((each) => !b.leftovers.includes(each)),
    b.leftovers.filter((each) => !a.leftovers.includes(each)),
  ];
  for (let at = 0; at < Math.max(lost.length, added.length); at++) {
    yield differenceOf({
      path: ["unused content"],
      story: "package",
      subject: "unused content",
      a: lost[at] ?? absent,
      b: added[at] ?? absent,
    });
  }
}

/** A role less the number that tells several of it apart. */
function kindOf(role: string): string {
  return role.replace(/ #\d+/g, "");
}

/** What is wrong in a part with no text is named with the part, and is one fault however much comes along. */
function inSupport(difference: Difference): Difference {
  const details = (): Detail[] =>
    difference.details().map((each) => ({ ...each, sort: undefined, what: `${difference.story}: ${each.what}` }));
  return differenceOf({ ...difference, subject: difference.story, how: "changed", details });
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

/** A definition changes nothing until something refers to it, unless it is a default. No engine needs one that hides text. */
function isSpareDefinition({ story }: Section): boolean {
  const { element, format } = story.tokens[0] as Token;
  return story.kind === "definition" && element.attributes["w:default"] !== "1" && !isOn(format.rPr, "w:vanish");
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
    const { story: own, part } = (x ?? y) as Section;
    if (own.isOptional && !(x && y)) continue;
    const story = isText(own) ? own.kind : kindOf(part.role);
    if (!x || !y) {
      const how = x ? "lost" : "added";
      const what = isText(own) ? plainName(own.kind) : `${story}: entry`;
      const details = (): Detail[] => [{ what, how, amount: 1, isCause: true }];
      yield differenceOf({ path: [label], story, subject: own.kind, how, a: summary(x), b: summary(y), details });
      continue;
    }
    if (x.part.contentType !== y.part.contentType && !x.story.id) {
      yield differenceOf({
        path: [label, "content type"],
        story,
        subject: "content type",
        a: x.part.contentType,
        b: y.part.contentType,
      });
    }
    const [p, q] = [normalize(x.story, a), normalize(y.story, b)];
    if (!p.hasTokensOf(q)) {
      for (const difference of diffTokens(p.tokens, q.tokens, story)) {
        const placed = { ...difference, path: [label, ...difference.path] };
        yield isText(own) ? placed : inSupport(placed);
      }
    } else if (p !== q && p.pairing !== q.pairing) {
      yield differenceOf({
        path: [label, "ranges, numbered as they first appear"],
        story,
        subject: "pairing",
        a: clip(p.pairing),
        b: clip(q.pairing),
      });
    }
  }
}

function summary(section: Section | undefined): string {
  return section ? clip(section.story.tokens.slice(1, -1).map(showToken).join("")) || "present" : absent;
}
