import { buyer, compliance, finance, supplier } from "../reviewers.js";
import { control } from "./controls.js";
import { editIds, inlinePicture, textBox } from "./drawings.js";
import { power } from "./equations.js";
import type { Draft } from "./parts.js";
import { bookmark, commented, endnote, field, footnote, link, noteMark, noteStyle, pageNumber } from "./references.js";
import {
  del,
  ins,
  mark,
  move,
  record,
  reformatted,
  replaced,
  struck,
  trackedControl,
  trackedParagraph,
  was,
} from "./revisions.js";
import { pageLayout, section } from "./sections.js";
import {
  acrossPages,
  as,
  centred,
  flagged,
  inline,
  justified,
  leftChars,
  listStyle,
  numbered,
  p,
  prose,
  underline,
  val,
} from "./text.js";

const servicesAgreement: Draft = {
  saveIds: true,
  settings: "<w:trackRevisions/>",
  body: prose`
    ! Master Services Agreement
    The *Supplier* shall provide the Services to the *Buyer* with ${replaced(buyer, "reasonable", "the highest professional")} skill and care.
    # Charges
    + The Buyer shall pay within ${commented(1, del(buyer, "30"), struck(buyer, supplier, "60"), ins(supplier, "45"))} days of a correct invoice.
    @ ${trackedParagraph("ins", buyer, as.clause, "The Buyer may withhold any sum that it disputes _in good faith_.")}
    @ ${trackedParagraph("del", finance, as.clause, "The charges rise by five per cent on each anniversary.")}
    + Expenses need approval${ins(buyer, " in advance")}${struck(buyer, supplier, " from a director")}${ins(buyer, " and in writing")}.
    # Liability
    @ ${p(as.clause + mark(record("ins", supplier)), "Neither party is liable for indirect loss.")}
    + Each party's total liability is limited to ${reformatted(finance, "the charges for one year", "<w:b/>")}.
    @ ${p(as.clause + mark(record("ins", buyer), record("del", supplier)), struck(buyer, supplier, "No limit applies to a loss of data."))}
    @ ${p(as.clause + mark(record("del", buyer)), "Nothing limits liability for fraud. ")}
    + Nothing limits liability for ${flagged("spell", "wilful")} default.${bookmark("_GoBack")}
    ~
    Notices go to:\tthe registered office${ins(supplier, "↵With a copy to:\tthe legal team")}`,
  section: section({ footers: { default: 1 } }),
  footers: [pageNumber],
  comments: [[supplier, "Sixty days is too long for us. We can offer forty-five."]],
};

const audit = move(buyer, "move160000201", "The Licensor may check the number of users once a year.", as.clause);
const backup = move(supplier, "move160000202", " One backup copy is allowed.");

const softwareLicence: Draft = {
  saveIds: true,
  body: prose`
    ! Software Licence
    The Licensor grants the Licensee a ${reformatted(supplier, "non-exclusive", underline, "<w:i/>")} right to use the Software.${backup.from}
    # Use
    @ ${audit.from}
    + ${bookmark("_Ref160000301", "Up to fifty named users")} may use the Software at ${trackedControl("del", buyer, "Site", "the head office")} or at home.
    + The Licensee shall not copy the Software for others.${backup.to}
    + Extra users${del(buyer, " beyond clause ", field("REF _Ref160000301 \\r \\h", "2"))} are charged at the ${link("prices", "published ", replaced(buyer, "monthly", "annual"), " rate")}.
    # Support and records
    + Support is given from ${trackedControl("ins", supplier, "Hours", "09:00 to 17:00")} on working days.
    @ ${audit.to}
    @ ${control("Renewal", p(as.clause, "The licence renews for ", replaced(finance, "three years", "one year"), " unless either party objects."))}
    ${acrossPages("On expiry the Licensee shall remove ", "every copy.")}${ins(supplier, " See page ", field("PAGEREF _Ref160000301 \\h", "1"), " for the users concerned.")}`,
};

