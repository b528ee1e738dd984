import { mapAddresses } from "../../base/protocol/edit-fields.js";
import type { Edit } from "../../base/protocol/edits.js";
import type { ApplyRequest } from "../../base/protocol/requests.js";
import { resolveRequest } from "../../generators/programs/place-resolutions.js";
import type { Evidence, Step } from "../../laws/evidence.js";
import { firstDifference } from "../../oracles/diff/diff.js";
import { type Group, groupsIn, pendingIn } from "../../oracles/model/pending.js";
import { policyOf } from "../../oracles/model/policy.js";
import { perform } from "../../oracles/model/predict.js";
import { isLocated } from "../../oracles/model/target.js";
import type { Document } from "../../oracles/reader.js";
import { storyAt } from "../../oracles/view/boxes.js";
import { stampKey } from "../../oracles/view/revision.js";
import { textSections } from "../../oracles/view/sections.js";
import type { View } from "../../oracles/view/view.js";
import { inDeclaredSelector } from "./declared.js";
import { withCommentAsIn } from "./editing.js";
import type { ScriptedResolution } from "./script.js";
import type { Session } from "./session.js";
import { standIn } from "./stand-in.js";

/** One of a round's own steps, with what it takes to play it on another spelling of the document. */
export type Move =
  | { readonly step: Step; readonly resolution: ScriptedResolution; readonly groups: readonly Group[] }
  | { readonly step: Step<ApplyRequest> };

function sortsIn(groups: readonly Group[]): string {
  return groups
    .map((group) => [...new Set(group.map(({ revision }) => `${revision.kind} ${stampKey(revision)}`))].sort().join())
    .join("\n");
}

function stampsIn(view: View): string {
  return [...new Set(pendingIn(view).map(({ revision }) => stampKey(revision)))].sort().join("\n");
}

/** A font that is written out on a run equals the inherited one only until the paragraph gets another style. */
function partsSpellings(request: ApplyRequest, own: View, twin: View): boolean {
  if (!request.edits.some(({ kind }) => kind === "set-style") || firstDifference(own, twin, "after-edit")) return false;
  const edited = (view: View): View => perform(view, request, policyOf());
  return firstDifference(edited(own), edited(twin), "after-edit") !== undefined;
}

/** An engine may renumber notes and comments, and otherwise in each spelling. Their order stays. */
function inSameStory(own: View, twin: View, edit: Edit): Edit {
  return mapAddresses(edit, (at) => {
    const story = at.note === undefined ? undefined : storyAt(own, at)?.story;
    const label = story && [...textSections(own)].find(([, section]) => section.story === story)?.[0];
    const note = label && textSections(twin).get(label)?.story.id;
    return note && note !== at.note ? { ...at, note } : at;
  });
}

/** Plays a round's moves again from `twin`. `twinIsForeign` says which of the two the counterparty saved. */
export async function playRespelledRound(
  session: Session,
  moves: readonly Move[],
  twin: Document,
  twinIsForeign: boolean,
): Promise<Evidence["twins"]> {
  const [first, last] = [moves[0]?.step, moves.at(-1)?.step];
  if (!first || !last?.output) return { absent: "the round changed nothing" };
  if (moves.every(({ step }) => step.isStandIn)) return { absent: "the engine took no step of the round" };
  if (stampsIn(first.input.view) !== stampsIn(twin.view))
    return { absent: "the counterparty removed names or dates, as the document asks" };

  let mirrored: Step | undefined = last;
  let byEngine = last;
  let current = twin;
  for (const move of moves) {
    const purpose = `${move.step.purpose}, on the ${twinIsForeign ? "counterparty's" : "engine's own"} spelling`;
    if ("groups" in move) {
      const [own, theirs] = [groupsIn(move.step.input.view), groupsIn(current.view)];
      if (sortsIn(own) !== sortsIn(theirs))
        return { absent: "repeated ids tie other revisions together in one spelling" };
      const groups = move.groups.map((group) => theirs[own.indexOf(group)] as Group);
      const wanted = resolveRequest(current.view, move.resolution, groups);
      const declared = inDeclaredSelector(session.capabilities, current.view, wanted);
      if (move.step.isStandIn) mirrored = await standIn(session.reader, purpose, current, wanted);
      else mirrored = declared && (await session.call(purpose, current, declared));
    } else {
      const { view } = current;
      const request = {
        ...move.step.request,
        edits: move.step.request.edits.map((edit) =>
          withCommentAsIn(view, inSameStory(move.step.input.view, view, edit)),
        ),
      };
      if (!request.edits.every((edit) => isLocated(view, edit)))
        return { absent: "the edits have other addresses in the other spelling" };
      if (partsSpellings(move.step.request, move.step.input.view, view))
        return { absent: "the new style overrides an inherited font, but not the same font written out" };
      if (move.step.isStandIn) mirrored = await standIn(session.reader, purpose, current, request);
      else mirrored = session.can("apply") ? await session.call(purpose, current, request) : undefined;
    }
    if (!mirrored?.output) return { absent: "the engine did not play both spellings" };
    current = mirrored.output;
    if (!mirrored.isStandIn) byEngine = twinIsForeign ? mirrored : move.step;
  }
  return twinIsForeign
    ? { own: last.output, foreign: current, step: byEngine }
    : { own: current, foreign: last.output, step: byEngine };
}
