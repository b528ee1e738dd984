import { type Sort, signatureOf } from "../oracles/diff/difference.js";
import { revisionKinds } from "../oracles/view/revision.js";

/** Subjects whose differences are one family. The first row that matches gives the name. */
const ofProperties: readonly (readonly [RegExp, string])[] = [
  [/^(rPr|rPrChange snapshot|mathPr)$/, "run format changed"],
  [/^(pPr|pPrChange snapshot)$/, "paragraph format changed"],
  [/^(tblPr|tblGrid|tblPrEx|trPr|tcPr|sectPr)(Change snapshot)?$/, "table or section format changed"],
  [/^pairing$/, "marker lost or moved"],
  [/^(unused content|content type)$/, "supporting part changed"],
];

const ofElements: readonly (readonly [RegExp, string])[] = [
  [/^(tbl|tr|tc)$/, "table changed"],
  [/^(bookmark|perm|\w+Range)(Start|End)$/, "marker lost or moved"],
  [/^(comment|commentReference|annotationRef)$/, "comment changed"],
  [/^((foot|end)note(Ref|Reference)?|header|footer)$/, "note or header changed"],
  [/^m:\w+$/, "equation changed"],
  [/^(fldChar|instrText|fldSimple)$/, "field changed"],
  [/^(hyperlink|sdt\w*|smartTag\w*|customXml(Pr)?)$/, "link or control changed"],
  [/^(drawing|pict|object|txbxContent|(a|wp|wp14|wps|wpg|pic|v|o|mc):\w+)$/, "drawing changed"],
  [/^(definition|part|other)$/, "supporting part changed"],
  [/^(?!p$)\S+$/, "other content changed"],
];

const ofRevision = new RegExp(`^(revision|(${revisionKinds.join("|")})( of \\w+)?)$`);
const textStory = /^(body|(unreferenced )?((foot|end)note|comment) \d|\w+ (header|footer) )/;

/** The family under which a difference is a finding. Stored ids are made from these names, so none may change. */
export function causeNamedBy(difference: Sort & { readonly path: readonly string[] }): string {
  const {
    subject,
    how,
    path: [story],
  } = difference;
  const own = signatureOf(difference);
  // Without a place it is no difference between documents, but a law's own word.
  if (story === undefined) return own;
  const isNote = subject === "footnote" || subject === "endnote";
  if (story.startsWith("unreferenced") && isNote && how === "added") return "note left behind";
  // Comments are compared in order, so the loss of one shows as other words in the next.
  if (/^(unreferenced )?comment \d/.test(story) && subject === "text") return "comment changed";
  if (!textStory.test(story) && how === "changed") return "supporting part changed";
  if (how === "lost" && (isNote || subject === "text" || subject === "header" || subject === "footer"))
    return "text lost";
  if (subject === "text") return "text changed";
  if (how && how !== "changed" && ofRevision.test(subject)) return `revision ${how}`;
  if (how === "moved") return subject === "content" ? "marker lost or moved" : own;
  return (how ? ofElements : ofProperties).find(([pattern]) => pattern.test(subject))?.[1] ?? own;
}
