import { buyer, compliance, finance, supplier } from "../reviewers.js";
import {
  bookmark,
  commented,
  crossReference,
  del,
  ins,
  link,
  marginal,
  note,
  p,
  pageNumber,
  picture,
  prose,
  table,
  textBox,
} from "./builder.js";
import type { Draft } from "./flat-odt.js";

const pageFooter = marginal("footer", "Example Ltd\tPage ", pageNumber);

const consultancyAgreement = prose`
  ! Consultancy Agreement
  *Example Ltd* (the Client) engages the Consultant to review its warehouse operations.
  # ${bookmark("Fees", "Fees")}
  + The Client shall pay *£650* for each day worked.${note("footnote", "A day is at least _seven_ hours.")}
  + The Consultant shall invoice monthly, stating:
  ++ the days worked; and
  ++ any expenses allowed by the ${link("expenses", "expenses policy")}.
  # Status
  + The Consultant is _not_ an employee, and is responsible for tax on the ${crossReference("Fees", "Fees")}.
  + Either party may end this agreement on thirty days' notice.
  ~
  @ ${table(["*For the Client*\nSignature:\t↵Date:", "*The Consultant*\nSignature:\t↵Date:"])}
  ~`;

const remoteWorkPolicy = prose`
  ! Remote Work Policy
  ${textBox("*In short:* agree your days with your manager, and keep your equipment safe.")}Staff may work away from the office for up to three days a week.
  # Conditions
  - Be reachable between 10:00 and 16:00.
  - Use only the equipment that we supply, as set out under ${link("#Security", "Security")}.
  - Ask before working from *another country*.
  # ${bookmark("Security", "Security")}
  + Lock your screen _whenever_ you leave it.
  + Report a lost device to the ${link("help", "help desk")} at once.${note("footnote", "The desk is open day and night.")}
  We review this policy every year.`;

const auditReport = prose`
  ! Internal Audit Report: Purchasing
  ${picture("Rating", "char")}We tested sixty orders from the last quarter. Controls are *adequate*, with two exceptions.${note("endnote", "The orders were chosen at random.")}
  # Findings
  @ ${table(["*Exceptions found*"], ["Finding", "Orders", "Risk"], ["Approved after delivery", "7", "Medium"], ["Only one quote\n_All from one site_", "3", "Low"])}
  ${picture("Late approvals", "as-char")} Late approvals rose in each month that we examined.
  # Recommendations
  + Block payment of any invoice that has no approved order.
  + Remind site managers of the rule on quotes.${note("endnote", "Three are needed above £2,000.")}
  Management has ${commented(finance, "accepted both", "We aim to finish by June.")} recommendations.`;

const safetyNotice = prose`
  ! Site Safety Rules
  These rules apply to *everyone* on site, ${commented(compliance, "including visitors", "Delivery drivers count as visitors.")}.
  + Sign in at the gate, and wear your pass.
  + Wear a helmet & boots beyond the yellow line.
  + If the alarm sounds, go to the car park. _Do not_ use the lifts.
  # Translations
  所有人员进入工地必须佩戴安全帽。
  警報が鳴ったら、駐車場に避難してください。
  @ ${p("RightToLeft", "يجب ارتداء الخوذة داخل الموقع.")}
  @ ${p("RightToLeft", "חובה לחבוש קסדה באתר.")}
  First aid:\tthe gatehouse↵Site manager:\textension 200`;

const grantAgreement = prose`
  ! Grant Agreement
  The Funder awards the Recipient *£24,000* to run evening classes for one year.
  # Payment
  @ ${table(["*Stage*", "*Amount*"], ["On signing", "£12,000"], [`On the mid-year report`, "£12,000"])}
  # Conditions
  + The grant may be spent only on tutors, rooms and materials.${note("footnote", "It may not be used to repay debt.")}
  + The Recipient shall report on:
  ++ the number of learners; and
  ++ how the money was spent, using the ${link("grants/report", "standard form")}.
  + Money left unspent is repaid within _ninety days_.${note("endnote", "The Funder may waive sums below £100.")}`;

const dataProcessingTerms = prose`
  ! Data Processing Addendum
  The *Processor* handles personal data only on the ${ins(buyer, "written ")}instructions of the *Controller*.
  # Duties
  + The Processor shall report a breach within ${del(buyer, "five days")}${ins(buyer, "24 hours")} of learning of it.
  + The Processor shall encrypt the data${del(supplier, " at all times")}${ins(supplier, " in transit and _at rest_")}.
  + Approved subcontractors are named in the ${link("subprocessors", "current list")}.${note("footnote", "Changes need thirty days' notice.")}
  + The Controller may audit the Processor ${ins(compliance, "once a year, ")}on reasonable notice.
  # End of the service
  + The Processor shall then, at the Controller's choice:
  ++ return the data in a common format; or
  ++ erase it, and certify that it has done so.`;

const termsOfSale = prose`
  ! Terms of Sale
  These terms govern every sale by the Supplier${del(buyer, ", whatever the order may say")}.
  # Delivery
  + Delivery dates are ${del(buyer, "estimates only")}${ins(buyer, "*binding*")}.
  + The Buyer shall inspect the goods within ${ins(supplier, "three working ")}${del(supplier, "ten ")}days.
  @ ${table(["*Order value*", "*Carriage*"], ["Under £500", del(supplier, "£15") + ins(supplier, "£18")], ["£500 or more", "Free"])}
  # Ownership
  + The goods belong to the Supplier until they are paid for _in full_.
  + Until then the Buyer shall store them apart and keep them insured.
  Questions:\tthe sales office${ins(buyer, "↵Complaints:\tthe account manager")}`;

// LibreOffice numbers bookmarks, comments and revisions each from 0, so no document here mixes them.
export const documents: Record<string, Draft> = {
  "consultancy-agreement": { body: consultancyAgreement, marginals: pageFooter },
  "remote-work-policy": { body: remoteWorkPolicy, marginals: marginal("header", "Remote Work Policy") + pageFooter },
  "audit-report": {
    body: auditReport,
    marginals: marginal("header", "Internal Audit") + marginal("header-left", "Purchasing") + pageFooter,
  },
  "site-safety-rules": { body: safetyNotice },
  "grant-agreement": {
    body: grantAgreement,
    marginals: marginal("header", "Grant Agreement") + marginal("header-first", "*The Funder's copy*"),
  },
  "data-processing-redline": { body: dataProcessingTerms, marginals: pageFooter },
  "terms-of-sale-redline": { body: termsOfSale },
};
