import type { ApplyRequest, Decision, Reply, Request } from "../base/protocol/requests.js";
import type { Consumption } from "../oracles/consumer/consumer.js";
import type { Policy } from "../oracles/model/policy.js";
import type { Prediction } from "../oracles/model/predict.js";
import type { Unreadable } from "../oracles/package/unreadable.js";
import type { Document } from "../oracles/reader.js";
import type { View } from "../oracles/view/view.js";

/** One call to the engine, and what the oracles made of it. */
export interface Step<Sent extends Request = Request> {
  /** What the call was for, in words, such as `accepting all after tracking`. */
  readonly purpose: string;
  readonly request: Sent;
  readonly possible: boolean;
  readonly input: Document;
  /** The second document of a comparison. */
  readonly revised?: Document | undefined;
  /** What the output is judged against: the input, or the engine's plain save of it if that already differs. */
  readonly judgedAgainst: Document;
  /** That plain save. It is made only when something is amiss. */
  readonly control?: Step;
  /** Taken by the model for an engine that cannot, and so no call to the engine. */
  readonly isStandIn?: true;
  /** The calls that it stands for, where the engine takes one edit at a time. */
  readonly parts?: readonly Step<Sent>[];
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
  /** A policy that explains the lifecycle so far. */
  readonly policy: Policy;
  readonly tracked: Step<ApplyRequest> | undefined;
  readonly direct: Step<ApplyRequest> | undefined;
  readonly accepting: Resolved | undefined;
  readonly rejecting: Resolved | undefined;
  /** A resolution sent again to its own output. */
  readonly again: Step | undefined;
  readonly orders: { readonly one: Document; readonly other: Document; readonly last: Step } | Absent;
  /** An impossible request, with a sound call from before it and the same call made after it. */
  readonly refusal:
    | { readonly sort: string; readonly attempt: Step; readonly before?: Step; readonly after?: Step }
    | Absent;
  /** The round's result, and the result of the same round on another producer's spelling. */
  readonly twins: { readonly own: Document; readonly foreign: Document; readonly step: Step } | Absent;
  readonly consumer: { readonly step: Step; readonly consumption: Consumption } | Absent;
  /** Only where a foreign counterparty gets the round's result. */
  readonly handover?: Handover | Absent | undefined;
}

/** One decision taken on the tracked document, and on the document that it should then equal. */
export interface Resolved {
  /** Everything resolved, on both sides. Where the engine cannot, the law has the model do it. */
  readonly all: Step | undefined;
  /** Leaves out of a view what the engine's habits leave out of `all`. */
  readonly asCompared: (view: View) => View;
  readonly allOfOther: Document | undefined;
  /** The call that gave it, if one was needed. */
  readonly resolvingOther?: Step | undefined;
  /** The round's own revisions alone, where others are pending and a selector can leave them so. */
  readonly own: Step | undefined;
}

/** A file that went to the counterparty, and the one that came back. */
export interface Passage {
  readonly sent: Document;
  readonly back: Document;
  /** The same with the reference engine's edit. It is made only when something is amiss. */
  readonly control?: Passage;
}

/** What a foreign counterparty made of the engine's tracked edits. */
export interface Handover {
  readonly tracked: Step<ApplyRequest>;
  readonly saved: Passage | Absent;
  /** One decision taken on everything, by the counterparty and, if it can, by the engine. */
  readonly decision: Decision;
  readonly resolved: Passage | Absent;
  readonly byEngine: Document | undefined;
}
