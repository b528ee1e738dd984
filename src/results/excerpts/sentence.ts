import type { ApplyRequest, Request, ResolveRequest } from "../../base/protocol/requests.js";
import { clipped, counted } from "../../base/text.js";
import { editPhrase, kindNamed } from "../../generators/programs/kinds/kinds.js";
import { quoted } from "../../generators/programs/kinds/words.js";

/** What a case says of the calls that led to its violation. */
export interface Asked {
  readonly request: Request;
  readonly played: readonly { readonly requests: readonly Request[] }[];
  readonly violation: { readonly during: string };
}

/** What the engine was asked to do, such as `Ann deletes "fee" in a footnote, and the deletion is rejected.` */
export function sentenceOf({ request, played, violation: { during } }: Asked): string {
  const impossible = /^an impossible request \((.*)\)/.exec(during)?.[1];
  if (impossible) return `The engine is sent a request that cannot be met: ${impossible.replaceAll("-", " ")}.`;
  const editing = played.at(-1)?.requests.findLast((each) => each.verb === "apply");
  const circumstances = Object.entries(circumstanceOf).flatMap(([sign, words]) =>
    during.includes(sign) ? [words] : [],
  );
  const sentence = [clauseOf(request, editing, during), ...circumstances].join(", ");
  return `${sentence}.`;
}

const circumstanceOf = {
  "a second time": "twice over",
  "counterparty's spelling": "after another producer has saved the file",
  "engine's own spelling": "with and without another producer's save before it",
  "two selections": "as one of two selections that are resolved in either order",
  "after a refusal": "after the engine has refused a request",
};

function clauseOf(request: Request, editing: ApplyRequest | undefined, during: string): string {
  if (request.verb === "save") return "The document is opened and saved";
  if (request.verb === "apply") return `${edits(request)}${request.mode === "direct" ? ", untracked" : ""}`;
  if (request.verb === "compare")
    return `A document is compared with a copy in which ${edits({ ...request, author: "someone" })}`;
  const decided = `${request.decision}ed`;
  if (editing && during.includes("after the direct edit"))
    return `${edits(editing)}, untracked, and all that is pending is ${decided}`;
  if (editing && /after tracking|round's own/.test(during)) {
    const [only, second] = editing.edits;
    return `${edits(editing)}, and ${only && !second ? `the ${kindNamed(only.kind).noun} is` : "the edits are"} ${decided}`;
  }
  const { words, isOne } = selection(request);
  return `${words.replace(/^(all|the|one) /, (word) => word.charAt(0).toUpperCase() + word.slice(1))} ${isOne ? "is" : "are"} ${decided}`;
}

/** What a resolution selects, such as `Ann's insertion of "net"`. */
export function selection({ select }: ResolveRequest): { words: string; isOne?: true } {
  if ("all" in select) return { words: "all revisions" };
  if ("authors" in select) return { words: `the revisions of ${listed(select.authors.map(named), "author")}` };
  const [first, second] = select.revisions;
  if (!first || second) return { words: counted(select.revisions.length, "revision") };
  const what = revisionNouns.get(first.kind) ?? (first.kind.endsWith("Change") ? "format change" : first.kind);
  const whose = first.author ? `${named(first.author)}'s` : "one";
  return { words: `${whose} ${what}${first.text ? ` of ${quoted(first.text)}` : ""}`, isOne: true };
}

function named(author: string): string {
  return clipped(author, 60);
}

const revisionNouns = new Map(Object.entries({ ins: "insertion", del: "deletion", moveFrom: "move", moveTo: "move" }));

function edits({ author, edits: all }: Pick<ApplyRequest, "author" | "edits">): string {
  return `${named(author)} ${listed(all.map(editPhrase), "edit") || "makes no edit"}`;
}

function listed(items: readonly string[], noun: string): string {
  const shown = items.length > 3 ? [...items.slice(0, 2), counted(items.length - 2, `more ${noun}`)] : items;
  return shown.length > 1 ? `${shown.slice(0, -1).join(", ")} and ${shown.at(-1)}` : shown.join("");
}
