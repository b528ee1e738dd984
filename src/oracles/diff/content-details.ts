// What was lost, added or moved between two stretches whose content differs.
import { type Token, textOf } from "../view/token.js";
import type { Detail, How } from "./difference.js";
import { plainName } from "./plain-names.js";

/** The gravest first. */
const classes: readonly (readonly [what: string, pattern: RegExp])[] = [
  ["words", /[^\s\p{Cf}]/u],
  ["tab", /\t/],
  ["break", /\n/],
  ["invisible character", /\p{Cf}/u],
  ["space", /\s/],
];

/** For each character, and for each thing under its plain name, how many more `b` has than `a`. */
export interface Balance {
  readonly characters: ReadonlyMap<string, number>;
  readonly things: ReadonlyMap<string, number>;
}

export function balanceOf(a: readonly Token[], b: readonly Token[]): Balance {
  const [characters, things] = [new Map<string, number>(), new Map<string, number>()];
  const add = (counts: Map<string, number>, key: string, by: number): unknown =>
    counts.set(key, (counts.get(key) ?? 0) + by);
  for (const [tokens, sign] of [
    [a, -1],
    [b, 1],
  ] as const) {
    for (const each of tokens) {
      const text = textOf(each);
      for (const character of text) add(characters, character, sign);
      if (text || (each.kind === "close" && each.level !== "block")) continue;
      add(things, plainName(each.element.name), sign * (each.kind === "text" ? each.text.length : 1));
    }
  }
  return { characters, things };
}

/** These hold other content, which comes and goes with them. The outermost first. */
const holders = [
  "text box",
  "table",
  "row",
  "cell",
  "picture",
  "content control",
  "link",
  "smart tag",
  "customXml",
  "equation",
];

/** What one stretch lacks and another of its `story` has was only moved. */
export function contentDetails(a: readonly Token[], b: readonly Token[], story: Balance): Detail[] {
  const { characters, things } = balanceOf(a, b);
  const wording = classes.flatMap(([what]): Omit<Detail, "isCause">[] => {
    const own = [...characters].filter(
      ([each, count]) => count !== 0 && classes.find(([, pattern]) => pattern.test(each))?.[0] === what,
    );
    const has = (sign: number): boolean =>
      own.some(([each, count]) => sign * count > 0 && sign * (story.characters.get(each) ?? 0) > 0);
    const how: How = has(-1) ? (has(1) ? "changed" : "lost") : has(1) ? "added" : "moved";
    const amount = own.reduce((sum, [, count]) => sum + Math.abs(count), 0);
    return amount > 0 ? [{ what: how === "moved" ? "words" : what, how, amount, letters: own.sort().join("") }] : [];
  });
  const counted = [...things].flatMap(([what, count]): Omit<Detail, "isCause">[] => {
    const isNet = count * (story.things.get(what) ?? 0) > 0;
    return count === 0 ? [] : [{ what, how: !isNet ? "moved" : count < 0 ? "lost" : "added", amount: Math.abs(count) }];
  });
  const rank = ({ what, how }: Omit<Detail, "isCause">): number => {
    const place = holders.includes(what)
      ? holders.indexOf(what)
      : wording.some((each) => each.what === what)
        ? 20
        : what === "paragraph"
          ? 21
          : 22;
    return how === "moved" ? 100 + (what === "words" ? 0 : 1 + place) : place;
  };
  const details = [...wording, ...counted].sort((x, y) => rank(x) - rank(y));
  const [first = reordering(a, b), ...others] = details;
  const pending =
    details.every(({ how }) => how !== "lost" && how !== "changed") && first.how === "added" && leftPending(a, b);
  const takesText =
    first.how === "lost" &&
    holders.includes(first.what) &&
    wording.some(({ what, how }) => what === "words" && how === "lost");
  // The alignment can cut a table or a row into several stretches.
  const blocks = ["table", "row", "cell"];
  const whole =
    blocks.includes(first.what) &&
    blocks.find((name) => (story.things.get(name) ?? 0) * (things.get(first.what) ?? 0) > 0);
  const what = pending || `${whole || first.what}${takesText ? " with its text" : ""}`;
  return [{ ...first, what, isCause: true }, ...others.map((each) => ({ ...each, isCause: false }))];
}

/** The kind of revision that covers all the content that `b` has too much. That is the fault, whatever the content is. */
function leftPending(a: readonly Token[], b: readonly Token[]): string | undefined {
  const size = (tokens: readonly Token[]): number =>
    tokens.reduce((sum, { kind, text }) => sum + (kind === "text" ? text.length : Number(kind !== "close")), 0);
  const kindsOf = (each: Token): string[] => each.revisions.map(({ kind }) => plainName(kind));
  const covered = (tokens: readonly Token[], name: string): number =>
    size(
      tokens.filter(
        (each) =>
          kindsOf(each).includes(name) ||
          (each.level === "block" && each.kind === "open" && each.element.name === "w:tc"),
      ),
    );
  return ["pending move", "pending deletion", "pending insertion"].find(
    (name) =>
      b.some((each) => kindsOf(each).includes(name)) && covered(b, name) - covered(a, name) >= size(b) - size(a),
  );
}

/** The same content in another order is named for the first thing that is out of place. */
function reordering(a: readonly Token[], b: readonly Token[]): Omit<Detail, "isCause"> {
  const pieces = (tokens: readonly Token[]): string[] =>
    tokens.flatMap((each) => (each.kind === "text" ? [...each.text] : [`<${plainName(each.element.name)}`]));
  const [left, right] = [pieces(a), pieces(b)];
  const at = left.findIndex((each, index) => each !== right[index]);
  const things = [left[at], right[at]].flatMap((each) => (each && each.length > 2 ? [each.slice(1)] : [])).sort();
  const what = things.find((each) => each !== "paragraph") ?? things[0] ?? "words";
  return { what, how: "moved", amount: Math.max(1, left.filter((each, index) => each !== right[index]).length) };
}
