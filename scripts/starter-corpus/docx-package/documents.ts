import {
  Bookmark,
  CheckBox,
  EndnoteReferenceRun,
  Math as Equation,
  FootnoteReferenceRun,
  type IPropertiesOptions,
  MathFraction,
  MathRun,
  PageOrientation,
  SectionType,
  SimpleField,
  TextRun,
} from "docx";
import { buyer, compliance, finance, supplier } from "../reviewers.js";
import {
  cell,
  comment,
  commented,
  del,
  footer,
  header,
  ins,
  jump,
  link,
  notes,
  p,
  picture,
  prose,
  row,
  stamp,
  table,
} from "./builder.js";

const offerLetter = prose`
  ${picture("Logo")}
  *Example Ltd*↵People Team↵1 March 2024
  ~
  Dear Candidate,
  We are pleased to offer you the post of *Operations Analyst*, on these terms.
  @ ${table([2800, 5600], row(["Salary", "£38,000 a year"]), row(["Holiday", "25 days\n_Public holidays are extra._"]))}
  + The first three months are a trial period.${new FootnoteReferenceRun(1)}
  + The offer depends on:
  ++ two satisfactory references; and
  ++ proof of your right to work.
  The ${link("handbook", "staff handbook")} explains our pension and sick pay.
  ${new CheckBox({ alias: "Acceptance" })} I accept this offer.\tDate:`;

const privacyNotice = prose`
  ! Privacy Notice
  This notice explains what *Example Ltd* does with your personal data. You can go straight to ${jump("Rights", "_your rights_")}.
  # What we collect
  - Your name and delivery address, when you order.
  - A record of the pages that you visit, if you allow ${link("cookies", "cookies")}.
  - Anything that you tell our help desk.${new EndnoteReferenceRun(1)}
  # How long we keep it
  We keep orders for ${commented("six years")}, because tax law requires it. We _never_ sell your data.
  # ${new Bookmark({ id: "Rights", children: [new TextRun("Your rights")] })}
  + You may ask for a copy of your data, or have it corrected.
  + You may object to marketing at any time.
  We answer within one month.`;

const boardMinutes = prose`
  ! Minutes of the Board
  Present:\tthe Chair, the Finance Director and two other directors↵Apologies:\tnone
  # Business
  + The minutes of the last meeting were *approved*.
  + The Finance Director reported that cash was ahead of budget.${new FootnoteReferenceRun(1)}
  + The Board resolved:
  ++ to renew the warehouse lease; and
  ++ to defer the new vans until ${commented("the autumn")}.
  ~
  The meeting closed at noon.`;

const boardActions = prose`
  # Actions
  @ ${table(
    [3000, 6000, 3000],
    row(["*Owner*", "*Action*", "*Due*"], { tableHeader: true }),
    row([cell("Finance Director", { rowSpan: 2 }), "Agree the new rent", "April"]),
    row(["Obtain three quotes for vans", "August"]),
    row([cell("_Progress is reviewed at every meeting._", { columnSpan: 3 })]),
  )}
  ~`;

const availability = new Equation({
  children: [new MathRun("A="), new MathFraction({ numerator: [new MathRun("T−D")], denominator: [new MathRun("T")] })],
});

const incidentReport = prose`
  ! Incident Report
  ${picture("Severity mark", true)}The ordering service was unavailable for *47 minutes* on 12 February. No data was lost.
  # What happened
  09:02\tA certificate expired.↵09:20\tThe duty engineer found the cause.↵09:49\tService was restored.
  Availability for the month, ${availability}, was 99.89%.${new FootnoteReferenceRun(1)}
  ${picture("Failed orders")}
  Figure ${new SimpleField("SEQ Figure", "1")}: failed orders by quarter hour
  # What we will change
  - Renew certificates automatically, _thirty days_ before they expire.
  - Post updates on the ${link("status", "status page")} within ten minutes.
  Both changes are due by the end of March.${new EndnoteReferenceRun(1)}`;

const hotelLimits = table([1800, 1800], row(["Capitals", "£160"]), row(["Elsewhere", "£110"]));

