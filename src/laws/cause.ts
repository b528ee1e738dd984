import type { Difference } from "../oracles/diff/difference.js";

/** Differences that are one fault to whoever has to mend it. The first row that matches gives the name. */
const families: readonly (readonly [RegExp, string])[] = [
  [/^(header|footer|footnote|endnote) lost$/, "text lost"],
  [/^text (changed|moved)$/, "text changed"],
  [/^(rPr|rPrChange snapshot|mathPr)$/, "run format changed"],
  [/^(pPr|pPrChange snapshot)$/, "paragraph format changed"],
  [/^(tblPr|tblGrid|tblPrEx|trPr|tcPr|sectPr)(Change snapshot)?$/, "table or section format changed"],
  [/^(tbl|tr|tc) (lost|added|changed)$/, "table changed"],
  [/^((bookmark|perm|\w+Range)(Start|End) \w+|pairing|content moved)$/, "marker lost or moved"],
  [/^(comment|commentReference|annotationRef) \w+$/, "comment changed"],
  [/^((foot|end)note(Ref|Reference)?|header|footer) (lost|added|changed)$/, "note or header changed"],
  [/^m:\w+ (lost|added|changed)$/, "equation changed"],
  [/^(fldChar|instrText|fldSimple) \w+$/, "field changed"],
  [/^(hyperlink|sdt\w*|smartTag\w*|customXml(Pr)?) (lost|added|changed)$/, "link or control changed"],
  [/^(drawing|pict|object|txbxContent|(a|wp|wp14|wps|wpg|pic|v|o|mc):\w+) (lost|added|changed)$/, "drawing changed"],
  [/^((definition|part|other) (lost|added)|unused content|content type)$/, "supporting part changed"],
];

const textStory = /^(body|(unreferenced )?((foot|end)note|comment) \d|\w+ (header|footer) )/;

/** The name under which a difference is a finding. It is free of positions and text. */
export function causeNamedBy({ signature, path: [story] }: Pick<Difference, "signature" | "path">): string {
  if (story?.startsWith("unreferenced") && /^\w+note added$/.test(signature)) return "note left behind";
  // Comments are compared in order, so the loss of one shows as other words in the next.
  if (story && /^(unreferenced )?comment \d/.test(story) && signature.startsWith("text ")) return "comment changed";
  if (story && !textStory.test(story) && signature.endsWith(" changed")) return "supporting part changed";
  return families.find(([pattern]) => pattern.test(signature))?.[1] ?? signature;
}