const loanAgreement: Draft = {
  body: prose`
    ! Loan Agreement
    ${textBox(prose`*Key terms*
      Amount: ${replaced(finance, "£200,000", "£250,000")}`)}The Lender shall lend the Borrower the amount in the key terms, in one payment.${footnote(1)}
    # Interest and repayment
    + Interest is added monthly, so that the balance is ${power("B=P", "(1+r)", "n")} after _n_ months.${ins(finance, footnote(2))}
    + The Borrower may repay early${del(buyer, " on paying a fee", footnote(3))}.
    + The loan is repaid in twenty equal quarterly instalments.${endnote(1)}
    # Default
    + The Lender may demand the whole balance if:
    ++ an instalment is more than ${replaced(buyer, "five", "ten")} days late; or
    ++ the Borrower stops trading.
    Signed for the Lender: ${ins(finance, inlinePicture("Company stamp", editIds))}`,
  section: section({ headers: { default: 1, first: 2 }, footers: { default: 1, first: 2 } }),
  headers: [
    inline("Loan Agreement, ", replaced(buyer, "first", "second"), " draft"),
    trackedParagraph("ins", buyer, val("pStyle", "Header"), "Subject to contract") +
      p(val("pStyle", "Header"), "Example Ltd"),
  ],
  footers: [inline(pageNumber, ins(finance, "\tNot yet approved")), inline("Private", del(buyer, " and privileged"))],
  footnotes: [
    inline("Payment is made within ", replaced(buyer, "seven", "three"), " working days of signing."),
    trackedParagraph(
      "ins",
      finance,
      noteStyle.footnote,
      noteMark.footnote,
      " The monthly rate is one twelfth of the yearly rate.",
    ),
    trackedParagraph("del", buyer, noteStyle.footnote, noteMark.footnote, " The fee is one month's interest."),
  ],
  endnotes: [inline("The first falls due ", ins(finance, "no later than "), "three months after payment.")],
};

const renumbered = (number: number): string =>
  listStyle + numbered(3, 0, record("numberingChange", compliance, `w:original="%1:${number}:0:."`));

const supplierCode: Draft = {
  body: prose`
    ! Supplier Code of Conduct
    @ ${p(centred + mark("<w:i/>", was("rPr", buyer)) + was("pPr", buyer), reformatted(buyer, "What we expect of those who work with us", "<w:i/>"))}
    @ ${p(as.heading + was("pPr", compliance, justified), "People")}
    @ ${p(renumbered(1), "Pay at least the legal minimum wage, *on time*.")}
    @ ${p(renumbered(2), "Never keep a worker's identity papers.")}
    @ ${p(listStyle + numbered(3, 0, record("ins", compliance)), "Give safety training in a language that each worker understands.")}
    @ ${p(section({ margin: 1134, headers: { default: 1 }, revision: was("sectPr", buyer, pageLayout({})) }), "These duties extend to subcontractors.")}
    # Business conduct
    @ ${p(as.bullet + was("pPr", buyer, leftChars), "Offer no gift that could sway a decision.")}
    - Declare ${reformatted(compliance, "every", `<w:b/>${val("color", "C00000")}`, "<w:b/>")} conflict of interest.
    - Raise concerns through the ${link("speak-up", "confidential line")}${ins(compliance, ", without giving a name if you prefer")}.
    @ ${p(justified + mark("<w:b/>", was("rPr", compliance, "<w:i/>")), "A serious breach may end the contract.")}`,
  section: section({ landscape: true, revision: was("sectPr", compliance, pageLayout({})) }),
  headers: [reformatted(buyer, "Supplier Code of Conduct", "<w:smallCaps/>")],
};

// What Word leaves of an author once it has removed personal information.
const anonymous = { author: "Author" };

const settlementAgreement: Draft = {
  settings: "<w:removePersonalInformation/><w:removeDateAndTime/>",
  body: prose`
    ! Settlement Agreement
    _Without prejudice until signed by both parties._
    The Buyer says that a delivery of valves was faulty. The Supplier ${replaced(anonymous, "denies", "does not admit")} this.
    # Terms
    + The Supplier shall pay *£18,000* within fourteen days.${footnote(1)}
    + On payment, each party releases the other from all claims about that delivery.
    @ ${trackedParagraph("ins", anonymous, as.clause, "The Supplier shall collect the valves at its own cost.")}
    + The terms are confidential, except for disclosure:
    ++ to insurers and professional advisers; or
    ++ that the law requires.
    Each party bears its own legal costs.`,
  footnotes: ["The sum includes interest and any tax."],
};

export const redlines: Record<string, Draft> = {
  "services-agreement-redline": servicesAgreement,
  "software-licence-redline": softwareLicence,
  "loan-agreement-redline": loanAgreement,
  "supplier-code-redline": supplierCode,
  "settlement-anonymised-redline": settlementAgreement,
};
