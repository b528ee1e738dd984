import type { DeclaredCapabilities } from "./capabilities.js";
import type { ApplyRequest, Reply, ResolveRequest } from "./requests.js";

/** Bytes stand for an `ok` reply, and a thrown exception for an `error`. */
export type Answer = Uint8Array | Reply;

/** What a JavaScript or TypeScript adapter exports, by name or as its default. */
export interface EngineModule {
  readonly name?: string;
  readonly version?: string;
  /** Without `verbs`, they are the functions that it exports. */
  readonly capabilities?: Partial<DeclaredCapabilities>;
  save?(input: Uint8Array): Answer | Promise<Answer>;
  apply?(input: Uint8Array, request: ApplyRequest): Answer | Promise<Answer>;
  resolve?(input: Uint8Array, request: ResolveRequest): Answer | Promise<Answer>;
  compare?(input: Uint8Array, revised: Uint8Array, request: { author: string }): Answer | Promise<Answer>;
}
