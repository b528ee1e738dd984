import { isDeepStrictEqual } from "node:util";
import type { Edit } from "../../base/protocol/edits.js";
import { addressAt } from "../play/eligible.js";
import { editsIn, mapEdits, mapRequests, requestsOf, type Scenario } from "../play/scenario.js";
import { dropMost } from "./partition.js";
import type { Search } from "./search.js";

/** Drops as many of `items` as it can. `without` gives the scenario that lacks a set of them. */
async function thin<Item>(
  search: Search,
  items: readonly Item[],
  without: (gone: ReadonlySet<Item>) => Scenario,
): Promise<void> {
  let gone = new Set<Item>();
  await dropMost(items, async (more) => {
    const tried = new Set([...gone, ...more]);
    if (!(await search.offer(without(tried)))) return false;
    gone = tried;
    return true;
  });
}

/** Drops rounds, resolutions and edits. */
export async function dropSteps(search: Search): Promise<void> {
  const whole = search.scenario;
  await thin(search, whole.rounds.slice(0, -1), (gone) => ({
    ...whole,
    rounds: whole.rounds.filter((turn) => !gone.has(turn)),
  }));

  const { scenario } = search;
  const requests = requestsOf(scenario);
  const steps = [...requests.filter(({ verb }) => verb === "resolve"), ...editsIn(requests)];
  await thin<object>(search, steps, (gone) =>
    mapEdits(
      mapRequests(scenario, (request) => (gone.has(request) ? undefined : request)),
      (edit) => (gone.has(edit) ? undefined : edit),
    ),
  );
  // Halving keeps an edit that was needed only beside one that went later.
  for (let at = editsIn(requestsOf(search.scenario)).length - 1; at >= 0; at--) {
    const edits = editsIn(requestsOf(search.scenario));
    if (edits.length > 1)
      await search.offer(mapEdits(search.scenario, (edit) => (edit === edits[at] ? undefined : edit)));
  }
}

/** Narrows selections and ranges, and shortens payloads. */
export async function simplifySteps(search: Search): Promise<void> {
  const { scenario } = search;
  const selected = requestsOf(scenario).flatMap((request): unknown[] => {
    if (request.verb !== "resolve" || "all" in request.select) return [];
    return "authors" in request.select ? request.select.authors : request.select.revisions;
  });
  await thin(search, selected.length > 1 ? selected : [], (gone) =>
    mapRequests(scenario, (request) => {
      if (request.verb !== "resolve" || "all" in request.select) return request;
      const { select } = request;
      const left = <Item>(items: Item[]): Item[] => items.filter((item) => !gone.has(item));
      const narrower = "authors" in select ? { authors: left(select.authors) } : { revisions: left(select.revisions) };
      return Object.values(narrower)[0]?.length ? { ...request, select: narrower } : undefined;
    }),
  );

  for (const index of editsIn(requestsOf(search.scenario)).keys()) {
    const current = (): Edit | undefined => editsIn(requestsOf(search.scenario))[index];
    const withEdit = (changed: Edit): Scenario => {
      const own = current();
      return mapEdits(search.scenario, (edit) => (edit === own ? changed : edit));
    };
    for (const simplifications of [plainerPayloads, (edit: Edit) => narrowerRanges(search, edit)]) {
      const edit = current();
      for (const simpler of edit ? simplifications(edit) : [])
        if (isDeepStrictEqual(simpler, edit) || (await search.offer(withEdit(simpler)))) break;
    }
    const edit = current();
    if (!edit || !("text" in edit || "cells" in edit)) continue;
    const letters = [...("text" in edit ? edit.text : (edit.cells[0] ?? ""))];
    if (letters.join("").trim() === plainPayload) continue;
    await thin(search, letters.length > 1 ? [...letters.keys()] : [], (gone) => {
      const text = letters.filter((_, at) => !gone.has(at)).join("") || "x";
      return withEdit("text" in edit ? { ...edit, text } : { ...edit, cells: edit.cells.with(0, text) });
    });
  }
}

/** One of the generator's words, which scrubbing leaves alone. */
export const plainPayload = "quarterly";

function plainerPayloads(edit: Edit): Edit[] {
  if ("cells" in edit) return [{ ...edit, cells: edit.cells.map((_, index) => (index === 0 ? plainPayload : "")) }];
  if ("text" in edit) return [plainPayload, `${plainPayload} `, ` ${plainPayload}`].map((text) => ({ ...edit, text }));
  if ("rows" in edit) return [{ ...edit, rows: [[plainPayload]] }];
  if ("entries" in edit) return [{ ...edit, entries: [plainPayload] }];
  if (!("format" in edit)) return [];
  return Object.entries(edit.format).map(([name, value]) => ({ ...edit, format: { [name]: value } }) as Edit);
}

function narrowerRanges(search: Search, edit: Edit): Edit[] {
  const { start, end, paragraphText } = edit.at;
  const view = search.read(search.best.source)?.view;
  if (!view || end - start < 2 || !["delete-text", "replace-text", "format-run"].includes(edit.kind)) return [];
  return [{ end: start + 1 }, { start: end - 1 }].flatMap((range) => {
    const at = addressAt(view, { ...edit.at, ...range });
    return at?.paragraphText === paragraphText ? [{ ...edit, at }] : [];
  });
}
