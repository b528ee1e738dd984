// A late draft: four reviewers in one paragraph, threads of comments, and legal numbering.
import type { Draft } from "../hand-built/parts.js";
import { bookmark, commented, field, footnote, link } from "../hand-built/references.js";
import {
  del,
  ins,
  mark,
  move,
  record,
  reformatted,
  replaced,
  struck,
  trackedParagraph,
  was,
} from "../hand-built/revisions.js";
import { as, inline, justified, numbered, p, prose, run, val } from "../hand-built/text.js";
import { buyer, compliance, finance, supplier } from "../reviewers.js";
import { commentParts } from "./side-parts.js";

const threads = [
  { id: "1A000001" },
  { id: "1A000002", parent: "1A000001" },
  { id: "1A000003", parent: "1A000001" },
  { id: "1A000004", done: true },
];

function remark(number: number, text: string): string {
  const reference = run("<w:annotationRef/>", val("rStyle", "CommentReference"));
  return p(val("pStyle", "CommentText"), reference, text).replace(
    "<w:p>",
    `<w:p w14:paraId="${threads[number]?.id}" w14:textId="77777777">`,
  );
}

const level = (index: number, format: string, label: string, more = ""): string =>
  `<w:lvl w:ilvl="${index}" w:tplc="0809000F">${val("start", 1)}${val("numFmt", format)}${more}${val("lvlText", label)}${val("lvlJc", "left")}<w:pPr><w:ind w:left="${720 * (index + 1)}" w:hanging="720"/></w:pPr><w:rPr><w:b/></w:rPr></w:lvl>`;
const articles = `<w:abstractNum w:abstractNumId="3">${val("nsid", "2B5E41C7")}${val("multiLevelType", "multilevel")}${val("tmpl", "7D1A90E2")}${level(0, "upperRoman", "Article %1", val("suff", "space"))}${level(1, "decimalZero", "%1.%2", "<w:isLgl/>")}${level(2, "lowerRoman", "(%3)", val("lvlRestart", 1))}</w:abstractNum>`;
const lists = `<w:num w:numId="4">${val("abstractNumId", 3)}</w:num><w:num w:numId="5">${val("abstractNumId", 3)}<w:lvlOverride w:ilvl="0">${val("startOverride", 7)}</w:lvlOverride></w:num>`;

const withUtc = (xml: string): string => xml.replace(/w:date="([^"]+)"/g, '$& w16du:dateUtc="$1"');
const moved = move(supplier, "move1", "Time is of the essence. ");
const register = link("register", "the public register").replace(
  " w:history",
  ' w:tgtFrame="_blank" w:tooltip="Search the register"$&',
);
const locked = field('DATE \\@ "d MMMM yyyy"', "4 March 2024").replace('"begin"', '$& w:fldLock="1"');

const character = (type: string): string => run(`<w:fldChar w:fldCharType="${type}"/>`);
const listCode = run('<w:instrText xml:space="preserve"> TOC \\c "Schedule" </w:instrText>');
const struckList =
  trackedParagraph("del", supplier, as.body, character("begin"), listCode, character("separate"), "Schedule 1") +
  trackedParagraph("del", supplier, as.body, "Schedule 2", character("end"));

export const sharePurchase: Draft = {
  body: prose`
    ! Share Purchase Agreement
    This draft is dated ${locked}${withUtc(ins(finance, " and replaces all earlier ones"))}.
    @ ${struckList}
    @ ${p(numbered(4, 0), bookmark("_Ref300001", "Price"))}
    @ ${p(numbered(4, 1), "The Buyer shall pay ", del(buyer, "nine"), ins(buyer, "seven ", del(supplier, "and a quarter ")), ins(supplier, "and a half "), replaced(finance, "million", "million euros"), reformatted(compliance, " in cleared funds", "<w:i/>"), struck(finance, compliance, " or shares"), " at Completion.")}
    @ ${p(numbered(4, 1) + justified + mark("<w:b/>", was("rPr", finance)) + was("pPr", compliance, numbered(4, 1)), moved.from, "A tenth is held ", commented(1, commented(2, commented(3, "in escrow"))), " for ", withUtc(replaced(buyer, "twelve", "eighteen")), del(supplier, " calendar"), ins(compliance, reformatted(finance, " whole", "<w:b/>")), " months.", footnote(1))}
    @ ${p(numbered(4, 2) + mark(record("ins", buyer), record("del", supplier)), ins(buyer, "Interest accrues ", del(finance, "daily ")), ins(compliance, "to the Seller "))}
    @ ${p(numbered(4, 2), "until the escrow is released under ", field("REF _Ref300001 \\r \\h", "Article I"), ".")}
    @ ${trackedParagraph("ins", compliance, numbered(4, 1), "No payment is made to a sanctioned person.")}
    @ ${p(numbered(5, 0), "Warranties")}
    @ ${p(numbered(5, 1), moved.to, "The Seller owns the Shares, as ", register, " shows, ", commented(4, "free of any charge"), ins(buyer, " or option"), ins(supplier, ", so far as it is aware"), del(finance, " today"), ".")}
    + Executed as a deed.`,
  footnotes: [
    inline("The agent is ", replaced(buyer, "to be agreed", "the Buyer's bank"), ins(supplier, " or ours"), "."),
  ],
  comments: [
    [buyer, remark(0, "Who holds the money?")],
    [supplier, remark(1, "A bank that both sides accept.")],
    [finance, remark(2, "Its fee should be shared.")],
    [compliance, remark(3, "Checked against the register.")],
  ],
  more: {
    lists: ["", articles, lists],
    parts: commentParts(
      threads,
      [buyer, supplier, finance, compliance].map(({ author }) => author),
    ),
  },
};
