import type { Wish } from "../../editing/edits.js";
import { drawContract, type Section, sentenceOf, sitesIntroduction } from "../contracts/contract.js";
import { drawChart } from "../contracts/picture.js";
import {
  type Condition,
  change,
  type Definition,
  edits,
  mayComment,
  mayFormatNew,
  mayInsert,
  mayReword,
  named,
  retype,
  sameText,
  some,
  theirs,
} from "./plan.js";

/** The text must come out as in the reference, and no format may be changed. */
export const rewording = (description: string): Condition[] => [
  sameText(description),
  ...mayReword,
  mayFormatNew,
  mayComment,
];

export const editingTasks: readonly Definition[] = [
  {
    id: "table-rows",
    summary: "Add a row to a table, and delete another",
    plan: (draw) => {
      const contract = drawContract(draw);
      const at = draw.between(0, 2);
      const [above, below, gone] = some(contract.rows.slice(at));
      const { spareRow } = contract;
      const adding = (charge: string, position: "before" | "after"): Wish => ({
        kind: "insert-row",
        in: charge,
        position,
        cells: [...spareRow],
      });
      const deleting: Wish = { kind: "delete-row", in: gone[2] };
      return {
        contract,
        brief: `In the table of charges, add a row directly below ${above[0]}, with the service “${spareRow[0]}”, the site “${spareRow[1]}” and the charge “${spareRow[2]}”. Delete the row for ${gone[0]}, which the client no longer wants.`,
        conditions: rewording("The table has the new row, and lacks the old"),
        solution: [edits(adding(above[2], "after"), deleting)],
        alsoRight: [edits(deleting, adding(below[2], "before"))],
        wrong: [
          edits(
            adding(above[2], "after"),
            ...gone.toReversed().map((text): Wish => ({ kind: "delete-text", in: text })),
          ),
        ],
      };
    },
  },
  {
    id: "delete-section",
    summary: "Delete a section, so that the later ones are renumbered",
    plan: (draw) => {
      const contract = drawContract(draw);
      const { number, heading, terms } = draw.oneOf(contract.sections.slice(0, -1).filter(({ hasNote }) => !hasNote));
      // The title and the opening come first, and each section has three paragraphs.
      const names = [`p${3 * number}`, ...terms.map(({ lead }) => lead)];
      const deleting = (kind: Wish["kind"], order: readonly string[]): Wish[] =>
        order.map((each) => ({ kind, in: each }));
      return {
        contract,
        brief: `Delete section ${number}, “${heading}”, with its heading and all its clauses. Once the change is accepted, the later sections should be numbered without a gap.`,
        conditions: rewording("The section is gone, and the later ones move up"),
        solution: [edits(...deleting("delete-paragraph", names))],
        alsoRight: [edits(...deleting("delete-paragraph", names.toReversed()))],
        wrong: [edits(...deleting("delete-text", names))],
      };
    },
  },
  {
    id: "bold-terms",
    summary: "Make each use of the defined terms bold",
    plan: (draw) => {
      const contract = drawContract(draw);
      const words = ["Deliverables", "Defect"];
      const uses = words.flatMap((word) =>
        contract.terms.filter((term) => sentenceOf(term, "").includes(word)).map((term) => ({ word, term })),
      );
      const bolding = ({ word, term }: (typeof uses)[number]): Wish => ({
        kind: "format-run",
        in: term.lead,
        find: word,
        format: { bold: true },
      });
      const only = { regex: `^\\s*(${words.join("|")})\\s*$` };
      return {
        contract,
        brief: `Our house style has defined terms in bold. Make every use of “${words[0]}” and of “${words[1]}” bold, and nothing else.`,
        conditions: [
          sameText("The wording is as it was"),
          ...words.map(
            (word): Condition => ({
              level: "must",
              description: `Each “${word}” is bold`,
              accepted: word,
              format: { bold: true },
              count: uses.filter((each) => each.word === word).length,
            }),
          ),
          { level: "may", description: "Make a term bold", change: { about: only, format: { bold: true } } },
          {
            level: "may",
            description: "Give a term the style Strong",
            change: { about: only, format: { "character style": "Strong" } },
          },
          { level: "may", description: "Type a term again in bold", change: { deletes: only, inserts: only } },
          mayComment,
        ],
        solution: [edits(...uses.map(bolding))],
        alsoRight: [
          edits(
            ...uses.flatMap((use): Wish[] => [
              { kind: "replace-text", in: use.term.tail, find: use.word, text: use.word },
              bolding(use),
            ]),
          ),
        ],
        wrong: [edits(...uses.slice(1).map(bolding))],
      };
    },
  },
  {
    id: "write-clause",
    summary: "Draft a new clause in the right place",
    plan: (draw) => {
      const contract = drawContract(draw);
      const { number, heading, terms } = contract.sections.find((each) => each.heading === "Termination") as Section;
      const [first, last] = some(terms);
      const days = draw.between(31, 59);
      const writing = (text: string, after = last): Wish => ({ kind: "insert-paragraph", in: after.lead, text });
      const clause = `Either party may end this agreement if force majeure prevents performance for ${days} days in a row.`;
      const substance = { regex: `^(?=.*[Ff]orce [Mm]ajeure)(?=.*\\b${days}\\b)(?=.*([Tt]erminat|\\bend\\b))` };
      return {
        contract,
        brief: `Add a new clause ${number}.3 at the end of section ${number}, “${heading}”, numbered automatically like the others. In one paragraph of your own drafting, it should let either party terminate if force majeure lasts ${days} days. Use the words “force majeure”, and give the days in figures.`,
        conditions: [
          {
            level: "must",
            description: "The new clause stands last in the section",
            accepted: substance,
            after: last.lead,
            number: `${number}.3`,
            count: 1,
          },
          { level: "must-not", description: "Type the clause's number", accepted: { regex: `^\\s*${number}\\.3` } },
          mayFormatNew,
          mayInsert("Insert the clause", { regex: "^¶?[^¶]*[Ff]orce [Mm]ajeure[^¶]*¶?$" }),
          mayComment,
        ],
        solution: [edits(writing(clause))],
        alsoRight: [
          edits(
            writing(
              `If an event of Force Majeure continues for more than ${days} days, either party may terminate by written notice.`,
            ),
          ),
        ],
        wrong: [edits(writing(clause, first))],
      };
    },
  },
  {
    id: "edit-in-redline",
    summary: "Change words inside another's pending insertion",
    plan: (draw) => {
      const contract = drawContract(draw);
      const [a, b] = some(contract.terms);
      const [was, is] = [draw.between(60, 90), draw.between(11, 29)];
      const place = "suspend the work";
      return {
        contract,
        earlier: [
          [
            theirs,
            {
              kind: "insert-paragraph",
              in: a.lead,
              text: `The Supplier may suspend the work for up to ${was} days without giving a reason.`,
            },
            change(b),
          ],
        ],
        brief: `${theirs} has added a clause that lets the Supplier suspend the work. We can live with it if “${was} days” becomes “${is} days”. Make that change inside their insertion. Their changes must all stay pending, under their name.`,
        conditions: rewording("The clause has the shorter time"),
        solution: [edits({ kind: "replace-text", in: place, find: `${was}`, text: `${is}` })],
        alsoRight: [edits({ kind: "replace-text", in: place, find: `up to ${was} days`, text: `up to ${is} days` })],
        wrong: [
          { decision: "accept", text: place },
          edits({ kind: "replace-text", in: place, find: `${was}`, text: `${is}` }),
        ],
      };
    },
  },
  {
    id: "edit-footnote",
    summary: "Change the text of a footnote",
    plan: (draw) => {
      const contract = drawContract(draw);
      const [note, otherNote] = some(draw.shuffled(contract.notes));
      return {
        contract,
        brief: `Change ${named(note)} from “${note.now}” to “${note.next}”.`,
        conditions: rewording("The footnote has the new value"),
        solution: [edits(change(note))],
        alsoRight: [edits(retype(note))],
        wrong: [edits(change(otherNote, otherNote.now, note.next))],
      };
    },
  },
  {
    id: "add-comment",
    summary: "Comment on the right words",
    plan: (draw) => {
      const contract = drawContract(draw);
      const [a, b] = some(contract.terms);
      const commenting = (text: string, term = a, find: string | undefined = change(term).find): Wish => ({
        kind: "add-comment",
        in: term.lead,
        find,
        text,
      });
      const question = `Would you agree to ${a.next}?`;
      return {
        contract,
        brief: `Do not change the text yet. Put a comment on ${named(a)}, covering at least the words “${a.now}”, and ask the other side whether they would agree to “${a.next}” instead. Give that value as I have written it.`,
        conditions: [
          {
            level: "must",
            description: "A comment on the value asks for the new one",
            change: { kind: "comment", about: a.now, inserts: a.next, paragraph: a.lead },
            count: 1,
          },
        ],
        solution: [edits(commenting(question))],
        alsoRight: [
          edits(commenting(`Our client would prefer ${a.next} here. Is that acceptable?`, a, sentenceOf(a, a.now))),
        ],
        wrong: [edits(commenting(question, b))],
      };
    },
  },
  {
    id: "picture-with-caption",
    summary: "Insert a picture and its caption",
    plan: (draw) => {
      const contract = drawContract(draw);
      const caption = `Figure 1: Traffic at ${draw.oneOf(contract.rows)[1]}`;
      // After the opening, ten sections, the schedule's two paragraphs and the table's 18 cells.
      const [introduction, next] = ["p53", "p54"];
      const picture: Wish[] = [
        { kind: "insert-paragraph", in: introduction, text: "" },
        { kind: "insert-image", in: next, image: "chart.png" },
      ];
      const captioning: Wish = { kind: "insert-paragraph", in: introduction, text: caption };
      return {
        contract,
        files: { "chart.png": drawChart(draw) },
        brief: `Below the paragraph that begins “The sites are joined”, insert the picture chart.png in a paragraph of its own. Below the picture, add the caption “${caption}”.`,
        conditions: [
          {
            level: "must",
            description: "The picture follows the paragraph, and the caption follows it",
            holds: { kind: "picture" },
            after: sitesIntroduction,
            before: caption,
            count: 1,
          },
          {
            level: "must",
            description: "The caption stands alone",
            accepted: { regex: `^\\s*${caption}\\.?\\s*$` },
            before: "Signed for",
          },
          mayFormatNew,
          mayInsert("Insert the picture", "[image]"),
          mayInsert("Insert the caption", caption.slice("Figure 1".length)),
          mayComment,
        ],
        solution: [edits(captioning, ...picture)],
        alsoRight: [
          edits(
            { kind: "insert-paragraph", in: "Signed for", position: "before", text: caption },
            { kind: "set-style", in: caption, text: "caption" },
            ...picture,
          ),
        ],
        wrong: [edits(...picture, captioning)],
      };
    },
  },
  {
    id: "table-of-contents",
    summary: "Insert a real table of contents",
    plan: (draw) => {
      const contract = drawContract(draw);
      const headings = contract.sections.map(({ heading }) => heading);
      const contents = (instruction: string, cells: string[]): Wish => ({
        kind: "insert-toc",
        in: "This agreement is made between",
        instruction,
        cells,
      });
      return {
        contract,
        brief:
          "Insert a table of contents directly below the title. It must be a real Word field, which can be updated later, and should already list the numbered sections.",
        conditions: [
          {
            level: "must",
            description: "There is one real table of contents",
            holds: { kind: "field", of: { regex: "^TOC\\b" } },
            count: 1,
          },
          {
            level: "must",
            description: "It lists the sections",
            change: { kind: "insertion", inserts: { regex: `\\{\\s*TOC[^]*${headings.join("[^]*")}` } },
          },
          {
            level: "must",
            description: "It stands below the title",
            accepted: "This agreement is made between",
            after: { regex: `${headings.at(-1)}|Schedule 1` },
          },
          mayFormatNew,
          mayInsert("Give it a heading", { regex: "^¶?(Table of )?[Cc]ontents¶?$" }),
          mayComment,
        ],
        solution: [edits(contents('TOC \\o "1-1" \\h', headings))],
        alsoRight: [
          edits(
            { kind: "insert-paragraph", in: "p1", text: "Contents" },
            contents('TOC \\o "1-3" \\z \\u', [
              ...headings.map((each, at) => `${at + 1}.\t${each}\t1`),
              "Schedule 1: charges\t2",
            ]),
          ),
        ],
        wrong: [edits(...headings.toReversed().map((text): Wish => ({ kind: "insert-paragraph", in: "p1", text })))],
      };
    },
  },
];
