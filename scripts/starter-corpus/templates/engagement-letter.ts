// A letter from a firm's template: bound data, prompts, form fields, a watermark, and what its systems store in a file.
import { control, plainText } from "../hand-built/controls.js";
import type { Draft } from "../hand-built/parts.js";
import { bookmark, field, link, pageNumber } from "../hand-built/references.js";
import { section } from "../hand-built/sections.js";
import { inline, p, prose, run, val } from "../hand-built/text.js";
import {
  boundTo,
  fontTable,
  glossary,
  matterData,
  properties,
  stylesWithEffects,
  theme,
  webSettings,
} from "./side-parts.js";

const character = (type: string, content = ""): string =>
  run(`<w:fldChar w:fldCharType="${type}">${content}</w:fldChar>`);

function formField(name: string, code: string, data: string, result = ""): string {
  const begin = character(
    "begin",
    `<w:ffData>${val("name", name)}<w:enabled/>${val("calcOnExit", 0)}${data}</w:ffData>`,
  );
  const instruction = run(`<w:instrText xml:space="preserve"> ${code} </w:instrText>`);
  return bookmark(name, begin + instruction + character("separate") + inline(result) + character("end"));
}

const watermark = run(
  '<w:pict><v:shape id="Watermark" style="position:absolute;width:400pt;height:130pt;rotation:315;z-index:-251657216" o:allowincell="f" fillcolor="silver" stroked="f"><v:fill opacity=".5"/><v:textpath style="font-family:Calibri;font-size:1pt" string="DRAFT"/><w10:wrap anchorx="margin" anchory="margin"/></v:shape></w:pict>',
  "<w:noProof/>",
);
const rightEdge = run('<w:ptab w:relativeTo="margin" w:alignment="right" w:leader="none"/>');
const addressFrame =
  '<w:framePr w:w="4000" w:hSpace="180" w:wrap="around" w:vAnchor="page" w:hAnchor="margin" w:y="2200"/>';
const ruled =
  '<w:keepLines/><w:pBdr><w:bottom w:val="single" w:sz="8" w:space="4" w:color="274C77" w:themeColor="accent1"/></w:pBdr>';
const themed =
  '<w:rFonts w:asciiTheme="majorHAnsi" w:hAnsiTheme="majorHAnsi"/><w:caps/><w:color w:val="1D3959" w:themeColor="accent1" w:themeShade="BF"/>';
const prompt = "Name the supervising partner";
const empty = control(
  "Partner",
  run(prompt, val("rStyle", "PlaceholderText")),
  `<w:placeholder>${val("docPart", "PartnerPrompt")}</w:placeholder><w:temporary/><w:showingPlcHdr/>`,
).replace("</w:sdtPr>", "$&<w:sdtEndPr><w:rPr><w:b/></w:rPr></w:sdtEndPr>");
const billing =
  '<w15:color w:val="274C77"/><w15:appearance w15:val="tags"/><w:comboBox><w:listItem w:displayText="monthly" w:value="M"/><w:listItem w:displayText="quarterly" w:value="Q"/></w:comboBox>';

export const engagementLetter: Draft = {
  body: prose`
    @ ${p(addressFrame, "The Directors↵", control("Client", "Harbour Freight Limited", boundTo("client") + plainText))}
    @ ${p(ruled, run("Terms of engagement", themed))}
    Our reference is ${field('DOCPROPERTY "MatterNumber" \\* MERGEFORMAT', "20417.003")}, and the office is ${field("DOCVARIABLE Office", "Leeds")}.
    + We will advise on ${control("Scope", "the sale of the depot", val("lock", "sdtLocked") + boundTo("scope") + plainText)} and on nothing else, under ${link("terms", "our terms of business")}.
    + The work is supervised by ${empty} throughout.
    + We bill ${control("Billing", "monthly", billing)} in arrears, ${control("Terms", "at our standard rates", val("lock", "sdtContentLocked"))}.
    @ ${p('<w:widowControl w:val="0"/><w:spacing w:before="100" w:beforeAutospacing="1" w:after="100" w:afterAutospacing="1" w:line="276" w:lineRule="auto"/>', "Our liability is limited to ", '<w:permStart w:id="{id:cap}" w:edGrp="everyone"/>', "three million pounds", '<w:permEnd w:id="{id:cap}"/>', " for each claim.")}
    ${formField("Consent", "FORMCHECKBOX", `<w:checkBox><w:sizeAuto/>${val("default", 0)}<w:checked/></w:checkBox>`)} We may write to you by email.
    Signed by ${formField("Signatory", "FORMTEXT", `<w:textInput>${val("default", "a director")}${val("maxLength", 40)}</w:textInput>`, "a director")} acting as ${formField("Role", "FORMDROPDOWN", `<w:ddList>${val("result", 1)}${val("listEntry", "agent")}${val("listEntry", "principal")}</w:ddList>`)} for the client.
    @ ${p(val("pStyle", "Closing"), "Yours faithfully")}`,
  section: section({ headers: { default: 1 }, footers: { default: 1 } }),
  headers: [inline(watermark, "Private and confidential", rightEdge, "By email")],
  footers: [inline(field('DOCPROPERTY "DocumentNumber"', "88213v4"), " ", pageNumber)],
  settings:
    '<w:zoom w:percent="110"/><w:displayBackgroundShape/><w:mirrorMargins/><w:trackRevisions/><w:documentProtection w:edit="trackedChanges" w:enforcement="0"/>',
  more: {
    background: '<w:background w:color="FFFDF7"/>',
    latentStyles:
      '<w:latentStyles w:defLockedState="0" w:defUIPriority="99" w:defSemiHidden="0" w:defUnhideWhenUsed="0" w:defQFormat="0" w:count="2"><w:lsdException w:name="Normal" w:uiPriority="0" w:qFormat="1"/><w:lsdException w:name="Closing" w:semiHidden="1"/></w:latentStyles>',
    styles: [
      `<w:style w:type="character" w:styleId="PlaceholderText">${val("name", "Placeholder Text")}${val("uiPriority", 99)}<w:semiHidden/><w:rPr>${val("color", "808080")}</w:rPr></w:style>`,
      `<w:style w:type="paragraph" w:styleId="Closing">${val("name", "Closing")}${val("aliases", "cl")}${val("basedOn", "Normal")}${val("next", "Normal")}${val("link", "ClosingChar")}<w:unhideWhenUsed/><w:locked/><w:pPr><w:keepNext/></w:pPr></w:style>`,
      `<w:style w:type="character" w:customStyle="1" w:styleId="ClosingChar">${val("name", "Closing Char")}${val("link", "Closing")}</w:style>`,
    ].join(""),
    settings: `<w:docVars><w:docVar w:name="Office" w:val="Leeds"/><w:docVar w:name="Precedent" w:val="ENG-12"/></w:docVars>${val("themeFontLang", "en-GB")}<w:clrSchemeMapping w:bg1="light1" w:t1="dark1" w:accent1="accent1"/>${val("decimalSymbol", ".")}${val("listSeparator", ",")}<w15:docId w15:val="{0F6B2C7E-51A4-4D38-8E77-2A9C3D1B6E40}"/>`,
    parts: [
      theme,
      fontTable,
      webSettings,
      stylesWithEffects,
      glossary("PartnerPrompt", prompt),
      ...matterData({ client: "Harbour Freight Limited", scope: "the sale of the depot" }),
      ...properties({ MatterNumber: "20417.003", DocumentNumber: "88213v4" }),
    ],
  },
};
