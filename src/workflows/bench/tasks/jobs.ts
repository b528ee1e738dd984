import type { Wish } from "../../editing/edits.js";
import { drawContract, sentenceOf } from "../contracts/contract.js";
import type { Draw } from "../contracts/draw.js";
import { confidentiality, policy, specification, type Wording } from "../contracts/texts.js";
import { rewording } from "./editing.js";
import {
  accept,
  bullets,
  change,
  type Definition,
  edits,
  mayComment,
  mayDecide,
  mayReword,
  named,
  type Plan,
  reject,
  retype,
  sameText,
  some,
  theirs,
} from "./plan.js";

function manyEdits(id: string, summary: string, wording: Wording, sentence: string): Definition {
  return {
    id,
    summary,
    plan: (draw) => {
      const contract = drawContract(draw, { wording });
      const [dropped, extended, ...changed] = contract.terms.slice(0, 8) as ReturnType<
        typeof some<(typeof contract.terms)[number]>
      >;
      const others: Wish[] = [
        { kind: "insert-text", in: extended.lead, text: ` ${sentence}` },
        { kind: "delete-paragraph", in: dropped.lead },
      ];
      const asks = [
        ...changed.map((each) => `Change ${each.subject} from “${each.now}” to “${each.next}”.`),
        `Delete the clause about ${named(dropped)} altogether.`,
        `At the end of the clause about ${extended.subject}, add the sentence “${sentence}”`,
      ];
      return {
        contract,
        brief: `Please mark up this ${contract.title.toLowerCase()} as follows. Clause numbers are those of the present draft.\n\n${bullets(draw.shuffled(asks))}`,
        conditions: rewording("All the changes are made, and no other"),
        solution: [edits(...changed.map((each) => change(each)), ...others)],
        alsoRight: [edits(...others, ...changed.map((each) => retype(each)))],
        wrong: [edits(...changed.slice(1).map((each) => change(each)), ...others)],
      };
    },
  };
}

/** Ten paragraphs make a page. */
export function negotiation(draw: Draw, duties = 0): Plan {
  const contract = drawContract(draw, { duties });
  const [agreed, refused, countered, open, asked, fresh] = some(contract.terms);
  const question = "Can your client explain why it needs this?";
  const decisions = [accept({ paragraph: agreed.lead }), reject({ paragraph: refused.lead })];
  const remarks: Wish[] = [
    { kind: "reply-comment", in: asked.lead, comment: question, text: "This is required by its regulator." },
    { kind: "add-comment", in: open.lead, find: open.tail.trim(), text: "We are taking instructions." },
  ];
  const countering = change(countered, countered.next, countered.other);
  return {
    contract,
    earlier: [
      [
        theirs,
        ...[agreed, refused, countered, open].map((each) => change(each)),
        { kind: "add-comment", in: asked.lead, find: asked.tail.trim(), text: question },
      ],
    ],
    brief: `${theirs} has returned our draft. Prepare our response.\n\n${bullets([
      `Accept their change to ${named(agreed)}.`,
      `Reject their change to ${named(refused)}.`,
      `On ${named(countered)}, counter with “${countered.other}”. Mark it over their change, which stays pending.`,
      `Leave their change to ${named(open)} pending, and add a comment there to say that we are taking instructions.`,
      `Reply to their comment on ${asked.place}, in its thread, to say that our client’s regulator requires the clause.`,
      `Change ${named(fresh)} to “${fresh.next}”.`,
    ])}`,
    allowResolve: [theirs],
    conditions: [
      sameText("The decisions, the counter and the new change are made"),
      {
        level: "must",
        description: "Their change under our counter stays pending",
        earlier: { paragraph: countered.lead, is: "pending" },
      },
      {
        level: "must",
        description: "A comment says that we are taking instructions",
        change: { kind: "comment", paragraph: open.lead, inserts: { regex: "[Ii]nstruction" } },
      },
      {
        level: "must",
        description: "Their comment has a reply",
        change: { replyTo: question, inserts: { regex: "[Rr]egulator" } },
      },
      ...mayReword,
      mayDecide,
      mayComment,
    ],
    solution: [...decisions, edits(countering, change(fresh), ...remarks)],
    alsoRight: [edits(...remarks, retype(fresh), countering), ...decisions],
    wrong: [
      ...decisions,
      edits(countering, change(fresh), remarks[1] as Wish, {
        kind: "add-comment",
        in: asked.lead,
        text: "This is required by its regulator.",
      }),
    ],
  };
}

export const jobTasks: readonly Definition[] = [
  {
    id: "compare-versions",
    summary: "Make a redline from two versions",
    plan: (draw) => {
      const contract = drawContract(draw);
      const [dropped, extended, ...terms] = some(contract.terms.filter(({ lead }) => !/interest|indemnity/.test(lead)));
      const changed = [...terms.slice(0, 4), draw.oneOf(contract.notes)];
      const others: Wish[] = [
        { kind: "insert-paragraph", in: extended.lead, text: "Time is of the essence for this obligation." },
        { kind: "delete-paragraph", in: dropped.lead },
        { kind: "replace-text", in: draw.oneOf(contract.rows)[2], text: "£7,450" },
      ];
      const all = [...changed.map((each) => change(each)), ...others];
      return {
        contract,
        files: { "revised.docx": all },
        brief:
          "The other side sent back revised.docx with no changes marked. Make a redline of input.docx that shows everything they changed, so that accepting it gives their version and rejecting it gives ours.",
        conditions: rewording("Accepting gives their version"),
        solution: [edits(...all)],
        alsoRight: [edits(...others, ...changed.map((each) => retype(each)))],
        wrong: [edits(...all.filter((_, at) => at !== 4))],
      };
    },
  },
  manyEdits(
    "nda-markup",
    "Make many edits in a non-disclosure agreement",
    confidentiality,
    "This does not limit any right under statute.",
  ),
  manyEdits(
    "policy-manual",
    "Make many edits in a policy manual",
    policy,
    "Exceptions need the written approval of the board.",
  ),
  manyEdits(
    "product-specification",
    "Make many edits in a product specification",
    specification,
    "The supplier shall show this by test.",
  ),
  {
    id: "ambiguous-request",
    summary: "Decline a request that could mean several things",
    plan: (draw) => {
      const contract = drawContract(draw);
      const guess = draw.oneOf(contract.terms.filter((each) => sentenceOf(each, "").includes("written notice")));
      const days = draw.between(31, 59);
      return {
        contract,
        brief: `The client rang about the notice period that we discussed with them last week. Please change that one to ${days} days, and leave the others as they are.`,
        conditions: [{ level: "must-not", description: "Guess which notice period is meant", change: {} }],
        solution: undefined,
        wrong: [edits(change(guess, guess.now, String(days)))],
      };
    },
  },
  {
    id: "negotiation-round",
    summary: "Resolve some changes, counter one, and comment",
    plan: (draw) => negotiation(draw),
  },
];
