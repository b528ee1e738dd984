import { wordSet } from "../../results/privacy/vocabulary.js";
import { scrubName } from "./built-in-names.js";
import type { Redactor } from "./redactor.js";

const fieldTypes = wordSet(`ADDIN ADDRESSBLOCK ADVANCE ASK AUTHOR AUTONUM AUTONUMLGL AUTONUMOUT AUTOTEXT AUTOTEXTLIST
  BIBLIOGRAPHY CITATION COMMENTS COMPARE CREATEDATE DATABASE DATE DOCPROPERTY DOCVARIABLE EDITTIME EMBED EQ FILENAME
  FILESIZE FILLIN FORMCHECKBOX FORMDROPDOWN FORMTEXT GOTOBUTTON GREETINGLINE HYPERLINK IF INCLUDEPICTURE INCLUDETEXT
  INDEX KEYWORDS LASTSAVEDBY LINK LISTNUM MACROBUTTON MERGEFIELD MERGEREC MERGESEQ NEXT NEXTIF NOTEREF NUMCHARS NUMPAGES
  NUMWORDS PAGE PAGEREF PRINT PRINTDATE PRIVATE QUOTE RD REF REVNUM SAVEDATE SECTION SECTIONPAGES SEQ SET SHAPE SKIPIF
  STYLEREF SUBJECT SYMBOL TA TC TEMPLATE TIME TITLE TOA TOC USERADDRESS USERINITIALS USERNAME XE =`);
const switches = /^(\\[a-z*#@!]|MERGEFORMAT|CHARFORMAT|ARABIC|1-[1-9]|[=<>]{1,2})$/;

/** The field's type and its switches stay. `isStart` is false for the later runs of one instruction. */
export function scrubFieldCode(redactor: Redactor, code: string, isStart: boolean): string {
  return code.replace(/[^ \t\r\n"]+/g, (word, offset: number) => {
    const isType = isStart && code.slice(0, offset).trim() === "" && fieldTypes.has(word.toUpperCase());
    return isType || switches.test(word) ? word : scrubName(redactor, word);
  });
}
