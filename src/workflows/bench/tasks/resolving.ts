import type { Wish } from "../../editing/edits.js";
import { type Contract, chargesIntroduction, drawContract, type Section, type Term } from "../contracts/contract.js";
import {
  accept,
  bullets,
  change,
  client,
  type Definition,
  mayComment,
  mayDecide,
  ours,
  type Plan,
  reject,
  sameDocument,
  sameText,
  some,
  theirs,
} from "./plan.js";

const rest = "Leave every other change pending, and keep the comments.";

/** The agent may decide on anyone's changes, and only the reference says which are right. */
export function deciding(plan: Omit<Plan, "conditions">, same = sameText): Plan {
  return {
    allowResolve: [theirs, ours, client],
    conditions: [same("The right changes are resolved, and the rest are pending"), mayDecide, mayComment],
    ...plan,
  };
}

const within = ({ lead }: Term): { paragraph: string } => ({ paragraph: lead });
const adding = (term: Term, text: string): Wish => ({
  kind: "insert-text",
  in: term.lead,
  find: term.tail.slice(0, -1),
  text,
});
const proviso = ", unless the parties agree otherwise in a signed letter";

function plainSection({ sections }: Contract, at = 0): Section {
  return sections.filter(({ hasNote }) => !hasNote)[at] as Section;
}

