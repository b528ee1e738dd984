import fc from "fast-check";

// Markup is drawn as text. `{id}` is a fresh id, `{open}`, `{same}` and `{close}` share one, and `{Footnote}`,
// `{Endnote}` and `{Comment}` make a story. All that is in braces is filled in when the package is made.

export type Xml = fc.Arbitrary<string>;

export function weighted(...choices: (readonly [weight: number, arbitrary: Xml] | false)[]): Xml {
  return fc.oneof(...choices.filter((each) => each !== false).map(([weight, arbitrary]) => ({ weight, arbitrary })));
}

/** A template whose holes are drawn. */
export function xml(literals: TemplateStringsArray, ...holes: (Xml | string)[]): Xml {
  const arbitraries = holes.map((hole) => (typeof hole === "string" ? fc.constant(hole) : hole));
  return fc.tuple(...arbitraries).map((values) => String.raw({ raw: literals }, ...values));
}

export function some(item: Xml, minLength: number, maxLength: number): Xml {
  return fc.array(item, { minLength, maxLength }).map((items) => items.join(""));
}

/** Nothing, but for one time in `rarity`. */
export function seldom(rarity: number, item: Xml | string): Xml {
  return weighted([rarity - 1, fc.constant("")], [1, xml`${item}`]);
}

/** Two of the authors play rounds too, so that they meet revisions of their own. */
export const signature: Xml = fc.constantFrom(
  'w:author="Buyer" w:date="2024-02-01T10:00:00Z"',
  'w:author="Seller" w:date="2024-02-02T11:00:00Z"',
  'w:author="Earlier &amp; Co" w:date="2024-02-03T14:00:00+02:00"',
  'w:author="Undated"',
);

export const stamp: Xml = xml`w:id="{id}" ${signature}`;

export function asDeleted(runs: string): string {
  return runs.replace(/(?<=<\/?w:)t\b/g, "delText").replaceAll("w:instrText", "w:delInstrText");
}

export function bookmarked(content: Xml): Xml {
  return xml`<w:bookmarkStart w:id="{open}" w:name="Mark{id}"/>${content}<w:bookmarkEnd w:id="{close}"/>`;
}

export function controlled(content: Xml): Xml {
  const properties = fc.constantFrom(
    "",
    "<w:sdtPr/>",
    '<w:sdtPr><w:tag w:val="Term"/><w:id w:val="{id}"/></w:sdtPr>',
    '<w:sdtPr><w:alias w:val="Party"/><w:id w:val="{id}"/></w:sdtPr><w:sdtEndPr/>',
  );
  return xml`<w:sdt>${properties}<w:sdtContent>${content}</w:sdtContent></w:sdt>`;
}
