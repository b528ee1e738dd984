// The wording of the documents. In a clause, `«subject: one|two|three»` is a term whose value is drawn, `**so**` is bold,
// and `^` refers to a footnote.

export interface Wording {
  readonly title: string;
  /** `$1` and `$2` are the two parties. */
  readonly opening: string;
  /** A heading, and then its clauses. */
  readonly sections: readonly (readonly [string, ...string[]])[];
}

export const services: Wording = {
  title: "Master Services Agreement",
  opening: "This agreement is made between $1 (the “**Supplier**”) and $2 (the “**Customer**”).",
  sections: [
    [
      "Performance",
      "The Supplier shall begin the work no later than «the time to begin the work: five|ten|fifteen|twenty» business days after each order is signed.",
      "The Supplier shall correct any Defect in the Deliverables within «the time to correct a defect: seven|fourteen|twenty-one» days of being told of it.",
    ],
    [
      "Payment",
      "The Customer shall pay each undisputed invoice within «the time to pay an invoice: thirty|forty-five|sixty|ninety» days of receiving it.",
      "Overdue amounts bear interest at «the rate of interest on overdue amounts: two|three|four|six» per cent a year above the base rate.^",
    ],
    [
      "Acceptance",
      "The Customer shall test the Deliverables within «the time to test the deliverables: eight|twelve|sixteen» business days of their delivery.",
      "If a Defect remains after «the number of attempts at repair: two|three|four» attempts at repair, the Customer may reject the work and recover what it paid.",
    ],
    [
      "Personnel",
      "The Supplier shall not replace its project manager on less than «the notice for replacing the project manager: ten|twenty|thirty» days’ written notice.",
      "Neither party shall solicit the other’s employees for «the period of non-solicitation: six|nine|twelve|eighteen» months after the work ends.",
    ],
    [
      "Liability",
      "Each party’s total liability in any year is limited to «the cap on liability: £250,000|£500,000|£750,000|£1,000,000», except for fraud or personal injury.",
      "No claim may be brought more than «the time limit for claims: two|three|five» years after the event that gave rise to it.",
    ],
    [
      "Insurance",
      "The Supplier shall keep professional indemnity cover of at least «the amount of insurance cover: £2,000,000|£3,000,000|£5,000,000» with a reputable insurer.^",
      "The Supplier shall produce its certificates of insurance within «the time to produce certificates of insurance: five|seven|ten» days of a request.",
    ],
    [
      "Data protection",
      "The Supplier shall report any loss of personal data within «the time to report a loss of personal data: 24|36|48|72» hours of learning of it.",
      "The Supplier shall erase all personal data within «the time to erase personal data: thirty|sixty|ninety» days after this agreement ends.",
    ],
    [
      "Audit",
      "The Customer may inspect the Supplier’s records on «the notice for an inspection: ten|fifteen|twenty-five» days’ written notice.",
      "The Supplier shall keep those records for «the time for which records are kept: three|six|seven» years from the date of the last invoice.",
    ],
    [
      "Termination",
      "Either party may end this agreement for convenience on «the notice for ending the agreement for convenience: sixty|ninety|120» days’ written notice.",
      "A party may end it at once if a material breach is not remedied within «the time to remedy a material breach: fourteen|twenty-eight|forty» days of a demand.",
    ],
    [
      "Disputes",
      "The parties’ directors shall meet within «the time within which the directors meet: ten|fourteen|twenty» days to try to settle any dispute in good faith.",
      "This agreement is governed by the law of «the governing law: England|Scotland|Ireland|Singapore», whose courts have exclusive jurisdiction.",
    ],
  ],
};

export const confidentiality: Wording = {
  title: "Mutual Non-Disclosure Agreement",
  opening: "$1 and $2 wish to exchange information about a possible transaction (the “**Purpose**”).",
  sections: [
    [
      "Confidential information",
      "Information that is disclosed orally is confidential if it is confirmed in writing within «the time to confirm an oral disclosure: ten|fifteen|thirty» days.",
      "Information is not confidential if it was public for more than «how long information must have been public: three|six|twelve» months before it was disclosed.",
    ],
    [
      "Use",
      "The recipient shall protect the information with «the standard of care: reasonable|due|utmost» care, and use it only for the Purpose.",
      "The recipient may share it with no more than «the number of advisers who may be told: five|eight|twelve» advisers, each bound by like duties.",
    ],
    [
      "Compelled disclosure",
      "A recipient that is ordered to disclose shall warn the other party at least «the warning before a compelled disclosure: two|five|seven» business days beforehand.",
      "The costs of opposing such an order fall on the «who bears the costs of opposing an order: discloser|recipient|applicant», unless the court directs otherwise.",
    ],
    [
      "Return",
      "On request, the recipient shall return or destroy all copies within «the time to return copies: seven|fourteen|twenty-one» days.",
      "Backup copies may be kept for up to «the time for which backups may be kept: sixty|ninety|180» days, if nobody uses them.",
    ],
    [
      "Term",
      "These duties last for «how long the duties last: two|three|five» years from the last disclosure.",
      "The courts of «the place of the courts: London|Edinburgh|Dublin» alone may hear a dispute about this agreement.",
    ],
  ],
};

