import { drawContract } from "../contracts/contract.js";
import { negotiation } from "./jobs.js";
import { accept, client, type Definition, ours, reject, theirs } from "./plan.js";
import { deciding } from "./resolving.js";

const duties = {
  "inspect the equipment": "inspections",
  "replace any worn part": "worn parts",
  "report on the service levels": "reports",
  "train each new operator": "training",
};

function selective(marks: number): Definition {
  return {
    id: `selective-${marks}`,
    summary: `Resolve by author and subject among ${marks.toLocaleString("en-US")} marks`,
    plan: (draw) => {
      const [phrase, subject] = draw.oneOf(Object.entries(duties));
      return deciding({
        // A replacement is two marks.
        contract: drawContract(draw, { duties: marks / 2, reviewers: [theirs, ours, client] }),
        brief: `Three people have changed the times in Schedule 2. Accept all of ${client}’s changes. Reject ${theirs}’s changes to the paragraphs about ${subject}, which say “${phrase}”. Leave every other change pending.`,
        solution: [accept({ author: client }), reject({ author: theirs, paragraph: phrase })],
        wrong: [accept({ author: client }), reject({ paragraph: phrase })],
      });
    },
  };
}

export const scaleTasks: readonly Definition[] = [
  ...[300, 1000, 3000].map(selective),
  ...[50, 150].map(
    (pages): Definition => ({
      id: `negotiation-${pages}-pages`,
      summary: `A round of negotiation in ${pages} pages`,
      plan: (draw) => negotiation(draw, 10 * pages),
    }),
  ),
];
