import type { ResolveRequest } from "docx-laws";
import type { DocxSession, RevisionListEntry } from "docxodus/core";
import { Declined, succeeded } from "./declined.ts";

function identity(part: string, kind: string, id: string): string {
  return `${part.replace(/^\//, "")} ${kind.replace(/(Start|End)$/, "")} ${id}`;
}

/** A key reads `[kind=ROLE:]NAMESPACE:ELEMENT:ID[:name=NAME]`. */
function elementsOf({ partUri, constituentKeys }: RevisionListEntry): string[] {
  return constituentKeys.map((key) => {
    const [, kind = "", id = ""] = /\/main:(\w+):([^:]*)/.exec(key) ?? [];
    return identity(partUri, kind, id);
  });
}

export function resolveSelection(session: DocxSession, { decision, select }: ResolveRequest): void {
  const accepts = decision === "accept";
  if ("all" in select) {
    succeeded(accepts ? session.acceptAllRevisions() : session.rejectAllRevisions());
    return;
  }
  if ("authors" in select) throw new Declined("unsupported", "the engine does not select by author");

  const selected = new Set(select.revisions.map(({ part, kind, id }) => identity(part, kind, id)));
  let entries = session.listRevisions();
  const listed = new Set(entries.flatMap(elementsOf));
  const missing = [...selected].find((element) => !listed.has(element));
  if (missing) throw new Declined("refused", `the engine lists no revision ${missing}`);

  // Resolving one entry can regroup the others, so they are listed afresh each time.
  const done = new Set<string>();
  for (; ; entries = session.listRevisions()) {
    const open = entries.filter((entry) => !done.has(entry.id) && elementsOf(entry).some((each) => selected.has(each)));
    if (open.length === 0) return;
    const next = open.find((entry) => elementsOf(entry).every((each) => selected.has(each)));
    if (!next) throw new Declined("unsupported", "the engine groups a selected revision with one that is not");
    succeeded(accepts ? session.acceptRevision(next.id) : session.rejectRevision(next.id));
    done.add(next.id);
  }
}
