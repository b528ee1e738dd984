// Apart from the schema, so that reading a document does not load the library that checks it.
import type { Boundary, Rule, RuleOf, Value } from "./schema.js";

export function matches(wanted: Value, text: string | undefined): boolean {
  if (typeof wanted === "string" || text === undefined) return wanted === text;
  const [start = "", ...rest] = wanted.pattern.split("*");
  const end = rest.pop();
  if (end === undefined) return text === start;
  // A search from the left takes linear time, whoever wrote the pattern.
  let at = text.startsWith(start) ? start.length : -1;
  for (const piece of rest) at = at < 0 || !text.includes(piece, at) ? -1 : text.indexOf(piece, at) + piece.length;
  return at >= 0 && text.slice(at).endsWith(end);
}

export function rulesNamed<Name extends Rule["rule"]>(boundaries: readonly Boundary[], wanted: Name): RuleOf<Name>[] {
  return boundaries.flatMap((boundary) =>
    boundary.rules.filter((each) => each.rule === wanted).map((each) => ({ ...each, boundary }) as RuleOf<Name>),
  );
}
