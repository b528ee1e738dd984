import seedrandom from "seedrandom";
import { buyer, compliance, finance, type Reviewer, supplier } from "../reviewers.js";
import type { Draft } from "./parts.js";
import { bookmark, commented, field, footnote, link, pageNumber } from "./references.js";
import { del, ins, move, reformatted, replaced, struck, trackedParagraph, trackedRow, was } from "./revisions.js";
import { section } from "./sections.js";
import { header, row, table } from "./tables.js";
import { as, inline, justified, p } from "./text.js";

const list = (items: string): string[] => items.split("|");
const subjects = list("Services|Charges|Security|Audit|Personnel|Changes|Liability|Insurance|Records|Exit|Notices");
const parties = list("The Supplier|The Customer|Each party|A Subcontractor|The Programme Board");
const duties = list(
  "keep complete records of the work that it has done|give written notice of any delay that it expects|" +
    "pay each undisputed invoice in full|restore the affected systems at its own cost|" +
    "allow the auditors to inspect its premises|return every copy of the other party's data",
);
const periods = list("five working days|ten working days|thirty days|sixty days|three months|one year");
const events = list("a written request|the end of each quarter|the Acceptance Date|becoming aware of a breach");
const provisos = list(
  ", unless the law forbids it|, so far as is reasonably practicable|, at no further charge|" +
    ", subject to the limits in this agreement",
);
const reviewers = [buyer, supplier, finance, compliance];

/** An estimate from the number of words. The pages were not laid out. */
const articlesInTenPages = 8;

/** An agreement in which four reviewers have touched most clauses. */
function negotiated(pages: number, { markedShare = 0.3, linkedShare = 0, closing = "" } = {}): Draft {
  const random = seedrandom(`long agreement ${pages}`);
  const pick = <Item>(items: readonly Item[]): Item => items[Math.floor(random() * items.length)] as Item;
  const footnotes: string[] = [];
  const comments: [Required<Reviewer>, string][] = [];
  let moves = 0;

  const duty = (): string => `${pick(parties)} shall ${pick(duties)} within `;
  const plain = (): string => `${duty()}${pick(periods)} of ${pick(events)}. `;
  const markedUp: ((by: Required<Reviewer>) => string)[] = [
    (by) =>
      inline(duty(), replaced(by, pick(periods), `${2 + Math.floor(random() * 40)} days`), ` of ${pick(events)}. `),
    (by) => inline(`${duty()}${pick(periods)}`, ins(by, pick(provisos)), ". "),
    (by) => inline(`${duty()}${pick(periods)}`, del(by, pick(provisos)), ". "),
    () => inline(duty(), struck(buyer, supplier, "at most "), `${pick(periods)}. `),
    (by) => inline(duty(), reformatted(by, pick(periods), "<w:b/>"), ". "),
    (by) => commented(comments.push([by, `Can we agree on ${pick(periods)} here?`]), plain()),
  ];
  const linked = (): string => inline("See ", link("policies", `the ${pick(subjects)} Policy`), " for more. ");
  const sentence = (): string => {
    const draw = random();
    return draw < markedShare ? pick(markedUp)(pick(reviewers)) : draw < 1 - linkedShare ? inline(plain()) : linked();
  };
  const clause = (role: "clause" | "subclause"): string => {
    const [draw, by] = [random(), pick(reviewers)];
    if (draw < 0.1) return trackedParagraph(draw < 0.06 ? "ins" : "del", by, as[role], plain(), plain());
    const properties = draw < 0.15 ? as[role] + justified + was("pPr", by, as[role]) : as[role];
    return p(properties, sentence(), sentence(), sentence(), draw > 0.96 ? footnote(footnotes.push(plain())) : "");
  };
  const charges = (): string => {
    const cells = (): string[] => [pick(subjects), pick(periods), `${100 * (1 + Math.floor(random() * 90))} EUR`];
    const by = pick(reviewers);
    const rows = [row(cells()), trackedRow("ins", by, cells()), row(cells()), trackedRow("del", by, cells())];
    return table(3, [header("Item", "Period", "Charge"), ...rows]) + p("", plain());
  };
  const article = (index: number): string => {
    const heading = p(as.heading, bookmark(`_Ref2000${index}`, `Part ${index + 1}: ${pick(subjects)}`));
    const earlier = Math.floor(random() * index);
    const reference = p(
      as.clause,
      "This part prevails over ",
      field(`REF _Ref2000${earlier} \\h`, `Part ${earlier + 1}`),
      ".",
    );
    const clauses = Array.from({ length: 12 }, (_, at) => clause(at % 3 === 0 ? "clause" : "subclause"));
    if (index % 5 === 2) {
      const { from, to } = move(pick(reviewers), `move${++moves}`, plain(), as.subclause);
      clauses.splice(2, 0, from);
      clauses.splice(9, 0, to);
    }
    return heading + clauses.join("") + reference + (index % 4 === 3 ? charges() : "");
  };

  const articles = Array.from({ length: (pages * articlesInTenPages) / 10 }, (_, index) => article(index));
  return {
    saveIds: true,
    body: p(as.title, "Master Services Agreement") + articles.join("") + p(closing, "Signed for the parties."),
    section: section({ headers: { default: 1 }, footers: { default: 1 } }),
    headers: [inline("Draft ", replaced(supplier, "3", "4"))],
    footers: [pageNumber],
    footnotes,
    comments,
  };
}

export const longAgreements: Record<string, Draft> = {
  "agreement-10-pages": negotiated(10, { markedShare: 0.65, linkedShare: 0.2, closing: as.clause }),
  "agreement-50-pages": negotiated(50),
  "agreement-150-pages": negotiated(150),
};
