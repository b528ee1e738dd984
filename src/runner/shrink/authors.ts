import type { Request } from "../../base/protocol/requests.js";
import { pendingIn } from "../../oracles/model/pending.js";
import { mapRequests, requestsOf } from "../play/scenario.js";
import { EditablePackage } from "./editable-package.js";
import type { Search } from "./search.js";

/** Two of the generator's, which scrubbing leaves alone. */
const ordinary = ["Buyer", "Seller"] as const;

/** Gives the case one ordinary author, or else two, as far as the fault allows. */
export async function mergeAuthors(search: Search): Promise<void> {
  const { scenario, context } = search;
  const editors = requestsOf(scenario).flatMap((request) => ("edits" in request ? [request.author] : []));
  const pending = pendingIn(context.reader.read(scenario.source).view).map(({ revision }) => revision.author);
  const authors = [...new Set([...editors, ...pending].filter(Boolean))];
  const namings = [
    () => ordinary[0],
    (author: string) => ordinary[Number(author !== authors[0])] as string,
    () => authors[0] as string,
  ];
  for (const nameOf of namings)
    if (authors.every((each) => nameOf(each) === each) || (await renameAuthors(search, nameOf))) return;
}

async function renameAuthors(search: Search, nameOf: (author: string) => string): Promise<boolean> {
  const { scenario } = search;
  const editable = new EditablePackage(scenario.source);
  for (const node of editable.root.descendants())
    if (node.get("author")) node.set("author", nameOf(node.get("author") as string));
  const renamed = mapRequests(scenario, (request): Request => {
    if ("edits" in request) {
      const edits = request.edits.map((edit) =>
        "comment" in edit ? { ...edit, comment: { ...edit.comment, author: nameOf(edit.comment.author) } } : edit,
      );
      return { ...request, edits, author: nameOf(request.author) };
    }
    if (request.verb === "save" || "all" in request.select) return request;
    if ("authors" in request.select)
      return { ...request, select: { authors: [...new Set(request.select.authors.map(nameOf))] } };
    const revisions = request.select.revisions.map((each) => ({ ...each, author: each.author && nameOf(each.author) }));
    return { ...request, select: { revisions } };
  });
  const rounds = renamed.rounds.map((turn) => ({ ...turn, author: nameOf(turn.author) }));
  return search.offer({ ...renamed, rounds, source: await editable.pack() });
}
