import type { ApplyRequest, Reply, Request, ResolveRequest } from "../protocol/requests.js";

/** The software under test: bytes in, bytes out. A thrown exception counts as an `error` reply. */
export interface Engine {
  readonly name: string;
  readonly version: string;
  save(input: Uint8Array): Promise<Reply>;
  apply(input: Uint8Array, request: ApplyRequest): Promise<Reply>;
  resolve(input: Uint8Array, request: ResolveRequest): Promise<Reply>;
}

export function send(engine: Engine, input: Uint8Array, request: Request): Promise<Reply> {
  switch (request.verb) {
    case "save":
      return engine.save(input);
    case "apply":
      return engine.apply(input, request);
    case "resolve":
      return engine.resolve(input, request);
  }
}
