import { buyer, compliance } from "../reviewers.js";
import { control, datePicker, dropDown, plainText, smartTag } from "./controls.js";
import { anchoredPicture, editIds, inlinePicture, vmlTextBox } from "./drawings.js";
import { fraction } from "./equations.js";
import type { Draft } from "./parts.js";
import { bookmark, commented, endnote, field, footnote, jump, link, pageNumber, simpleField } from "./references.js";
import { section } from "./sections.js";
import { cell, header, mergeRest, mergeStart, nestedTable, row, shaded, table } from "./tables.js";
import {
  acrossPages,
  as,
  chinese,
  firstLineChars,
  flagged,
  inline,
  japanese,
  leftChars,
  listStyle,
  numbered,
  numberTab,
  p,
  prose,
  rightToLeft,
  run,
  underline,
} from "./text.js";

// The comment comes first because, with one between the two footnotes, LibreOffice 7.4 loses the first note's text.
const mutualNda: Draft = {
  saveIds: true,
  body: prose`
    ! Mutual Non-Disclosure Agreement
    This agreement is dated ${control("Date", "1 March 2024", datePicker("2024-03-01"))} and is made between ${control("First party", "Example Ltd", plainText)} and the Counterparty.
    @ ${p(listStyle + numbered(3, 0), "The parties wish to discuss a possible joint project (the *Purpose*).")}
    @ ${p(listStyle + numbered(3, 0), "Each will disclose ", commented(1, "information"), " that it wishes to keep private.")}
    # Agreed terms
    + ${bookmark("_Ref160000101", "*Confidential Information*")} means anything disclosed for the Purpose, _in any form_, that a reasonable person would treat as private.${footnote(1)}
    + The ${flagged("spell", "Disclosee")} shall:
    @ ${p(as.subclause + numberTab, "use it ", run("only", underline), " for the Purpose;")}
    @ ${p(as.subclause + numberTab, "store it as the ", link("security", "handling standard"), " requires; and")}
    ++ return or destroy it within ten working days of a written request.
    + Clause ${field("REF _Ref160000101 \\r \\h", "1")} does not cover information that is already public.${bookmark("_GoBack")}
    + ${acrossPages("These duties last for three years from the date of ", "the last disclosure.")}${footnote(2)}
    ~
    @ ${table(2, [
      row([
        prose`*For Example Ltd*
      Signature:\t↵Position:\tDirector`,
        prose`*For the Counterparty*
      Signature:\t↵Position:\tSecretary`,
      ]),
    ])}
    ~`,
  section: section({ headers: { default: 1, first: 2 }, footers: { default: 1 } }),
  headers: ["Mutual Non-Disclosure Agreement\tConfidential", inline(inlinePicture("Logo", editIds), " Example Ltd")],
  footers: [pageNumber],
  footnotes: [
    "This includes notes, copies and _oral_ briefings.",
    inline("Trade secrets stay protected for longer: see the ", link("secrets", "guidance"), "."),
  ],
  comments: [[buyer, "Should this mention samples and prototypes too?"]],
};

const officeLease: Draft = {
  body: prose`
    ! Lease of Office Premises
    ${vmlTextBox(prose`*Important*
      This lease creates legal duties. Take advice before signing it.`)}The Landlord lets the second floor of Example House, ${smartTag("place", smartTag("City", "Leeds"))}, to the Tenant for five years.
    @ ${bookmark(
      "Particulars",
      table(3, [
        row([cell("*Particulars*", shaded, 3)]),
        row([cell("Payments", mergeStart), "Annual rent", "£42,000"]),
        row([
          cell("", mergeRest),
          "Service charge",
          p("", "By year:") + nestedTable(["First", "£3,100"], ["Later", "At cost"]) + p(""),
        ]),
      ]),
    )}
    # The Tenant's promises
    + To pay the sums in the ${jump("Particulars", "Particulars")} on the usual quarter days.${endnote(1)}
    + To keep the interior in good repair, _fair wear and tear excepted_.
    + Not to assign or ${flagged("spell", "underlet")} without the Landlord's written consent.
    + From the third year, to pay the reviewed rent ${fraction("R=42000×", "B", "A")}, where _A_ and _B_ are the index at the start and at the review.${endnote(2)}
    @ ${p(section({ headers: { default: 1, even: 2 }, footers: { default: 1, even: 2 } }), "Executed as a deed on ", smartTag("date", "25 March 2024"), ".")}
    # Plan of the premises
    ${anchoredPicture("Floor plan")}The shaded parts are let. The stairs, lifts & lobby are shared with other occupiers.
    Scale:\t1 to 200↵Drawing:\tsecond floor, as built`,
  section: section({ landscape: true }),
  headers: ["Lease of Office Premises", "Example House, second floor"],
  footers: [pageNumber, inline("Initials:\t\t", simpleField("PAGE", "2"))],
  endnotes: ["These fall in March, June, September and December.", "The rent *never falls* on a review."],
};

