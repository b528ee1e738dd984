import type { Difference } from "../oracles/diff/difference.js";
import { revisionKinds } from "../oracles/view/revision.js";

/** Differences that are one fault to whoever has to mend it. The first row that matches gives the name. */
const families: readonly (readonly [RegExp, string])[] = [
  [/^(header|footer|footnote|endnote) lost$/, "text lost"],
  [/^text (added|changed|moved)$/, "text changed"],
  [new RegExp(`^(${revisionKinds.join("|")})( of \\w+)? (lost|added|moved|restamped)$`), "revision $3"],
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
  [/^(?!text |p |revision )\S+ (lost|added|changed)$/, "other content changed"],
];

const textStory = /^(body|(unreferenced )?((foot|end)note|comment) \d|\w+ (header|footer) )/;

/** The name under which a difference is a finding. It is free of positions and text. */
export function causeNamedBy({ signature, path: [story] }: Pick<Difference, "signature" | "path">): string {
  // Without a place it is no difference between documents, but a law's own word.
  if (story === undefined) return signature;
  if (story.startsWith("unreferenced") && /^\w+note added$/.test(signature)) return "note left behind";
  // Comments are compared in order, so the loss of one shows as other words in the next.
  if (/^(unreferenced )?comment \d/.test(story) && signature.startsWith("text ")) return "comment changed";
  if (!textStory.test(story) && signature.endsWith(" changed")) return "supporting part changed";
  const family = families.find(([pattern]) => pattern.test(signature));
  return family ? signature.replace(...family) : signature;
}
