// What may follow in an element, as a pattern that each child steps forward (Brzozowski's derivatives).

export interface Pattern {
  readonly id: number;
  readonly kind: "nothing" | "end" | "element" | "choice" | "sequence" | "any-order" | "repeat";
  /** Of an element. */
  readonly name: string;
  readonly parts: readonly Pattern[];
  readonly mayEnd: boolean;
  readonly steps: Map<string, Pattern>;
}

/** Equal patterns are one object, so that a repetition comes back to steps that are known. */
const known = new Map<string, Pattern>();

function pattern(kind: Pattern["kind"], parts: readonly Pattern[], mayEnd: boolean, name = ""): Pattern {
  const key = `${kind} ${name} ${parts.map(({ id }) => id)}`;
  if (!known.has(key)) known.set(key, { id: known.size, kind, name, parts, mayEnd, steps: new Map() });
  return known.get(key) as Pattern;
}

export const nothing = pattern("nothing", [], false);
export const end = pattern("end", [], true);

export function elementNamed(name: string): Pattern {
  return pattern("element", [], false, name);
}

export function choice(...options: Pattern[]): Pattern {
  const possible = options.filter((each) => each !== nothing);
  if (possible.length < 2) return possible[0] ?? nothing;
  const parts = [...new Set(possible.flatMap((each) => (each.kind === "choice" ? each.parts : each)))].sort(
    (a, b) => a.id - b.id,
  );
  return parts.length < 2
    ? (parts[0] ?? nothing)
    : pattern(
        "choice",
        parts,
        parts.some(({ mayEnd }) => mayEnd),
      );
}

export function both(kind: "sequence" | "any-order", first: Pattern, second: Pattern): Pattern {
  if (first === nothing || second === nothing) return nothing;
  if (first === end || second === end) return first === end ? second : first;
  return pattern(kind, [first, second], first.mayEnd && second.mayEnd);
}

export function repeated(body: Pattern, least: number, most: number): Pattern {
  let result = most === Number.POSITIVE_INFINITY ? pattern("repeat", [body], true) : end;
  for (let count = least; count < most && Number.isFinite(most); count++)
    result = choice(end, both("sequence", body, result));
  for (let count = 0; count < least; count++) result = both("sequence", body, result);
  return result;
}

/** What may follow once an element of that name has come. */
export function after(from: Pattern, name: string): Pattern {
  if (from.kind === "element") return from.name === name ? end : nothing;
  let next = from.steps.get(name);
  if (!next) {
    next = step(from, name);
    from.steps.set(name, next);
  }
  return next;
}

function step(from: Pattern, name: string): Pattern {
  const [first, second] = from.parts as [Pattern, Pattern];
  switch (from.kind) {
    case "choice":
      return choice(...from.parts.map((each) => after(each, name)));
    case "sequence":
      return choice(both("sequence", after(first, name), second), first.mayEnd ? after(second, name) : nothing);
    case "any-order":
      return choice(both("any-order", after(first, name), second), both("any-order", first, after(second, name)));
    case "repeat":
      return both("sequence", after(first, name), from);
    default:
      return nothing;
  }
}

/** The first element that must still come, or one of those that may be it. */
export function firstRequired(from: Pattern): string | undefined {
  if (from.mayEnd) return undefined;
  return from.kind === "element" ? from.name : from.parts.map(firstRequired).find(Boolean);
}
