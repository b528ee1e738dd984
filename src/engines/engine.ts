import type { Capabilities } from "../base/protocol/capabilities.js";
import type { ApplyRequest, CompareRequest, Reply, Request, ResolveRequest } from "../base/protocol/requests.js";

export interface Identity {
  readonly name: string;
  readonly version: string;
  readonly capabilities: Capabilities;
}

/** The software under test: bytes in, bytes out. A thrown exception counts as an `error` reply. */
export interface Engine extends Identity {
  save(input: Uint8Array): Promise<Reply>;
  apply(input: Uint8Array, request: ApplyRequest): Promise<Reply>;
  resolve(input: Uint8Array, request: ResolveRequest): Promise<Reply>;
  compare?(input: Uint8Array, revised: Uint8Array, request: CompareRequest): Promise<Reply>;
}

/** `revised` is the second document of a comparison. */
export type Ask = (input: Uint8Array, request: Request, revised?: Uint8Array) => Promise<Reply>;

export function send(engine: Engine, input: Uint8Array, request: Request, revised = input): Promise<Reply> {
  switch (request.verb) {
    case "save":
      return engine.save(input);
    case "apply":
      return engine.apply(input, request);
    case "resolve":
      return engine.resolve(input, request);
    case "compare":
      return (
        engine.compare?.(input, revised, request) ??
        Promise.resolve({ status: "unsupported", reason: "it does not compare" })
      );
  }
}

/** An engine whose every request goes through one function. */
export function engineOver(identity: Identity, ask: Ask): Engine {
  return {
    ...identity,
    save: (input) => ask(input, { verb: "save" }),
    apply: ask,
    resolve: ask,
    compare: (input, revised, request) => ask(input, request, revised),
  };
}