export const resolvingTasks: readonly Definition[] = [
  {
    id: "stacked-revisions",
    summary: "Resolve a deletion that lies inside another's insertion",
    plan: (draw) => {
      const contract = drawContract(draw);
      const [a, b] = some(contract.terms);
      return deciding({
        contract,
        earlier: [
          [theirs, adding(a, proviso), adding(b, proviso)],
          [
            client,
            ...[a, b].map((each): Wish => ({ kind: "delete-text", in: each.lead, find: " in a signed letter" })),
          ],
        ],
        brief: `${theirs} added a proviso to ${a.place} and to ${b.place}, and ${client} then struck out a part of each. In ${a.place} we agree to the proviso as ${client} shortened it, so accept both changes. In ${b.place} the client has thought again: reject ${client}’s deletion, and leave ${theirs}’s insertion pending.`,
        solution: [accept(within(a)), reject({ ...within(b), author: client })],
        wrong: [accept(within(a)), reject(within(b))],
      });
    },
  },
  {
    id: "cascading-revisions",
    summary: "Reject an insertion that others have built on",
    plan: (draw) => {
      const contract = drawContract(draw);
      const [a, b] = some(contract.terms);
      return deciding({
        contract,
        earlier: [
          [theirs, adding(a, proviso), change(b)],
          [client, { kind: "replace-text", in: a.lead, find: "letter", text: "deed" }],
          [ours, { kind: "format-run", in: a.lead, find: "agree otherwise", format: { italic: true } }],
        ],
        brief: `We cannot agree to the proviso that ${theirs} added to ${a.place}. Reject it, together with what others later changed inside it, so that the clause reads as it first did. ${rest}`,
        solution: [reject(within(a))],
        wrong: [reject({ ...within(a), author: theirs })],
      });
    },
  },
  {
    id: "paragraph-join",
    summary: "Accept the joining of two paragraphs, and reject another",
    plan: (draw) => {
      const contract = drawContract(draw);
      const [a, b] = [0, 1].map((at) => plainSection(contract, at + draw.between(0, 1) * 2 * at)) as [Section, Section];
      const joining = ({ terms }: Section): Wish[] => [
        { kind: "insert-text", in: some(terms)[0].lead, text: " " },
        { kind: "join-paragraphs", in: some(terms)[0].lead },
      ];
      return deciding({
        contract,
        earlier: [[theirs, ...joining(a), ...joining(b)]],
        brief: `${theirs} proposes to run the two clauses under “${a.heading}” together into one, and likewise the two under “${b.heading}”. Accept that for “${a.heading}”, and reject it for “${b.heading}”.`,
        solution: [accept(within(some(a.terms)[0])), reject()],
        wrong: [accept()],
      });
    },
  },
  {
    id: "table-revisions",
    summary: "Resolve changes to a table's rows and cells",
    plan: (draw) => {
      const contract = drawContract(draw);
      const [gone, repriced, neighbour] = some(draw.shuffled(contract.rows));
      const { spareRow } = contract;
      return deciding({
        contract,
        earlier: [
          [
            theirs,
            { kind: "replace-text", in: repriced[2], text: "£9,900" },
            { kind: "insert-row", in: neighbour[2], cells: [...spareRow] },
            { kind: "delete-row", in: gone[2] },
            change(some(contract.terms)[0]),
          ],
        ],
        brief: `${theirs} has marked up the table of charges.\n\n${bullets([`Accept the new row for ${spareRow[0]}.`, `Reject the deletion of the row for ${gone[0]}.`, `Reject the new charge for ${repriced[0]}.`])}\n\n${rest}`,
        solution: [accept({ text: spareRow[0] }), reject({ text: gone[0] }), reject({ text: "£9,900" })],
        wrong: [accept({ text: spareRow[0] }), accept({ text: gone[0] }), reject({ text: "£9,900" })],
      });
    },
  },
  {
    id: "paragraph-format",
    summary: "Resolve changes to the format of paragraphs",
    plan: (draw) => {
      const contract = drawContract(draw);
      const [a, b] = some(contract.terms);
      return deciding(
        {
          contract,
          earlier: [
            [
              theirs,
              { kind: "format-paragraph", in: a.lead, format: { alignment: "center" } },
              { kind: "format-paragraph", in: b.lead, format: { alignment: "both" } },
              change(a),
            ],
          ],
          brief: `${theirs} centred ${a.place}, surely by accident, and justified ${b.place}. Reject the centring and accept the justification. Their change of wording in ${a.place} stays pending.`,
          solution: [reject({ ...within(a), kind: "formatting" }), accept({ kind: "formatting" })],
          wrong: [accept({ kind: "formatting" })],
        },
        sameDocument,
      );
    },
  },
  {
    id: "table-formats",
    summary: "Resolve some changes to the format of a table and its cells",
    plan: (draw) => {
      const contract = drawContract(draw);
      const [a, b] = some(draw.shuffled(contract.rows));
      const shading = (charge: string): Wish => ({ kind: "format-cell", in: charge, format: { shading: "FFF2CC" } });
      return deciding(
        {
          contract,
          earlier: [
            [theirs, { kind: "format-table", in: a[2], format: { alignment: "center" } }],
            [client, shading(a[2])],
            [ours, shading(b[2])],
          ],
          brief: `In the table of charges, accept ${theirs}’s centring of the table, and reject the shading that ${client} gave to the charge for ${a[0]}. The shading of the charge for ${b[0]} stays pending.`,
          solution: [accept({ author: theirs }), reject({ author: client })],
          wrong: [accept({ author: theirs }), reject()],
        },
        sameDocument,
      );
    },
  },
  {
    id: "by-author",
    summary: "Accept one author's changes and reject another's",
    plan: (draw) => {
      const contract = drawContract(draw);
      const share = (from: number): Wish[] => contract.terms.slice(from, from + 4).map((each) => change(each));
      return deciding({
        contract,
        earlier: [
          [theirs, ...share(0)],
          [client, ...share(4), change(some(contract.notes)[0])],
          [
            ours,
            ...share(8),
            { kind: "add-comment", in: chargesIntroduction, find: "in arrears", text: "Check this with finance." },
          ],
        ],
        brief: `Accept all of ${client}’s changes, and reject all of ${theirs}’s. ${rest}`,
        solution: [accept({ author: client }), reject({ author: theirs })],
        wrong: [accept({ author: client }), reject()],
      });
    },
  },
  {
    id: "accept-outer-reject-inner",
    summary: "Accept one author's clause, and reject what another changed inside it",
    plan: (draw) => {
      const contract = drawContract(draw);
      const [a] = some(contract.terms);
      const days = String(draw.between(11, 29));
      const clause = `Each party shall answer a written query within ${days} days, and shall give its reasons.`;
      return deciding({
        contract,
        earlier: [
          [ours, { kind: "insert-paragraph", in: a.lead, text: clause }],
          [
            theirs,
            { kind: "replace-text", in: "answer a written query", find: days, text: "90" },
            { kind: "delete-text", in: "answer a written query", find: ", and shall give its reasons" },
          ],
        ],
        brief: `${ours} added a clause about written queries, and ${theirs} has watered it down. Accept ${ours}’s clause as it was first drafted, and reject what ${theirs} changed in it.`,
        solution: [reject({ author: theirs }), accept()],
        wrong: [accept()],
      });
    },
  },
  {
    id: "clean-final",
    summary: "Accept everything, in the notes too",
    plan: (draw) => {
      const contract = drawContract(draw);
      const [a, b, c, d] = some(contract.terms);
      return {
        contract,
        earlier: [
          [
            theirs,
            change(a),
            change(some(contract.notes)[1]),
            { kind: "delete-row", in: some(contract.rows)[draw.between(0, 3)]?.[2] ?? "" },
          ],
          [
            ours,
            change(b),
            { kind: "format-run", in: c.lead, find: c.tail.trim(), format: { italic: true } },
            { kind: "insert-note", in: d.lead, text: "As agreed at the last meeting." },
          ],
        ],
        brief:
          "Everything in this draft is now agreed. Produce the clean copy for signature, with every change accepted and nothing pending anywhere.",
        allowResolve: [theirs, ours],
        conditions: [sameDocument("Every change is accepted"), mayDecide],
        solution: [accept()],
        wrong: [accept({ author: ours }), accept({ kind: "deletion" }), accept(within(a))],
      };
    },
  },
];
