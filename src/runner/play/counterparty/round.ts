import type { Capabilities } from "../../../base/protocol/capabilities.js";
import type { ApplyRequest, ResolveRequest } from "../../../base/protocol/requests.js";
import { unfitForCounterparty } from "../../../generators/programs/counterparty-eligibility.js";
import { resolveRequest } from "../../../generators/programs/place-resolutions.js";
import { count } from "../../../generators/programs/sites.js";
import { locate } from "../../../oracles/model/apply.js";
import { inWholeUnits } from "../../../oracles/model/selection.js";
import type { Document } from "../../../oracles/reader.js";
import type { View } from "../../../oracles/view/view.js";
import type { CounterpartyRound } from "../../../results/log/counterparty-round.js";
import { declaresEdit, inDeclaredSelector, withLiteralText } from "../declared.js";
import { backwards, unusedDate } from "../editing.js";
import type { RoundScript, ScriptedResolution } from "../script.js";
import { unsoundness } from "./admission.js";
import { matchesModel } from "./matches-model.js";
import type { CounterpartySession } from "./session.js";

/** Each costs a load and a save, unless the counterparty takes batches. */
const mostCallsForEdits = 2;

/** The other side's turn: it saves, resolves and tracks edits. `next` is its file, or `received` if that is set aside. */
export async function playCounterpartyRound(
  counterparty: CounterpartySession,
  script: RoundScript,
  received: Document,
): Promise<{ record: CounterpartyRound; next: Document }> {
  const record: CounterpartyRound = { played: false, resolutions: {}, edits: {}, excluded: {} };
  // Its own save comes first, so that addresses are given in the paragraphs that it sees.
  const saved = await counterparty.save(received);
  if (typeof saved === "string" && saved !== "undeclared")
    return { record: { ...record, setAside: `it gave no file: ${saved}` }, next: received };
  let current = typeof saved === "string" ? received : saved;

  for (const resolution of script.resolutions) {
    const request = resolutionFor(counterparty.capabilities, current.view, resolution);
    const result = request && (await counterparty.ask(current, request));
    if (result) count(record.resolutions, typeof result === "string" ? result : "made");
    if (typeof result === "object") current = result;
  }
  current = await trackEdits(counterparty, script, current, record);

  if (current === received) return { record: { ...record, setAside: "it did nothing" }, next: received };
  const setAside = await unsoundness(current, counterparty.reader);
  return { record: { ...record, played: true, ...(setAside && { setAside }) }, next: setAside ? received : current };
}

/** One that cannot select so finely takes all that the first of those authors has pending. */
function resolutionFor(
  capabilities: Capabilities,
  view: View,
  resolution: ScriptedResolution,
): ResolveRequest | undefined {
  const groups = inWholeUnits(view, resolution.groupsIn(view), capabilities.resolveUnit);
  const author = groups.flat().find(({ revision }) => revision.author)?.revision.author;
  if (!author) return undefined;
  const wanted = resolveRequest(view, resolution, groups);
  return (
    inDeclaredSelector(capabilities, view, wanted) ??
    inDeclaredSelector(capabilities, view, { ...wanted, select: { authors: [author] } })
  );
}

async function trackEdits(
  counterparty: CounterpartySession,
  script: RoundScript,
  start: Document,
  record: CounterpartyRound,
): Promise<Document> {
  const { capabilities } = counterparty;
  const { verbs, modes, edits: kinds, stories, batch } = capabilities;
  if (!verbs.includes("apply") || !modes.includes("tracked")) return start;
  const placement = script.place(start.view, (edit, site) =>
    kinds.includes(edit.kind) && stories.some((story) => story === site.section.story.kind)
      ? unfitForCounterparty(start.view, edit, site)
      : "undeclared",
  );
  record.excluded = placement.excluded;
  const edits = placement.edits
    .map(({ edit }) => withLiteralText(capabilities, edit))
    .filter((edit) => declaresEdit(capabilities, edit));

  let current = start;
  for (const some of batch ? [edits] : backwards(edits.slice(0, mostCallsForEdits)).map((edit) => [edit])) {
    const { view } = current;
    if (some.length === 0 || !some.every(({ at }) => locate(view, at))) continue;
    const date = unusedDate(view, script.date);
    const request: ApplyRequest = { verb: "apply", mode: "tracked", author: script.author, date, edits: some };
    const result = await counterparty.ask(current, request);
    const made =
      typeof result === "string"
        ? result
        : matchesModel(counterparty.asCompared(current).view, request, counterparty.asCompared(result).view)
          ? "made as modelled"
          : "made otherwise";
    count(record.edits, made, some.length);
    if (typeof result !== "string") current = result;
  }
  return current;
}
