import type { Request } from "../../base/protocol/requests.js";
import { pendingIn } from "../../oracles/model/pending.js";
import { mapRequests, requestsOf } from "../play/scenario.js";
import { EditablePackage } from "./editable-package.js";
import type { Search } from "./search.js";

/** Gives every revision and every round one author, if the fault does not need several. */
export async function mergeAuthors(search: Search): Promise<void> {
  const { scenario, context } = search;
  const editors = requestsOf(scenario).flatMap((request) => (request.verb === "apply" ? [request.author] : []));
  const pending = pendingIn(context.reader.read(scenario.source).view).map(({ revision }) => revision.author);
  const [author, second] = new Set([...editors, ...pending].filter(Boolean));
  if (!author || !second) return;

  const editable = new EditablePackage(scenario.source);
  for (const node of editable.root.descendants()) if (node.get("author")) node.set("author", author);
  const renamed = mapRequests(scenario, (request): Request => {
    if ("edits" in request) return { ...request, author };
    if (request.verb === "save" || "all" in request.select) return request;
    if ("authors" in request.select) return { ...request, select: { authors: [author] } };
    const revisions = request.select.revisions.map((each) => ({ ...each, author: each.author && author }));
    return { ...request, select: { revisions } };
  });
  const rounds = renamed.rounds.map((turn) => ({ ...turn, author }));
  await search.offer({ ...renamed, rounds, source: await editable.pack() });
}