const purchaseOrder: Draft = {
  mainPart: "document2.xml",
  saveIds: true,
  body: prose`
    ! Purchase Order
    Order ${control("Order number", "PO-2024-117", plainText)} is placed on ${control("Delivery terms", "delivered", dropDown("delivered", "collected"))} terms.
    @ ${control(
      "Address",
      prose`*Deliver to*
      Example Ltd↵Goods Entrance↵${smartTag("City", "Bristol")}`,
    )}
    @ ${table(3, [
      header("Item", "Quantity", "Price"),
      control("Order line", row(["Adjustable desk", "12", "£4,560"])),
      row(["Task chair", control("Quantity", cell("24")), "£3,840"]),
      row([cell("*Total before tax*", "", 2), "£8,400"]),
    ])}
    # Conditions
    + The Buyer's ${link("purchasing?edition=3&amp;lang=en", "conditions of purchase")} apply, and no others.
    + Invoices that do not quote the order number ${flagged("gram", "will be returned")} unpaid.${footnote(1)}
    + ${control("Risk", inline("Risk passes when the goods are signed for by ", control("Receiver", "*the site manager*"), "."))}
    ${commented(1, "Approved by the Head of Purchasing.")}${bookmark("_GoBack")}`,
  section: section({ footers: { default: 1 } }),
  footers: [inline("Example Ltd\t", control("Classification", "Commercial", plainText))],
  footnotes: ["Send invoices to the accounts office, not to the site."],
  comments: [[compliance, "Orders above £5,000 need a second approval."]],
};

const distributionAgreement: Draft = {
  saveIds: true,
  body: prose`
    ! Distribution Agreement ${chinese("经销协议")}
    The Supplier appoints the Distributor to sell the Products in the Territory.${footnote(1)}
    @ ${p(firstLineChars, chinese("供应商指定经销商在约定区域内销售产品。"))}
    @ ${p("<w:bidi/>", rightToLeft("ar-SA", "يعيّن المورّد الموزّع لبيع المنتجات في الإقليم."))}
    # Orders and payment
    + The Distributor shall pay each invoice within *30 days*.
    @ ${p(leftChars, chinese("经销商应在"), "*30*", chinese("日内支付每张发票的款项。"))}
    @ ${p(firstLineChars, japanese("販売店は、請求書の日付から三十日以内に代金を支払う。"))}
    @ ${p("<w:bidi/>", rightToLeft("he-IL", "המפיץ ישלם כל חשבונית בתוך "), "30", rightToLeft("he-IL", " ימים."))}
    + ${acrossPages("Prices may change on sixty days' notice, ", "but not for orders already accepted.")}
    + If the versions differ, the English text prevails.${endnote(1)}
    @ ${table(2, [header("Term", "Translation"), row(["Supplier", chinese("供应商")]), row(["Distributor", p("<w:bidi/>", rightToLeft("ar-SA", "الموزّع"))])])}
    Each party keeps one signed copy.`,
  section: section({ headers: { default: 1 } }),
  headers: [inline("Distribution Agreement\t", chinese("保密"))],
  footnotes: [inline("The Territory (", chinese("区域"), ") is described in each order.")],
  endnotes: ["The translations are for convenience only."],
};

export const agreements: Record<string, Draft> = {
  "mutual-nda": mutualNda,
  "office-lease": officeLease,
  "purchase-order": purchaseOrder,
  "distribution-agreement": distributionAgreement,
};
