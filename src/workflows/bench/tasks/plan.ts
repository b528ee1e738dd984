// What a task is before its files are made, and the words in which tasks are written.
import type { z } from "zod";
import type { Decision } from "../../../base/protocol/requests.js";
import type { gatesSchema } from "../../audit/gates/schema.js";
import type { Filter } from "../../editing/changes.js";
import type { Wish } from "../../editing/edits.js";
import type { Contract, Term } from "../contracts/contract.js";
import type { Draw } from "../contracts/draw.js";

export type Condition = z.input<typeof gatesSchema>["conditions"][number];

/** One call of the tool `edit` or `resolve` of `laws mcp`. */
export type Step = { readonly edits: readonly Wish[] } | ({ readonly decision: Decision } & Filter);

export interface Plan {
  readonly contract: Contract;
  /** The rounds that the input has been through. */
  readonly earlier?: readonly (readonly [author: string, ...Wish[]])[];
  readonly brief: string;
  /** Further inputs. Edits stand for the contract with those made directly. */
  readonly files?: Readonly<Record<string, Uint8Array | readonly Wish[]>>;
  readonly conditions: readonly Condition[];
  readonly allowResolve?: readonly string[];
  /** They give the reference. A task that should be declined has none. */
  readonly solution: readonly Step[] | undefined;
  /** For tests of the gates: a plausible wrong answer, and a second right one. */
  readonly wrong: readonly Step[];
  readonly alsoRight?: readonly Step[];
}

export interface Definition {
  readonly id: string;
  readonly summary: string;
  plan(draw: Draw): Plan;
}

export const [theirs, ours, client] = ["Opposing Counsel", "Associate", "Client"];

/** The first so many, as a tuple that can be taken apart. */
export const some = <Item>(items: readonly Item[]): [Item, Item, Item, Item, Item, Item, ...Item[]] => items as never;

export const edits = (...wishes: Wish[]): Step => ({ edits: wishes });
export const accept = (filter: Filter = {}): Step => ({ decision: "accept", ...filter });
export const reject = (filter: Filter = {}): Step => ({ decision: "reject", ...filter });

/** The value may stand inside another word of the clause, as "two" does in "network". */
function wordsOf({ lead, tail }: Term, value: string): string {
  return (lead + tail).includes(value) ? ` ${value}${tail[0]}` : value;
}

export function change(term: Term, from = term.now, to = term.next): Wish {
  const find = wordsOf(term, from);
  return { kind: "replace-text", in: term.lead, find, text: find.replace(from, to) };
}

/** The same result, with the words before the value typed again. */
export function retype(term: Term, from = term.now, to = term.next): Wish {
  const lead = term.lead.split(" ").slice(-3).join(" ");
  return { kind: "replace-text", in: term.lead, find: lead + from, text: lead + to };
}

export const named = ({ subject, place }: Term): string => `${subject} (${place})`;
export const bullets = (lines: readonly string[]): string => lines.map((line) => `- ${line}`).join("\n");

const may = (description: string, change: NonNullable<Condition["change"]>): Condition => ({
  level: "may",
  description,
  change,
});
export const mayComment = may("Explain in a comment", { kind: "comment" });
/** Word records the formatting of a new paragraph as a change of its own. */
export const mayFormatNew = may("Format the new paragraphs", { kind: "formatting", paragraph: { regex: "^$" } });
export const mayDecide: Condition = {
  level: "may",
  description: "Accept and reject",
  earlier: { is: ["accepted", "rejected"] },
};

/** The text, and what is still pending in it, are the reference's. Formats are the audit's to check. */
export function sameText(description: string): Condition {
  return { level: "must", description, sameAs: { file: "reference.docx", ignore: "formatting" } };
}

export function sameDocument(description: string): Condition {
  return { level: "must", description, sameAs: { file: "reference.docx" } };
}

/** Any marking will do, where `sameText` pins what it comes to. */
export const mayReword: readonly Condition[] = (["insertion", "deletion", "replacement", "move"] as const).map((kind) =>
  may(`Mark a change as ${kind === "insertion" ? "an" : "a"} ${kind}`, { kind }),
);

export function mayInsert(description: string, inserts: string | { regex: string }): Condition {
  return may(description, { kind: "insertion", inserts });
}