export const policy: Wording = {
  title: "Staff Policy Manual",
  opening: "This manual applies to everyone who works for $1, including staff on loan from $2.",
  sections: [
    [
      "Working hours",
      "The standard working week is «the standard working week: 35|37|40» hours, excluding breaks for meals.",
      "Staff may work from home on up to «the days of work from home: two|three|four» days a week, with their manager’s consent.",
    ],
    [
      "Leave",
      "Full-time staff have «the days of paid leave: 22|25|28» days of paid leave each year, besides public holidays.",
      "Up to «the leave that may be carried over: three|five|eight» days of unused leave may be carried into the next year.",
    ],
    [
      "Sickness",
      "An absence of more than «the absence that needs a doctor’s note: three|five|seven» days in a row needs a doctor’s note.",
      "Full pay continues during the first «the weeks of full sick pay: four|eight|twelve» weeks of sickness in any year.",
    ],
    [
      "Expenses",
      "Claims must be submitted, with receipts, within «the time to claim expenses: thirty|sixty|ninety» days of the expense.",
      "A hotel may cost no more than «the limit for a hotel: £120|£150|£180» a night without a director’s approval.",
    ],
    [
      "Gifts",
      "Any gift worth more than «the value above which a gift is registered: £25|£50|£75» must be entered in the register.",
      "The register is reviewed every «how often the register is reviewed: three|six|twelve» months by the audit committee.",
    ],
  ],
};

export const specification: Wording = {
  title: "Product Specification",
  opening: "This specification describes the flow meter that $1 will build for $2 (the “**Meter**”).",
  sections: [
    [
      "Measurement",
      "The Meter shall measure flows of up to «the highest flow: 400|600|900» litres a minute in either direction.",
      "Its error shall stay within «the permitted error: 0.2|0.5|0.8» per cent of the reading over the whole range.",
    ],
    [
      "Environment",
      "The Meter shall work at ambient temperatures of up to «the highest ambient temperature: 55|60|70» degrees Celsius.",
      "Its housing shall meet the rating «the rating of the housing: IP65|IP67|IP68» with all cables fitted.",
    ],
    [
      "Power",
      "The battery shall last at least «the life of the battery: five|eight|ten» years at one reading a minute.",
      "The Meter shall warn of a low battery «the warning of a low battery: thirty|sixty|ninety» days before it is exhausted.",
    ],
    [
      "Data",
      "The Meter shall store the readings of the last «the months of readings stored: six|twelve|eighteen» months without external power.",
      "It shall transmit its totals every «the interval between transmissions: fifteen|twenty|thirty» minutes over the site’s network.",
    ],
    [
      "Testing",
      "Each unit shall hold a test pressure of «the test pressure: 16|25|40» bar without leaking.",
      "One unit in every «the sampling rate for calibration: twenty|fifty|eighty» shall be calibrated by an outside laboratory.",
    ],
  ],
};

export const companies = [
  "Alderbrook Systems Limited",
  "Harrowgate Logistics plc",
  "Kestrel Vale Foods Limited",
  "Norwood & Pike LLP",
  "Silverline Utilities Limited",
  "Tamarind Health plc",
];
export const products = [
  "Hosting",
  "Help desk",
  "Data migration",
  "Training",
  "Security review",
  "Reporting",
  "Backup",
  "Translation",
];
export const towns = ["Leeds", "Bristol", "Cardiff", "Glasgow", "Norwich", "Derby", "Exeter", "York"];

/** The duties of each site in a long schedule. `#` is the site's number, and `?` a number of days. */
export const siteDuties = [
  "The Supplier shall inspect the equipment at site # every ? days, shall record what it finds in the maintenance log, and shall make that log available to the Customer’s site manager on request.",
  "The Supplier shall replace any worn part at site # within ? days of finding it, using parts of the same or better quality, and shall dispose of the old part safely and at its own cost.",
  "The Supplier shall report on the service levels at site # within ? days of the end of each quarter, giving the cause of every failure and the steps that it has taken to prevent another.",
  "The Supplier shall train each new operator at site # within ? days of being asked to, and shall leave a current copy of the operating manual where every operator can consult it.",
];
