// How tokens with the same content differ: in what is pending on them, in format, or in their attributes.

import type { Element } from "../view/element.js";
import { keyOfAll, named } from "../view/element.js";
import { alterations, alterationsOf } from "../view/picture.js";
import type { Revision } from "../view/revision.js";
import { sameShape, slots, type Token } from "../view/token.js";
import type { Detail, How, Sort } from "./difference.js";
import { plainName } from "./plain-names.js";
import { localName } from "./show.js";

/** Properties that decide much, and those that decide little. All others come between. */
const gravest =
  "vanish pStyle rStyle tblStyle numPr headerReference footerReference pgSz pgMar type cols gridSpan vMerge".split(" ");
const slightest = "rFonts bCs iCs szCs lang noProof kern snapToGrid cnfStyle tblLook formProt docGrid".split(" ");

function rankOf(name: string): number {
  const local = localName(name);
  return gravest.includes(local) ? gravest.indexOf(local) - gravest.length : slightest.indexOf(local) + 1;
}

/** The names of the properties that differ, the gravest first. */
export function differingProperties(a: readonly Element[] = [], b: readonly Element[] = []): string[] {
  const keyIn = (list: readonly Element[], name: string): string =>
    list.map((each) => (each.name === name ? each.key : "")).join("");
  return [...new Set([...a, ...b].map(({ name }) => name))]
    .filter((name) => keyIn(a, name) !== keyIn(b, name))
    .sort((x, y) => rankOf(x) - rankOf(y));
}

function howOf(inA: boolean, inB: boolean): How {
  return !inB ? "lost" : inA ? "changed" : "added";
}

type Finding = { readonly what: string; readonly how: How; readonly sort: Sort; readonly rank: number };

const foreign = { what: plainName("{}"), how: "changed" } as const;

/** Whether two elements differ only in the attributes of another producer's own, theirs or their children's. */
function differsInForeign(a: Element | undefined, b: Element | undefined): boolean {
  const ownKey = ({ name, attributes, children, text }: Element): string => {
    const own = Object.entries(attributes)
      .filter(([key]) => !key.startsWith("{"))
      .sort();
    return JSON.stringify([name, own, text, children.map(ownKey)]);
  };
  return a !== undefined && b !== undefined && a.key !== b.key && ownKey(a) === ownKey(b);
}

function ofRevisions(x: readonly Revision[], y: readonly Revision[]): Finding[] {
  return [...new Set([...x, ...y].map(({ kind }) => kind))].flatMap((kind): Finding[] => {
    const [a, b] = [x, y].map((list) => list.filter((each) => each.kind === kind)) as [Revision[], Revision[]];
    const found = (what: string, how: How, sort: Sort): Finding[] => [{ what, how, sort, rank: -100 }];
    if (a.length !== b.length) {
      const how = a.length > b.length ? "lost" : "added";
      return found(plainName(kind), how, { subject: "revision", how });
    }
    const differs = (of: (each: Revision) => unknown): boolean =>
      a.some((each, at) => of(each) !== of(b[at] as Revision));
    const stamp = differs(({ author }) => author) ? "author" : differs(({ date }) => date) ? "date" : undefined;
    const record = ({ snapshot = [], details, of }: Revision): string => `${of} ${details?.key} ${keyOfAll(snapshot)}`;
    return [
      ...(stamp ? found(`revision's ${stamp}`, "changed", { subject: "revision", how: "restamped" }) : []),
      ...(differs(record) ? found(`record of a ${plainName(kind)}`, "changed", { subject: `${kind} snapshot` }) : []),
    ];
  });
}

