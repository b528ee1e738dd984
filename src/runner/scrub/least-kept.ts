import type { Kept, Scrubbed } from "../../results/privacy/record.js";
import { filler, formOf } from "./filler.js";
import type { Exceptions, Secret, Sort } from "./veil.js";

export interface Trials {
  readonly fails: (exceptions: Exceptions) => Promise<boolean>;
  readonly isOver: () => boolean;
  readonly mayKeepWording: boolean;
}

/** How much of a secret is given away, from the least to the most. */
const degrees = ["length", "form", "wording"] as const;
type Degree = (typeof degrees)[number];

const divisible: ReadonlySet<Sort> = new Set(["text", "author", "name", "link target"]);

function blankOf({ what, original, ordinal }: Secret): string {
  const blank = filler(ordinal, [...original].length);
  return what === "text" ? blank : blank.replaceAll(" ", "s");
}

function spelled(secret: Secret, degree: Degree): string {
  return degree === "length" ? blankOf(secret) : degree === "form" ? formOf(secret.original) : secret.original;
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
export async function leastKept(secrets: readonly Secret[], trials: Trials): Promise<Scrubbed | undefined> {
  const { fails, isOver } = trials;
  if (await fails(new Map())) return { kept: [], finished: true };
  for (const degree of degrees) {
    const pool = degree === "wording" ? secrets : secrets.filter(({ what }) => what === "text");
    const exceptionsFor = (some: readonly Secret[]): Map<string, string> =>
      new Map(some.map((secret) => [secret.key, spelled(secret, degree)]));
    if (!(await fails(exceptionsFor(pool)))) continue;

    const needed = await fewest(pool, (some) => fails(exceptionsFor(some)), isOver);
    const exceptions = exceptionsFor(needed);
    const kept: Kept[] = [];
    for (const secret of degree === "length" ? [] : needed) {
      const left = await narrow(secret, degree, exceptions, trials);
      if (!left) return undefined;
      kept.push(...left);
    }
    return { kept, finished: !isOver() };
  }
  return undefined;
}

/** Changes the secret's exception to the least that will do, and says what is left of it. */
async function narrow(
  secret: Secret,
  needed: Degree,
  exceptions: Map<string, string>,
  { fails, isOver, mayKeepWording }: Trials,
): Promise<Kept[] | undefined> {
  const { key, what, where, original } = secret;
  if (!divisible.has(what)) return mayKeepWording ? [{ what, where, value: original, formOnly: false }] : undefined;
  const willDo = async (value: string): Promise<boolean> => {
    const suffices = !isOver() && (await fails(new Map(exceptions).set(key, value)));
    if (suffices) exceptions.set(key, value);
    return suffices;
  };
  if (await willDo(blankOf(secret))) return [];
  const formOnly = needed === "form" || (await willDo(formOf(original)));
  if (!formOnly && !mayKeepWording) return undefined;

  const characters = [...spelled(secret, formOnly ? "form" : "wording")];
  const blank = [...blankOf(secret)];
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
