import fc from "fast-check";

/** Ways to write one document that the standards allow, and that Word itself does not take. */
export interface Spelling {
  readonly prefix: string;
  /** Whether a namespace is declared where it is used, instead of on the root. Unused ones are never declared. */
  readonly declaresLocally: boolean;
  readonly indents: boolean;
  readonly singleQuotes: boolean;
  readonly encoding: "plain" | "undeclared" | "byte-order-mark";
  readonly mainPart: string;
  readonly absoluteTargets: boolean;
  readonly compresses: boolean;
  /** Whether relationships are `rId1` and so on, instead of having names. */
  readonly numbersRelationships?: boolean;
}

export const conventionalSpelling: Spelling = {
  prefix: "w",
  declaresLocally: false,
  indents: false,
  singleQuotes: false,
  encoding: "plain",
  mainPart: "document.xml",
  absoluteTargets: false,
  compresses: true,
  numbersRelationships: true,
};

/** The first value, but for one time in `rarity`. */
function mostly<const Value>(rarity: number, usual: Value, ...odd: Value[]): fc.Arbitrary<Value> {
  return fc.oneof(
    { weight: rarity - 1, arbitrary: fc.constant(usual) },
    { weight: 1, arbitrary: fc.constantFrom(...odd) },
  );
}

export const spellings: fc.Arbitrary<Spelling> = fc.record({
  prefix: mostly(8, "w", "ns0"),
  declaresLocally: mostly(3, false, true),
  indents: mostly(4, false, true),
  singleQuotes: mostly(8, false, true),
  encoding: mostly(4, "plain", "undeclared", "byte-order-mark"),
  mainPart: mostly(8, "document.xml", "main.xml"),
  absoluteTargets: mostly(6, false, true),
  compresses: mostly(4, true, false),
});

export const schemas = "http://schemas.openxmlformats.org/";

/** Each prefix, its namespace, and the start of the outermost tags that use it. */
const namespaces: readonly (readonly [string, string, RegExp])[] = [
  ["r", `${schemas}officeDocument/2006/relationships`, /<w:\w+(?=[^<>]* r:id=)/g],
  ["m", `${schemas}officeDocument/2006/math`, /<m:oMath\b/g],
  ["v", "urn:schemas-microsoft-com:vml", /<v:(?:shape|rect)\b/g],
];

export function spellPart(root: string, content: string, spelling: Spelling): string {
  const { prefix, declaresLocally, indents, singleQuotes, encoding } = spelling;
  let declarations = ` xmlns:${prefix}="${schemas}wordprocessingml/2006/main"`;
  let inside = content;
  for (const [name, uri, users] of namespaces) {
    const declaration = ` xmlns:${name}="${uri}"`;
    if (declaresLocally) inside = inside.replace(users, `$&${declaration}`);
    else if (inside.search(users) >= 0) declarations += declaration;
  }
  let text = `<w:${root}${declarations}>${inside}</w:${root}>`;
  if (indents)
    text = text.replace(/<\/?w:(?:p|r|tr|tc|tbl)>|<w:pPr>/g, "\n  $&").replace("</w:p>", "$&<!-- checked -->");
  text = text.replace(/(?<=<|<\/| )w:/g, `${prefix}:`);
  if (singleQuotes) text = text.replaceAll('"', "'");
  const declared = `<?xml version="1.0" encoding="UTF-8"?>\n${text}`;
  return { plain: declared, undeclared: text, "byte-order-mark": `\ufeff${declared}` }[encoding];
}
