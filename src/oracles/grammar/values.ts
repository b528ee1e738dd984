export type ValueKind = "boolean" | "int" | "float" | "hex" | "other";

export interface ValueType {
  readonly allows: (value: string) => boolean;
  /** What each of its alternatives is. A list of words is `other`, unless they are those of a switch. */
  readonly kinds: readonly ValueKind[];
}

const matching = (pattern: RegExp, kind: ValueKind = "other"): ValueType => ({
  allows: (value) => pattern.test(value.trim()),
  kinds: [kind],
});

const plain: Readonly<Record<string, ValueType>> = {
  text: { allows: () => true, kinds: ["other"] },
  name: matching(/^[\p{L}_][\p{L}\p{N}_.-]*$/u),
  boolean: matching(/^(true|false|1|0)$/, "boolean"),
  decimal: matching(/^[+-]?(\d+(\.\d*)?|\.\d+)$/),
  float: matching(/^([+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?|-?INF|NaN)$/i, "float"),
  base64: matching(/^[A-Za-z\d+/\s]*(=\s*){0,2}$/),
  dateTime: matching(
    /^-?\d{4,}-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])T([01]\d|2[0-4]):[0-5]\d:[0-5]\d(\.\d+)?(Z|[+-]\d\d:\d\d)?$/,
  ),
};

/** One alternative in the notation of grammar/README.md, unless it is the name of another value. */
export function builtInValue(term: string): ValueType | undefined {
  if (term.startsWith("{")) {
    const words = new Set(term.slice(1, -1).split("|"));
    const isSwitch = term === "{on|off}" || term === "{t|f|true|false}";
    return { allows: (value) => words.has(value), kinds: [isSwitch ? "boolean" : "other"] };
  }
  if (term.startsWith("/")) {
    const pattern = new RegExp(`^(?:${term.slice(1, -1)})$`);
    return { allows: (value) => pattern.test(value), kinds: ["other"] };
  }
  const [, name, from, to] = /^(\w+)\((-?\d*)(?:\.\.(-?\d*))?\)$/.exec(term) ?? [];
  const isWithin = (number: number): boolean => (!from || number >= Number(from)) && (!to || number <= Number(to));
  if (name === "hex") return matching(new RegExp(`^([\\da-f]{2})${from ? `{${from}}` : "*"}$`, "i"), "hex");
  if (name === "int")
    return { allows: (value) => /^\s*[+-]?\d+\s*$/.test(value) && isWithin(Number(value)), kinds: ["int"] };
  if (name === "text") return { allows: (value) => isWithin([...value].length), kinds: ["other"] };
  return plain[term];
}
