import type { Element } from "../view/element.js";
import { shapeOf, slots, type Token, textOf } from "../view/token.js";
import type { Mismatch, Sort } from "./difference.js";
import { absent } from "./difference.js";
import { differingProperties } from "./shape-details.js";
import { clip, clipPair, localName, showElement, showRevision, showToken } from "./show.js";

type Values = Omit<Mismatch, "signature">;

/** A difference, with the token on each side at which it starts. Its path goes on from there. */
export interface Located extends Values, Sort {
  readonly atA: number;
  readonly atB: number;
}

/** Says how two stretches of tokens differ. Wording comes first, then structure, then the first detail. */
export function describeStretch(a: readonly Token[], b: readonly Token[]): Located {
  const { atA, atB } = firstMismatch(a, b);
  const [x, y] = [a[atA], b[atB]];
  const [textA, textB] = [a.map(textOf).join(""), b.map(textOf).join("")];
  const [shownA, shownB] = [a.map(showToken).join(""), b.map(showToken).join("")];
  if (shownA === shownB && x && y) return { ...describeTokens(x, y), atA, atB };

  const [left, right] = clipPair(shownA, shownB);
  const values = { path: [], a: left || absent, b: right || absent, atA, atB };
  if (textA !== textB) {
    const sameLetters = [...textA].sort().join() === [...textB].sort().join();
    const how =
      textB.length < textA.length ? "lost" : textB.length > textA.length ? "added" : sameLetters ? "moved" : "changed";
    const wording = firstChangedWording(a, b, textA, textB);
    const isInSight = !a.slice(atA, wording.atA).some(({ kind }) => kind === "mark");
    return { ...values, ...(isInSight ? {} : wording), subject: "text", how };
  }
  return { ...values, ...structuralChange(a, b) };
}

/** A long stretch may start with a lesser difference, paragraphs before the words that changed. */
function firstChangedWording(
  a: readonly Token[],
  b: readonly Token[],
  textA: string,
  textB: string,
): Omit<Located, "path" | keyof Sort> {
  let offset = 0;
  while (textA[offset] === textB[offset]) offset++;
  const tokenAt = (tokens: readonly Token[]): number => {
    let passed = 0;
    const found = tokens.findIndex((each) => {
      passed += textOf(each).length;
      return passed > offset;
    });
    return found < 0 ? Math.max(0, tokens.length - 1) : found;
  };
  const [left, right] = clipPair(textA, textB);
  return { a: left || absent, b: right || absent, atA: tokenAt(a), atB: tokenAt(b) };
}

function firstMismatch(a: readonly Token[], b: readonly Token[]): { atA: number; atB: number } {
  let [atA, atB, usedA, usedB] = [0, 0, 0, 0];
  for (;;) {
    const [x, y] = [a[atA], b[atB]];
    if (!x || !y || shapeOf(x) !== shapeOf(y)) return { atA, atB };
    const length = Math.min(x.text.length - usedA, y.text.length - usedB);
    if (x.text.slice(usedA, usedA + length) !== y.text.slice(usedB, usedB + length)) return { atA, atB };
    usedA += length;
    usedB += length;
    if (usedA === x.text.length) [atA, usedA] = [atA + 1, 0];
    if (usedB === y.text.length) [atB, usedB] = [atB + 1, 0];
  }
}

const blocks = ["w:tbl", "w:tr", "w:tc", "w:p"];

function structuralChange(a: readonly Token[], b: readonly Token[]): Sort {
  const balance = new Map<string, number>();
  for (const [tokens, sign] of [
    [a, -1],
    [b, 1],
  ] as const) {
    for (const { kind, element, text } of tokens)
      balance.set(element.name, (balance.get(element.name) ?? 0) + sign * (kind === "text" ? text.length : 1));
  }
  // A block that comes or goes takes its content along, which is then no fault of its own.
  const changed = [...balance].filter(([, count]) => count !== 0);
  const hasTextBox = Boolean(balance.get("w:txbxContent"));
  const block = !hasTextBox && blocks.map((name) => changed.find(([each]) => each === name)).find(Boolean);
  const [name, change] = block || changed[0] || [];
  return name && change
    ? { subject: localName(name), how: change < 0 ? "lost" : "added" }
    : { subject: "content", how: "moved" };
}

