import type { DefectRule } from "./defects.js";

/** One way in which an element is not what the grammar allows. */
export interface Breach {
  readonly kind: Extract<
    DefectRule,
    | `${"unknown" | "missing"}-attribute`
    | `${"unexpected" | "missing"}-element`
    | "invalid-value"
    | "unexpected-text"
    | "property-order"
  >;
  readonly element: string;
  /** The attribute or the child. */
  readonly about: string;
  readonly value: string;
  readonly root: string;
}

/** The breaches that Word is reported not to forgive. docs/reference/defects.md gives the sources. */
const harmful: readonly (readonly [DefectRule, (breach: Breach) => boolean])[] = [
  [
    "property-without-value",
    ({ kind, element }) => kind === "missing-attribute" && /^w:(highlight|vertAlign|em)$/.test(element),
  ],
  [
    "not-a-number",
    ({ kind, element, value }) =>
      kind === "invalid-value" && /^(w|wp|a|pic):/.test(element) && /^(NaN|undefined|null|-?Infinity)$/.test(value),
  ],
  [
    "broken-drawing",
    ({ kind, element, about, root }) =>
      /^(wp|a|pic):/.test(element) &&
      root !== "a:theme" &&
      (kind === "invalid-value"
        ? /^(cx|cy|x|y|id|text|dist[TBLR]|relativeHeight)$/.test(about)
        : kind.startsWith("missing") && about !== "name"),
  ],
  [
    "invalid-core-property",
    ({ kind, element, root }) =>
      root === "cp:coreProperties" && (/^dcterms:|lastPrinted/.test(element) || kind === "property-order"),
  ],
  [
    "invalid-package-entry",
    ({ kind, root }) => /^(ct|rel):/.test(root) && (kind === "invalid-value" || kind === "missing-attribute"),
  ],
];

export function ruleFor(breach: Breach): DefectRule {
  return harmful.find(([, applies]) => applies(breach))?.[0] ?? breach.kind;
}
