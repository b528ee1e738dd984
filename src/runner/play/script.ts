import type { Capabilities } from "../../base/protocol/capabilities.js";
import type { Decision } from "../../base/protocol/requests.js";
import { type Bar, type Placement, placeEdits } from "../../generators/programs/place-edits.js";
import { chooseGroups } from "../../generators/programs/place-resolutions.js";
import type { Impossibility, Program } from "../../generators/programs/program.js";
import type { Group } from "../../oracles/model/pending.js";
import type { View } from "../../oracles/view/view.js";

export interface ScriptedResolution {
  readonly decision: Decision;
  /** The selector to send, where the engine declares it. */
  readonly by: Capabilities["selectors"][number];
  readonly groupsIn: (view: View) => readonly Group[];
}

/** What one round does, to be fitted to the document as it then stands. */
export interface RoundScript {
  readonly author: string;
  readonly date: string;
  readonly seed: number;
  readonly resolutions: readonly ScriptedResolution[];
  readonly place: (view: View, bar?: Bar) => Placement;
  readonly refusal: Impossibility | undefined;
  /** Commutation is tried from this round on, until it has been exercised. */
  readonly mayTryOrders: boolean;
}

export function scriptOf({ rounds, refusal, commutationFrom }: Program, version?: number): RoundScript[] {
  return rounds.map(({ author, date, seed, resolutions, edits }, number) => ({
    author,
    date,
    seed,
    resolutions: resolutions.map((resolution) => ({
      decision: resolution.decision,
      by: resolution.of === "author" ? "authors" : "revisions",
      groupsIn: (view) => chooseGroups(view, author, resolution),
    })),
    place: (view, bar) => placeEdits(view, author, edits, bar, version),
    refusal: number === refusal.round ? refusal.request : undefined,
    mayTryOrders: number >= commutationFrom,
  }));
}
