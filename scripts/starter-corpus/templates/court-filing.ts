// A pleading: numbered lines, a table of authorities, and every way to set a character or a page.
import { smartTag } from "../hand-built/controls.js";
import type { Draft } from "../hand-built/parts.js";
import { endnote, footnote, link, noteStyle, pageNumber } from "../hand-built/references.js";
import { del, ins } from "../hand-built/revisions.js";
import { section } from "../hand-built/sections.js";
import { inline, numbered, p, prose, run, val } from "../hand-built/text.js";
import { buyer, supplier } from "../reviewers.js";

/** A field that shows nothing. */
function entry(code: string): string {
  const edge = (type: string): string => run(`<w:fldChar w:fldCharType="${type}"/>`);
  return edge("begin") + run(`<w:instrText xml:space="preserve"> ${code} </w:instrText>`) + edge("end");
}

const border = (side: string): string => `<w:${side} w:val="double" w:sz="4" w:space="12" w:color="auto"/>`;
const cover = section({ footers: { default: 1 } })
  .replace("<w:pgSz", `<w:footnotePr>${val("numFmt", "lowerRoman")}${val("numRestart", "eachSect")}</w:footnotePr>$&`)
  .replace(
    /<w:cols .*?>/,
    `<w:paperSrc w:first="2" w:other="7"/><w:pgBorders w:offsetFrom="page">${border("left")}${border("right")}</w:pgBorders><w:pgNumType w:fmt="lowerRoman" w:start="1"/>$&${val("vAlign", "center")}`,
  );
const argument = section().replace(
  /<w:cols .*?>/,
  '<w:lnNumType w:countBy="1" w:restart="newPage"/><w:pgNumType w:start="1"/><w:cols w:num="2" w:sep="1" w:space="400" w:equalWidth="0"><w:col w:w="5600" w:space="400"/><w:col w:w="3026"/></w:cols><w:docGrid w:type="lines" w:linePitch="360"/>',
);

const ruby = run(
  `<w:ruby><w:rubyPr>${val("rubyAlign", "center")}${val("hps", 10)}${val("hpsRaise", 20)}${val("hpsBaseText", 22)}${val("lid", "ja-JP")}</w:rubyPr><w:rt>${run("やま")}</w:rt><w:rubyBase>${run("山")}</w:rubyBase></w:ruby>`,
);
const effects =
  '<w14:glow w14:rad="38100"><w14:srgbClr w14:val="C49A2C"/></w14:glow><w14:ligatures w14:val="standard"/><w14:numForm w14:val="oldStyle"/>';
const starred = run(
  '<w:footnoteReference w:customMarkFollows="1" w:id="2"/><w:t>*</w:t>',
  val("rStyle", "FootnoteReference"),
);
const place = smartTag("place", "the port").replace(
  />/,
  '><w:smartTagPr><w:attr w:name="kind" w:val="harbour"/></w:smartTagPr>',
);
const tagged = `<w:customXml w:uri="urn:example:court" w:element="amount"><w:customXmlPr><w:attr w:name="currency" w:val="EUR"/></w:customXmlPr>${run("40,000")}</w:customXml>`;
const bullet =
  '<w:numPicBullet w:numPicBulletId="0"><w:pict><v:shape id="Bullet" style="width:9pt;height:9pt" o:bullet="t"><v:imagedata r:id="{image:media/image1.png}" o:title="bullet"/></v:shape></w:pict></w:numPicBullet>';
const bullets = `<w:abstractNum w:abstractNumId="3"><w:lvl w:ilvl="0">${val("start", 1)}${val("numFmt", "bullet")}${val("lvlText", "•")}${val("lvlPicBulletId", 0)}${val("lvlJc", "left")}</w:lvl></w:abstractNum>`;

export const courtFiling: Draft = {
  body: prose`
    @ ${p("<w:suppressLineNumbers/><w:suppressAutoHyphens/>", run("In the Commercial Court", `<w:smallCaps/>${val("spacing", 40)}${val("w", 110)}${val("kern", 28)}`), starred)}
    @ ${p(cover, run("Particulars of Claim", `<w:emboss/><w:bdr w:val="single" w:sz="4" w:space="1" w:color="auto"/>`), run(" (amended)", effects))}
    @ ${p(`<w:pageBreakBefore/>${val("outlineLvl", 1)}${"<w:rPr><w:vanish/><w:specVanish/></w:rPr>"}`, run("The facts.", '<w:u w:val="wave" w:color="A3320B"/>'))}
    The goods left ${place}, as ${link("log", "the harbour log")} shows, under a ${run("<w:t>non</w:t><w:noBreakHyphen/><w:t>nego</w:t><w:softHyphen/><w:t>tiable</w:t>")} bill${entry('XE "bill of lading"')}, ${run("as agreed", "<w:strike/>")} ${run("in March", "<w:dstrike/>")}.${footnote(1)}
    The carrier is liable under ${run('<w:sym w:font="Symbol" w:char="F0A7"/>')} 4 of the Rules${entry('TA \\l "The Carriage Rules" \\s "Rules" \\c 2')}${run(" [check this before filing]", `<w:vanish/>${val("highlight", "yellow")}`)}${ins(buyer, run(" and in tort", val("position", 4)))}.${endnote(1)}
    The vessel ${ruby} was ${run("seaworthy", `<w:outline/><w:shadow/>${val("em", "dot")}`)}${del(supplier, run(" at best", "<w:imprint/>"))}, says ${`<w:dir w:val="rtl">${run("שלום", "<w:bCs/><w:iCs/><w:rtl/>")}</w:dir>`} ${`<w:bdo w:val="ltr">${run("Lines")}</w:bdo>`}.
    @ ${p(numbered(4, 0), "Damages of ", tagged, run(" euros", '<w:shd w:val="clear" w:color="auto" w:fill="EFEFEA"/>'), run('<w:br w:type="textWrapping" w:clear="all"/><w:t>with interest</w:t><w:cr/><w:t>and costs</w:t>'))}
    @ ${p(`<w:tabs><w:tab w:val="decimal" w:leader="underscore" w:pos="3000"/><w:tab w:val="bar" w:pos="4000"/></w:tabs><w:bidi w:val="0"/>${val("snapToGrid", 0)}<w:mirrorIndents/>${val("textAlignment", "baseline")}`, run('<w:br w:type="column"/>'), "Court fee\t455.00")}
    + The claimant believes that these facts are true, and has filed ${link("bundle", "the bundle")}.`,
  section: argument,
  footers: [pageNumber],
  footnotes: [
    "The bill is in the bundle.",
    p(noteStyle.footnote, run("*", val("rStyle", "FootnoteReference")), " Transferred from the county court."),
  ],
  endnotes: [inline("As in force on the day of ", run("loading", "<w:webHidden/>"), ".")],
  more: { lists: [bullet, bullets, `<w:num w:numId="4">${val("abstractNumId", 3)}</w:num>`] },
};
