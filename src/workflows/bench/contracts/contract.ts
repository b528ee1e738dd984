import { packInline } from "../../../generators/corpus/inline.js";
import type { Draw } from "./draw.js";
import {
  lastSection,
  noteMark,
  numbering,
  pageNumber,
  paragraph,
  run,
  runs,
  separators,
  settings,
  stylesIn,
  table,
} from "./markup.js";
import { companies, products, services, siteDuties, towns, type Wording } from "./texts.js";

/** A value that a lawyer might change. */
export interface Term {
  /** As a brief names it, such as `the time to pay an invoice`. */
  readonly subject: string;
  /** The clause's number, or the note's. */
  readonly place: string;
  /** The words of its paragraph before it, which no other has, and those after it. */
  readonly lead: string;
  readonly tail: string;
  readonly now: string;
  /** Two other values. */
  readonly next: string;
  readonly other: string;
}

export interface Section {
  readonly number: number;
  readonly heading: string;
  readonly terms: readonly Term[];
  readonly hasNote: boolean;
}

export interface Contract {
  readonly title: string;
  readonly sections: readonly Section[];
  /** Of all sections, in no order. */
  readonly terms: readonly Term[];
  readonly notes: readonly Term[];
  /** The rows of the table of charges, less its head, and one that it lacks. */
  readonly rows: readonly Row[];
  readonly spareRow: Row;
  readonly bytes: () => Promise<Uint8Array>;
}
export type Row = readonly [service: string, town: string, charge: string];

export interface Layout {
  readonly wording?: Wording;
  /** How many paragraphs of duties at sites follow, ten to the page. */
  readonly duties?: number;
  /** Who has a change pending in them, in turn. */
  readonly reviewers?: readonly string[];
}

export const chargesIntroduction = "The Customer shall pay these charges each month, in arrears.";
export const sitesIntroduction = "The sites are joined by a private network, which the Supplier maintains.";
const noteTexts = [
  "The base rate is the one published on the «the day of the month whose base rate counts: first|tenth|last» day of the month in which payment fell due.",
  "Cover may carry an excess of no more than «the highest excess of the insurance: £5,000|£10,000|£25,000» for each claim.",
];

function termIn(text: string, place: string, draw: Draw): Term {
  const [, lead = "", subject = "", values = "", tail = ""] = /^(.*)«(.*): (.*)»(.*?)\^?$/.exec(text) ?? [];
  const [now = "", next = "", other = ""] = draw.shuffled(values.split("|"));
  return { subject, place, lead, tail, now, next, other };
}

export const sentenceOf = ({ lead, tail }: Term, value: string): string => lead + value + tail;

function dutiesOf({ duties = 0, reviewers = [] }: Layout, draw: Draw): string[] {
  return Array.from({ length: duties }, (_, at) => {
    const site = 101 + Math.floor(at / siteDuties.length);
    const [lead = "", tail = ""] = (siteDuties[at % siteDuties.length] as string).replace("#", String(site)).split("?");
    const days = draw.between(10, 40);
    const stamp = (id: number): string =>
      `w:id="${1000 + id}" w:author="${author}" w:date="2025-02-0${1 + reviewers.indexOf(author)}T10:00:00Z"`;
    const author = reviewers.length > 0 ? draw.oneOf(reviewers) : "";
    const value = author
      ? `<w:del ${stamp(2 * at)}>${run(String(days), "", "delText")}</w:del><w:ins ${stamp(2 * at + 1)}>${run(String(days + draw.between(1, 30)))}</w:ins>`
      : run(String(days));
    return (
      (at % 40 === 0 ? paragraph("Schedule", run(`Schedule 2, part ${1 + at / 40}: sites from ${site}`)) : "") +
      paragraph("", run(lead) + value + run(tail))
    );
  });
}

export function drawContract(draw: Draw, layout: Layout = {}): Contract {
  const { title, opening, sections: given } = layout.wording ?? services;
  const [first = "", second = ""] = draw.shuffled(companies);
  const body = [
    paragraph("Title", run(title)),
    paragraph("", runs(opening.replace("$1", first).replace("$2", second))),
  ];
  const notes: Term[] = [];
  const sections = draw.shuffled(given).map(([heading, ...clauses], at): Section => {
    body.push(paragraph("Heading1", run(heading)));
    const terms = clauses.map((clause, index) => {
      const term = termIn(clause, `clause ${at + 1}.${index + 1}`, draw);
      const hasNote = clause.endsWith("^");
      if (hasNote)
        notes.push(
          termIn(noteTexts[clause.includes("interest") ? 0 : 1] as string, `footnote ${notes.length + 1}`, draw),
        );
      body.push(
        paragraph(
          "Clause",
          runs(sentenceOf(term, term.now)) + (hasNote ? noteMark(`<w:footnoteReference w:id="${notes.length}"/>`) : ""),
        ),
      );
      return term;
    });
    return { number: at + 1, heading, terms, hasNote: clauses.some((each) => each.endsWith("^")) };
  });
  const charges = draw.shuffled(Array.from({ length: 40 }, (_, at) => `£${(1150 + 125 * at).toLocaleString("en-GB")}`));
  const places = draw.shuffled(towns);
  const [spareRow, ...rows] = draw
    .shuffled(products)
    .slice(0, 6)
    .map((each, at): Row => [each, places[at] as string, charges[at] as string]);
  if ((layout.wording ?? services) === services)
    body.push(
      paragraph("Schedule", run("Schedule 1: charges")),
      paragraph("", run(chargesIntroduction)),
      table([["Service", "Site", "Monthly charge"], ...rows]),
      paragraph("", run(sitesIntroduction)),
      ...dutiesOf(layout, draw),
    );
  body.push(paragraph("", run(`Signed for ${first} and for ${second} by their authorised representatives.`)));
  const footnotes = notes.map(
    (each, at) =>
      `<w:footnote w:id="${at + 1}">${paragraph("FootnoteText", noteMark("<w:footnoteRef/>") + run(` ${sentenceOf(each, each.now)}`))}</w:footnote>`,
  );
  const document = {
    body: body.join("") + lastSection,
    styles: stylesIn(draw.oneOf(["Calibri", "Arial", "Times New Roman", "Garamond"])),
    numbering,
    settings,
    footer: paragraph("Footer", pageNumber),
    footnotes: separators + footnotes.join(""),
    core: `<dc:title>${title}</dc:title><cp:lastModifiedBy>Legal</cp:lastModifiedBy><cp:revision>1</cp:revision>`,
    app: "<ep:TotalTime>1</ep:TotalTime>",
  };
  const terms = draw.shuffled(sections.flatMap((each) => each.terms));
  return { title, sections, terms, notes, rows, spareRow: spareRow as Row, bytes: () => packInline(document) };
}