function ofFormat(x: Token, y: Token): Finding[] {
  return slots.flatMap((slot): Finding[] => {
    const [a, b, sort] = [x.format[slot], y.format[slot], { subject: slot }];
    if (slot === "sectPr" && !a !== !b) return [{ what: "section", how: howOf(!!a, !!b), sort, rank: -50 }];
    const has = (list: readonly Element[] | undefined, name: string): boolean =>
      list?.some((each) => each.name === name) === true;
    return differingProperties(a, b).map((name) => ({
      ...(differsInForeign(named(a, name), named(b, name))
        ? foreign
        : { what: plainName(name), how: howOf(has(a, name), has(b, name)) }),
      sort,
      rank: rankOf(name),
    }));
  });
}

function ofElement({ element: a }: Token, { element: b }: Token): Finding[] {
  if (a.key === b.key) return [];
  const sort = { subject: localName(a.name), how: "changed" } as const;
  const [inA = [], inB = []] = a.name === "w:drawing" ? [a, b].map(alterationsOf) : [];
  const altered = alterations.filter((each) => inA.includes(each) !== inB.includes(each));
  if (altered.length > 0)
    return altered.map((each) => ({
      what: `picture's ${each}`,
      how: inA.includes(each) ? "lost" : "added",
      sort,
      rank: 50,
    }));
  if (a.name !== "w:settings")
    return [{ ...(differsInForeign(a, b) ? foreign : { what: plainName(a.name), how: "changed" }), sort, rank: 50 }];
  const has = ({ children }: Element, name: string): boolean => children.some((each) => each.name === name);
  return differingProperties(a.children, b.children).map((name) => ({
    what: plainName(name),
    how: howOf(has(a, name), has(b, name)),
    sort,
    rank: 50,
  }));
}

/** The pairs of tokens over the same content, with its length, from the start of two stretches until that differs. */
function* paired(a: readonly Token[], b: readonly Token[]): Generator<[Token, Token, number]> {
  let [atA, atB, usedA, usedB] = [0, 0, 0, 0];
  for (;;) {
    const [x, y] = [a[atA], b[atB]];
    if (!x || !y || x.kind !== y.kind || x.element.name !== y.element.name) return;
    const length = Math.min(x.text.length - usedA, y.text.length - usedB);
    if (x.text.slice(usedA, usedA + length) !== y.text.slice(usedB, usedB + length)) return;
    yield [x, y, Math.max(1, length)];
    [usedA, usedB] = [usedA + length, usedB + length];
    if (usedA === x.text.length) [atA, usedA] = [atA + 1, 0];
    if (usedB === y.text.length) [atB, usedB] = [atB + 1, 0];
  }
}

const backwards = (tokens: readonly Token[]): Token[] =>
  tokens.map((each) => ({ ...each, text: each.text.split("").reverse().join("") })).reverse();

/** Where the content differs too, only its equal ends can be compared, and what they show may follow from that. */
export function shapeDetails(a: readonly Token[], b: readonly Token[], isSameContent: boolean): Detail[] {
  const totals = new Map<string, Finding & { amount: number }>();
  for (const [x, y, length] of [...paired(a, b), ...(isSameContent ? [] : paired(backwards(a), backwards(b)))]) {
    for (const each of sameShape(x, y)
      ? []
      : [...ofRevisions(x.revisions, y.revisions), ...ofFormat(x, y), ...ofElement(x, y)]) {
      const key = `${each.sort.subject} ${each.what} ${each.how}`;
      totals.set(key, { ...each, amount: (totals.get(key)?.amount ?? 0) + length });
    }
  }
  const found = [...totals.values()].sort((x, y) => x.rank - y.rank);
  // A format goes with its pending record, a font with the style that gives it, and a section's layout with the section.
  const follows = ({ what, sort }: Finding): boolean =>
    found.some(
      (other) =>
        (other.what.endsWith(" format") && other.sort.subject === "revision" && sort.subject !== "revision") ||
        (what === "font" && other.what.endsWith(" style")),
    );
  return found.map((each) => ({
    what: each.what,
    how: each.how,
    sort: each.sort,
    amount: each.amount,
    isCause: isSameContent && !follows(each),
  }));
}
