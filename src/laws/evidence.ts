import type { Consumption } from "../oracles/consumer/consumer.js";
import type { Policy } from "../oracles/model/policy.js";
import type { Prediction } from "../oracles/model/predict.js";
import type { Unreadable } from "../oracles/package/unreadable.js";
import type { Document } from "../oracles/reader.js";
import type { ApplyRequest, Reply, Request } from "../protocol/requests.js";

/** One call to the engine, and what the oracles made of it. */
export interface Step<Sent extends Request = Request> {
  /** What the call was for, in words, such as `accepting all after tracking`. */
  readonly purpose: string;
  readonly request: Sent;
  readonly input: Document;
  readonly reply: Reply;
  readonly inputChanged: boolean;
  readonly output: Document | undefined;
  /** Why the bytes of an `ok` reply gave no output. */
  readonly unreadable: Unreadable | undefined;
  readonly prediction: Prediction | undefined;
}

export interface Absent {
  readonly absent: string;
}

/** All that one round did. Laws read it, and do nothing else. */
export interface Evidence {
  readonly steps: readonly Step[];
  readonly strict: boolean;
  /** A policy that explains the lifecycle so far. */
  readonly policy: Policy;
  readonly save: Step;
  readonly secondSave: Step | undefined;
  readonly tracked: Step<ApplyRequest> | undefined;
  readonly direct: Step<ApplyRequest> | undefined;
  readonly accepting: Resolved | undefined;
  readonly rejecting: Resolved | undefined;
  /** A resolution sent again to its own output. */
  readonly again: Step | undefined;
  readonly orders: { readonly one: Document; readonly other: Document; readonly last: Step } | Absent;
  readonly refusal: { readonly attempt: Step; readonly saveAfter: Step } | Absent;
  /** The round's result, and the result of the same round on another producer's spelling. */
  readonly twins: { readonly own: Document; readonly foreign: Step } | Absent;
  readonly consumer: { readonly step: Step; readonly consumption: Consumption } | Absent;
}

/** One decision taken on the tracked document, and on the document that it should then equal. */
export interface Resolved {
  /** Everything resolved, on both sides. */
  readonly all: Step;
  readonly allOfOther: Document | undefined;
  /** The round's own revisions alone, where others are pending and a selector can leave them so. */
  readonly own: Step | undefined;
}
