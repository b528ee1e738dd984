import { type Engine, engineOver, send } from "../../dist/engines/engine.js";
import { referenceEngine } from "../../dist/engines/reference/reference.js";
import { confirmed } from "./confirmed.js";
import type { Mutant } from "./kit.js";
import { reported } from "./reported.js";

export const mutants: readonly Mutant[] = [...reported, ...confirmed];

export function engineOf({ id, fault }: Mutant): Engine {
  return engineOver({ ...referenceEngine, name: id }, async (input, request) => {
    const reply = await send(referenceEngine, input, request);
    return (await fault({ input, request, reply })) ?? reply;
  });
}
