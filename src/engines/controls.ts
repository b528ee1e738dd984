import { everyCapability } from "../base/protocol/capabilities.js";
import type { Reply } from "../base/protocol/requests.js";
import type { Engine } from "./engine.js";
import { referenceEngine } from "./reference/reference.js";

const declining = async (): Promise<Reply> => ({ status: "refused", reason: "this engine does nothing" });
const unchanged = async (input: Uint8Array): Promise<Reply> => ({ status: "ok", output: input });

const differences = {
  /** It does nothing, and says so. */
  "control-idle": { save: unchanged, apply: declining, resolve: declining },
  /** It does nothing, and says that it did. */
  "control-pretender": { save: unchanged, apply: unchanged, resolve: unchanged },
  /** It makes every edit, and tracks none. */
  "control-untracked": { apply: (input, request) => referenceEngine.apply(input, { ...request, mode: "direct" }) },
} satisfies Record<string, Partial<Engine>>;

/** Engines that mark the floor. None can hold. */
export const controls: ReadonlyMap<string, Engine> = new Map(
  Object.entries(differences).map(([name, own]) => [
    name,
    { ...referenceEngine, capabilities: everyCapability, name, ...own },
  ]),
);
