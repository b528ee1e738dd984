import type { Kept, Scrubbed } from "../../results/privacy/record.js";
import { filler, formOf } from "./filler.js";
import type { Exceptions, SensitiveValue, Sort } from "./redactor.js";

export interface Trials {
  readonly fails: (exceptions: Exceptions) => Promise<boolean>;
  readonly isOver: () => boolean;
  readonly mayKeepWording: boolean;
}

/** How much of a secret is given away, from the least to the most. */
const degrees = ["length", "form", "wording"] as const;
type Degree = (typeof degrees)[number];

const divisible: ReadonlySet<Sort> = new Set(["text", "author", "name", "link target"]);

function blankOf({ what, original, ordinal }: SensitiveValue): string {
  const blank = filler(ordinal, [...original].length);
  return what === "text" ? blank : blank.replaceAll(" ", "s");
}

function spelled(sensitive: SensitiveValue, degree: Degree): string {
  return degree === "length" ? blankOf(sensitive) : degree === "form" ? formOf(sensitive.original) : sensitive.original;
}

/** Delta debugging: takes away ever smaller stretches, for as long as the rest suffices. */
async function fewest<Item>(
  all: readonly Item[],
  suffice: (items: readonly Item[]) => Promise<boolean>,
  isOver: () => boolean,
): Promise<readonly Item[]> {
  let items = all;
  for (let size = Math.ceil(items.length / 2); items.length > 1; size = Math.ceil(size / 2)) {
    for (let at = 0; at < items.length && size < items.length; ) {
      if (isOver()) return items;
      const rest = items.toSpliced(at, size);
      if (await suffice(rest)) items = rest;
      else at += size;
    }
    if (size === 1) break;
  }
  return items;
}

/**
 * Finds the least that must stay: first which secrets, then how much of each. The last trial that failed is the one
 * that it describes. Undefined if all that may be kept is not enough.
 */
export async function leastKept(
  sensitiveValues: readonly SensitiveValue[],
  trials: Trials,
): Promise<Scrubbed | undefined> {
  const { fails, isOver } = trials;
  if (await fails(new Map())) return { kept: [], finished: true };
  for (const degree of degrees) {
    const pool = degree === "wording" ? sensitiveValues : sensitiveValues.filter(({ what }) => what === "text");
    const exceptionsFor = (some: readonly SensitiveValue[]): Map<string, string> =>
      new Map(some.map((sensitive) => [sensitive.key, spelled(sensitive, degree)]));
    if (!(await fails(exceptionsFor(pool)))) continue;

    const needed = await fewest(pool, (some) => fails(exceptionsFor(some)), isOver);
    const exceptions = exceptionsFor(needed);
    const kept: Kept[] = [];
    for (const sensitive of degree === "length" ? [] : needed) {
      const left = await narrow(sensitive, degree, exceptions, trials);
      if (!left) return undefined;
      kept.push(...left);
    }
    return { kept, finished: !isOver() };
  }
  return undefined;
}

/** Changes the secret's exception to the least that will do, and says what is left of it. */
async function narrow(
  sensitive: SensitiveValue,
  needed: Degree,
  exceptions: Map<string, string>,
  { fails, isOver, mayKeepWording }: Trials,
): Promise<Kept[] | undefined> {
  const { key, what, where, original } = sensitive;
  if (!divisible.has(what)) return mayKeepWording ? [{ what, where, value: original, formOnly: false }] : undefined;
  const willDo = async (value: string): Promise<boolean> => {
    const suffices = !isOver() && (await fails(new Map(exceptions).set(key, value)));
    if (suffices) exceptions.set(key, value);
    return suffices;
  };
  if (await willDo(blankOf(sensitive))) return [];
  const formOnly = needed === "form" || (await willDo(formOf(original)));
  if (!formOnly && !mayKeepWording) return undefined;

  const characters = [...spelled(sensitive, formOnly ? "form" : "wording")];
  const blank = [...blankOf(sensitive)];
  const keeping = (places: readonly number[]): string => {
    const mixed = [...blank];
    for (const at of places) mixed[at] = characters[at] as string;
    return mixed.join("");
  };
  const places = await fewest([...characters.keys()], (some) => willDo(keeping(some)), isOver);
  // The filler may supply a needed character by chance, and then it is shown too.
  const left = [...keeping(places)].map((each, at) => (each === characters[at] ? each : "\0"));
  const value = left.slice(places[0], (places.at(-1) ?? 0) + 1).join("");
  return [{ what, where, value: value.replace(/\0+/g, "…"), formOnly }];
}
