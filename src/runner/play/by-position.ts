import { mapAddresses } from "../../base/protocol/edit-fields.js";
import type { Edit } from "../../base/protocol/edits.js";
import type { Request, Selector } from "../../base/protocol/requests.js";
import { pendingIn } from "../../oracles/model/pending.js";
import type { View } from "../../oracles/view/view.js";
import { addressAt, suited } from "./eligible.js";

// A scrubbed request has lost its quotes. They are filled in from the document that it meets.

export function requoted(view: View, edit: Edit): Edit {
  const quoted = mapAddresses(edit, (at) => addressAt(view, at) ?? at);
  return "comment" in quoted ? suited(view, quoted) : quoted;
}

export function requotedSelector(view: View, select: Selector): Selector {
  if (!("revisions" in select)) return select;
  const revisions = select.revisions.map((wanted) => {
    const alike = pendingIn(view).filter(
      ({ part, revision }) =>
        part.name === wanted.part && revision.kind === wanted.kind && revision.author === wanted.author,
    );
    // Some engines draw their ids by lot.
    const match = alike.find(({ revision }) => revision.id === wanted.id) ?? alike[0];
    return { ...wanted, text: match?.text ?? "" };
  });
  return { revisions };
}

export function requotedRequest(view: View, request: Request): Request {
  if (request.verb === "apply") return { ...request, edits: request.edits.map((edit) => requoted(view, edit)) };
  return request.verb === "resolve" ? { ...request, select: requotedSelector(view, request.select) } : request;
}
