import { compliance, finance } from "../reviewers.js";
import { control, plainText, smartTag } from "./controls.js";
import { anchoredPicture, editIds, inlinePicture, textBox, vmlTextBox } from "./drawings.js";
import { display, fraction, power } from "./equations.js";
import type { Draft } from "./parts.js";
import {
  bookmark,
  commented,
  contents,
  endnote,
  field,
  footnote,
  jump,
  link,
  listedHeading,
  noteMark,
  noteStyle,
  pageNumber,
  simpleField,
} from "./references.js";
import { section } from "./sections.js";
import { cell, header, mergeRest, mergeStart, nestedTable, row, table } from "./tables.js";
import {
  acrossPages,
  as,
  centred,
  firstLineChars,
  flagged,
  leftChars,
  numberTab,
  p,
  pageBreak,
  prose,
  run,
  val,
} from "./text.js";

const annualReport: Draft = {
  saveIds: true,
  body: prose`
    ! Annual Report to Members
    @ ${control("Contents", contents("The year in brief", "Results", "Outlook"), `<w:docPartObj>${val("docPartGallery", "Table of Contents")}<w:docPartUnique/></w:docPartObj>`)}
    @ ${listedHeading(1, "The year in brief")}
    ${textBox(prose`*At a glance*
      Revenue rose by _nine per cent_, and debt fell.`)}Example Ltd opened a second depot and renewed its three largest contracts.${footnote(1)}
    ${acrossPages("Fuel cost more than we had planned, ", "but better routing made up most of the difference.")}
    @ ${listedHeading(2, "Results")}
    @ ${p(centred, inlinePicture("Revenue by quarter", editIds))}
    Figure ${simpleField("SEQ Figure \\* ARABIC", "1")}: revenue by quarter
    @ ${table(3, [header("Measure", "This year", "Last year"), row(["Revenue", "£6.1m", "£5.6m"]), row(["Operating profit", commented(1, "£0.7m"), "£0.5m"])])}
    Our margin is calculated as ${fraction("m=", "profit", "revenue")} before tax.${endnote(1)}
    @ ${listedHeading(3, "Outlook")}
    ${anchoredPicture("Forecast", editIds)}We expect slower growth next year. The ${link("accounts", "full accounts")} give the assumptions.${bookmark("_GoBack")}`,
  section: section({ headers: { even: 1, default: 2, first: 3 }, footers: { even: 1, default: 2, first: 3 } }),
  headers: ["Example Ltd", "Annual Report to Members", "*For members only*"],
  footers: [simpleField("PAGE", "2"), pageNumber, "Approved by the Board"],
  footnotes: [
    p(noteStyle.footnote, noteMark.footnote, " Measured by revenue.") +
      p(noteStyle.footnote, "Each now runs for a further _three_ years."),
  ],
  endnotes: ["The sale of the old depot is left out."],
  comments: [[finance, "Still subject to the audit."]],
};

const retentionPolicy: Draft = {
  strict: true,
  body: prose`
    ! Records Retention Policy
    This policy says how long *Example Ltd* keeps its records, and who may destroy them.${footnote(1)}
    # Rules
    + Keep each record for the period in the ${jump("Periods", "table of periods")}, and _no longer_.
    + Stop all destruction when a dispute is likely, and then:
    ++ tell the ${control("Owner", "Records Manager", plainText)} the same day; and
    ++ list the affected files in the ${link("records/holds", "register of holds")}.
    + Shred paper, and erase drives before they leave the building.
    ${inlinePicture("Archive label")} Boxes that bear this label belong in the archive.
    # ${bookmark("Periods", "Periods")}
    @ ${table(2, [
      header("Record", "Kept for"),
      row(["Accounts", "Six years"]),
      row([
        "Job applications",
        prose`Six months
      _Longer with the applicant's consent_`,
      ]),
    ])}
    Owner:\tRecords Manager↵Review:\tevery two years`,
  section: section({ headers: { default: 1 }, footers: { default: 1 } }),
  headers: ["Records Retention Policy"],
  footers: [pageNumber],
  footnotes: ["A record may be on paper or electronic."],
};

const valuationReport: Draft = {
  early: true,
  body: prose`
    ! Equipment Valuation Report
    @ ${contents("Method", "Findings")}
    @ ${listedHeading(1, "Method")}
    @ ${p(firstLineChars, "We inspected the plant at ", smartTag("place", "Sheffield"), " and compared it with recent sales.", endnote(1))}
    Each machine loses a fixed share _d_ of its value in each of _n_ years:
    ${display(power("V=C", "(1−d)", "n"))}
    @ ${p(leftChars, "Floor areas are in m", run("2", val("vertAlign", "superscript")), ", and ", run("exclude the yard", val("highlight", "yellow")), ".")}
    @ ${p(as.bullet + numberTab, "We assumed that the ", flagged("spell", "servicebooks"), " are complete.")}
    @ ${p(section({ footers: { default: 1 } }), "We did not run any machine under load.")}
    @ ${p(section({ continuous: true, columns: 2 }), "Demand for used presses is steady, while lathes sell slowly.", run('<w:br w:type="column"/>'), "A forced sale would raise about a third less.")}
    ${pageBreak}
    @ ${bookmark("Findings", listedHeading(2, "Findings"))}
    ${vmlTextBox(prose`Values are _estimates_, and not offers to buy.`)}The ${field("REF _Toc160000002 \\h", "Findings")} below hold for ${commented(1, "ninety days")}.
    @ ${table(3, [
      control("Workshop", row([cell("Main workshop", mergeStart), "Press", "£31,000"])),
      row([
        cell("", mergeRest),
        control("Machine", cell("Lathes")),
        nestedTable(["Large", "£9,000"], ["Small", "£2,500"]) + p(""),
      ]),
    ])}
    ~`,
  section: section({ continuous: true }),
  footers: [pageNumber],
  endnotes: ["Eleven sales at auction, all within the last year."],
  comments: [[compliance, "The lender asked for six months."]],
};

export const reports: Record<string, Draft> = {
  "annual-report": annualReport,
  "retention-policy": retentionPolicy,
  "valuation-report": valuationReport,
};