const expensesPolicy = prose`
  ! Travel & Expenses Policy
  Spend the company's money as carefully as you would your own.
  # Limits
  @ ${table(
    [3000, 5400],
    row(["Rail", "Standard class\nBook _at least_ a week ahead."]),
    row(["Hotels", cell("", { children: [p({}, "For each night:"), hotelLimits, p({})] })]),
  )}
  # Claims
  + Claim within *sixty days*, with a receipt for anything > £10.
  + Nobody may approve their own claim.
  + We do not repay fines, or ${new TextRun({ text: "any", underline: {}, color: "C00000" })} costs for a companion.
  ${new CheckBox({ alias: "Declaration", checked: true })} I have read this policy.`;

const warrantyTerms = prose`
  ! Limited Warranty
  The Manufacturer warrants that the Product is free of defects for *two years* from purchase.
  # What is not covered
  - Damage from a fall, or from liquid.
  - Repairs by anyone whom the Manufacturer has not approved.
  # How to claim
  + Keep your receipt.${new FootnoteReferenceRun(1)}
  + Fill in the ${link("warranty/claim", "claim form")}, and we will send a label.`;

const warrantyTranslations = prose`
  # Summary in other languages
  ${new TextRun({ text: "本製品の保証期間は、購入日から二年間です。", language: { eastAsia: "ja-JP" } })}
  ${new TextRun({ text: "제품의 보증 기간은 구입일로부터 2년입니다.", language: { eastAsia: "ko-KR" } })}
  @ ${p({ bidirectional: true }, new TextRun({ text: "مدة الضمان سنتان من تاريخ الشراء.", rightToLeft: true }))}`;

// The format change names an old property because, given none, the package omits a w:rPr that the schema requires.
const statementOfWork = prose`
  ! Statement of Work
  The Supplier shall move the Buyer's stock records to the new system by ${del(supplier, "30 June")}${ins(supplier, "31 July")}.
  # Deliverables
  + A written plan, agreed ${ins(buyer, "in writing ")}before any data is moved.
  + A trial run on a copy of the records${del(supplier, ", repeated until no error remains")}.
  + Training for ${new TextRun({ text: "twelve", bold: true, revision: { ...stamp(finance), italics: true } })} warehouse staff.
  @ ${p({ run: { insertion: stamp(buyer) } }, ins(buyer, "The Buyer owns everything made under this statement."))}
  # Payment
  @ ${table([5600, 2800], row(["*Milestone*", "*Fee*"]), row(["Plan agreed", "£4,000"]), row(["Records moved", "£11,000"]))}
  Fees fall due ${commented("on acceptance")} of each milestone.`;

export const documents: Record<string, IPropertiesOptions> = {
  "offer-letter": {
    sections: [{ children: offerLetter, footers: { default: footer("Offer of employment") } }],
    footnotes: notes("Either side may give _one week's_ notice during this time."),
  },
  "privacy-notice": {
    sections: [{ children: privacyNotice }],
    endnotes: notes("Calls are recorded for training."),
    comments: comment(compliance, "This matches the retention policy."),
  },
  "board-minutes": {
    sections: [
      { children: boardMinutes, headers: { default: header("Example Ltd\tBoard minutes") } },
      { children: boardActions, properties: { page: { size: { orientation: PageOrientation.LANDSCAPE } } } },
    ],
    footnotes: notes("The figures were circulated beforehand."),
    comments: comment(finance, "Should we name a month?"),
  },
  "incident-report": {
    sections: [{ children: incidentReport, footers: { default: footer("Internal") } }],
    footnotes: notes("_T_ is the total time, and _D_ the time lost."),
    endnotes: notes("The Head of Engineering will confirm completion."),
  },
  "expenses-policy": {
    evenAndOddHeaderAndFooters: true,
    sections: [
      {
        children: expensesPolicy,
        properties: { titlePage: true },
        headers: {
          first: header("*Example Ltd*"),
          default: header("Travel & Expenses"),
          even: header("Finance policies"),
        },
        footers: { first: footer("Edition 4"), default: footer("Internal"), even: footer("Example Ltd") },
      },
    ],
  },
  "warranty-terms": {
    sections: [
      { children: warrantyTerms },
      { children: warrantyTranslations, properties: { type: SectionType.CONTINUOUS, column: { count: 2 } } },
    ],
    footnotes: notes("A bank statement will also do."),
  },
  "statement-of-work-redline": {
    features: { trackRevisions: true },
    sections: [{ children: statementOfWork, headers: { default: header("Statement of Work") } }],
    comments: comment(supplier, "We need a time limit for acceptance."),
  },
};