function describeTokens(x: Token, y: Token): Values & Sort {
  const subject = x.kind === "text" ? [`"${clip(x.text.length < y.text.length ? x.text : y.text).slice(0, 30)}"`] : [];
  const within = (difference: Values & Sort, ...steps: string[]): Values & Sort => ({
    ...difference,
    path: [...subject, ...steps, ...difference.path],
  });

  const [pendingA, pendingB] = [x, y].map(({ revisions }) => revisions.map(showRevision).join(", ")) as [
    string,
    string,
  ];
  if (pendingA !== pendingB) {
    const sameKinds = x.revisions.map(({ kind }) => kind).join() === y.revisions.map(({ kind }) => kind).join();
    const how = sameKinds ? "restamped" : x.revisions.length > y.revisions.length ? "lost" : "added";
    const steps = x.kind === "mark" ? ["mark", "revisions"] : ["revisions"];
    return within({ path: [], subject: "revision", how, a: pendingA || absent, b: pendingB || absent }, ...steps);
  }
  for (const slot of slots) {
    const difference = describeProperties(x.format[slot], y.format[slot]);
    if (difference) return within({ ...difference, subject: slot }, slot);
  }
  for (const [index, { kind, snapshot }] of x.revisions.entries()) {
    const difference = describeProperties(snapshot, y.revisions[index]?.snapshot);
    if (difference) return within({ ...difference, subject: `${kind} snapshot` }, kind, "old properties");
  }
  return within({ ...describeElements(x.element, y.element), subject: localName(x.element.name), how: "changed" });
}

function describeProperties(a: readonly Element[] | undefined, b: readonly Element[] | undefined): Values | undefined {
  const names = differingProperties(a, b);
  if (names.length > 1) {
    const [left, right] = [a, b].map((list = []) =>
      names.flatMap((name) => list.filter((each) => each.name === name).map(showElement)).join(", "),
    );
    return { path: [], a: left || absent, b: right || absent };
  }
  for (const name of names) {
    const [x = [], y = []] = [a, b].map((list) => list?.filter((each) => each.name === name));
    const at = Array.from({ length: Math.max(x.length, y.length) }).findIndex(
      (_, index) => x[index]?.key !== y[index]?.key,
    );
    if (at >= 0) return describeElements(x[at], y[at]);
  }
  if (!a === !b) return undefined;
  return { path: [], a: a ? "present" : absent, b: b ? "present" : absent };
}

/** Goes down to the attribute, text or child that differs. */
function describeElements(x: Element | undefined, y: Element | undefined): Values {
  const leaf = (path: string[], a: string | undefined, b: string | undefined): Values => {
    const [left, right] = clipPair(a ?? absent, b ?? absent);
    return { path, a: left, b: right };
  };
  if (!x || !y || x.name !== y.name) return leaf([], x && showElement(x), y && showElement(y));
  const name = localName(x.name);
  const attribute = Object.keys({ ...x.attributes, ...y.attributes }).find(
    (key) => x.attributes[key] !== y.attributes[key],
  );
  if (attribute) return leaf([name, localName(attribute)], x.attributes[attribute], y.attributes[attribute]);
  if (x.text !== y.text) return leaf([name], x.text, y.text);

  let at = 0;
  while (at < x.children.length && x.children[at]?.key === y.children[at]?.key) at++;
  const surplus = x.children.length - y.children.length;
  const inner = describeElements(surplus < 0 ? undefined : x.children[at], surplus > 0 ? undefined : y.children[at]);
  return { ...inner, path: [name, ...inner.path] };
}
