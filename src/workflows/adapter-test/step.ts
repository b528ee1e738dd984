import type { Request } from "../../base/protocol/requests.js";
import type { Document } from "../../oracles/reader.js";

export interface Trial {
  /** The request in plain words. */
  readonly asked: string;
  readonly input: Document;
  readonly request: Request;
  /** The second document of a comparison. */
  readonly revised?: Document;
}

/** One declared capability. The adapter may decline some of its trials, but not all. */
export interface Step {
  readonly name: string;
  readonly expects: "result" | "dated-result" | "refusal";
  readonly trials: readonly Trial[];
  /** What to declare if the engine cannot do it. */
  readonly otherwise: string;
}
