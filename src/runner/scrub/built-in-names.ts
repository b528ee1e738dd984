import { wordSet } from "../../results/privacy/vocabulary.js";
import type { Redactor } from "./redactor.js";

/** Styles, fonts and bookmarks that Word itself names, in lower case and without spaces. */
const builtIn = wordSet(`normal defaultparagraphfont tablenormal normaltable nolist heading title subtitle header footer
  footnotetext footnotereference endnotetext endnotereference annotationtext annotationreference annotationsubject
  commenttext commentreference commentsubject balloontext hyperlink followedhyperlink listparagraph list listbullet
  listnumber listcontinue toc tocheading index caption quote intensequote strong emphasis bodytext bodytextindent
  plaintext nospacing tablegrid placeholdertext pagenumber linenumber revision normal(web) normalweb
  arial calibri calibrilight cambria cambriamath couriernew symbol timesnewroman wingdings _goback _top`);

export function scrubName(redactor: Redactor, name: string): string {
  const bare = name
    .toLowerCase()
    .replace(/(?<=[a-z]) (?=[a-z(\d])/g, "")
    .replace(/(?<=[a-z])[1-9]?(char)?$/, "");
  const isBuiltIn = builtIn.has(bare) || /^(rId\d{1,3}|#?_x0000_[sti]\d{1,4}|\+m[jn]-(lt|ea|cs))$/.test(name);
  return isBuiltIn ? name : redactor.name(name);
}
