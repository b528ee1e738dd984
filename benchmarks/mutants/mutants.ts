import { everyCapability } from "../../dist/base/protocol/capabilities.js";
import { type Engine, engineOver, send } from "../../dist/engines/engine.js";
import { referenceEngine } from "../../dist/engines/reference/reference.js";
import { confirmed } from "./confirmed.js";
import type { Mutant } from "./kit.js";
import { reported } from "./reported.js";
import { subtle } from "./subtle.js";

/** The faults are in editing, resolving and saving, so their engines do not compare. */
export const editingEngine: Engine = { ...referenceEngine, capabilities: everyCapability };

export const mutants: readonly Mutant[] = [...reported, ...confirmed, ...subtle];

/** Each fault works on the reply that the one before it gave. */
export function engineOf(...chosen: readonly Mutant[]): Engine {
  return engineOver({ ...editingEngine, name: chosen.map(({ id }) => id).join(" and ") }, async (input, request) => {
    let reply = await send(referenceEngine, input, request);
    for (const { fault } of chosen) reply = (await fault({ input, request, reply })) ?? reply;
    return reply;
  });
}
