import type { Change, RedlineEngine } from "@adeu/core";
import type { ResolveRequest } from "docx-laws";
import { enclosing } from "./paragraphs.ts";
import { Unsupported } from "./unsupported.ts";

type Revisions = Extract<ResolveRequest["select"], { revisions: unknown }>["revisions"];

const kindsWithIds = ["ins", "del", "pPrChange", "rPrChange", "sectPrChange"];

/** One action for each id, provided that those ids take nothing else along. */
export function actionsFor(engine: RedlineEngine, type: ResolveRequest["decision"], revisions: Revisions): Change[] {
  const main = engine.doc.part;
  if (revisions.some(({ part }) => engine.doc.pkg.getPartByPath(part) !== main))
    throw new Unsupported("it resolves by id only in the main part");

  const ids = new Set(revisions.map(({ id }) => id));
  const reached = new Set([...ids].flatMap((id) => [id, ...engine._resolution_group_ids(id)]));
  const selected = new Set(revisions.map(({ kind, id }) => `${kind} ${id}`));
  for (const kind of kindsWithIds)
    for (const element of main._element.getElementsByTagName(`w:${kind}`)) {
      const id = element.getAttribute("w:id") ?? "";
      // Accepting an insertion also accepts what is nested in it.
      const outer = type === "accept" ? enclosing(element.parentNode, "w:ins")?.getAttribute("w:id") : undefined;
      if ((reached.has(id) || (outer && reached.has(outer))) && !selected.has(`${kind} ${id}`))
        throw new Unsupported("it resolves the selection as one unit with other revisions");
    }
  return [...ids].map((id) => ({ type, target_id: `Chg:${id}` }));
}

/** By design, a comment that covers only changes goes when one of them is removed, whoever wrote it. */
export function checkCommentsStay(
  engine: RedlineEngine,
  decision: ResolveRequest["decision"],
  select: ResolveRequest["select"],
): void {
  const kind = decision === "accept" ? "del" : "ins";
  for (const change of engine.doc.part._element.getElementsByTagName(`w:${kind}`)) {
    if ("revisions" in select && !select.revisions.some(({ id }) => id === change.getAttribute("w:id"))) continue;
    const siblings = [...(change.parentNode?.childNodes ?? [])].filter(
      (each) => each === change || /^w:(?!ins$|del$)/.test(each.tagName ?? ""),
    );
    const at = siblings.indexOf(change);
    if (siblings[at - 1]?.tagName === "w:commentRangeStart" && siblings[at + 1]?.tagName === "w:commentRangeEnd")
      throw new Unsupported("it removes a comment along with the change that it covers, by design");
  }
}
