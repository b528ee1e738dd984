import type { Capabilities } from "../../base/protocol/capabilities.js";
import type { Reply, Request } from "../../base/protocol/requests.js";
import { messageOf } from "../../base/system/input-error.js";
import { type Engine, send } from "../../engines/engine.js";
import type { Step } from "../../laws/evidence.js";
import { firstDifference } from "../../oracles/diff/diff.js";
import { Predictor } from "../../oracles/model/predict.js";
import { uncommented } from "../../oracles/model/uncommented.js";
import { Unreadable } from "../../oracles/package/unreadable.js";
import type { Document, Reader } from "../../oracles/reader.js";
import { defectsAdded } from "../../oracles/validity/defects.js";
import { redate } from "./redate.js";
import { RelayFault } from "./relay.js";
import { carriedOver, distanceOf } from "./retarget.js";

type Reading = Pick<Step, "output" | "unreadable">;

/** One lifecycle's dealings with the engine. Every call goes through here, and so is judged by every law. */
export class Session {
  readonly predictor: Predictor;
  /** What the engine declared, less any verb that hung: waiting for it again would tell nothing new. */
  capabilities: Capabilities;
  calls = 0;
  engineMs = 0;
  private steps: Step[] = [];
  private saves = new Map<Uint8Array, Step>();

  constructor(
    private readonly engine: Engine,
    readonly reader: Reader,
    private readonly timeoutMs: number,
  ) {
    this.capabilities = engine.capabilities;
    this.predictor = new Predictor(engine.capabilities.habits);
  }

  can(verb: Request["verb"]): boolean {
    return this.capabilities.verbs.includes(verb);
  }

  /** The model has no prediction for a request that is not `possible`. */
  async call<Sent extends Request>(
    purpose: string,
    input: Document,
    request: Sent,
    possible = true,
    revised: Document | undefined = undefined,
  ): Promise<Step<Sent>> {
    const lent = Buffer.from(input.bytes);
    const reply = await this.ask(lent, structuredClone(request), revised && Buffer.from(revised.bytes));
    const { output, unreadable } = this.read(input, request, reply);
    const judgedAgainst = this.asCompared(input, request);
    const prediction =
      output && possible && request.verb !== "save" && request.verb !== "compare"
        ? this.predictor.predict(judgedAgainst.view, request, output.view)
        : undefined;
    const inputChanged = reply.inputChanged === true || !lent.equals(input.bytes);
    const plain = {
      purpose,
      request,
      possible,
      input,
      revised,
      judgedAgainst,
      reply,
      inputChanged,
      output,
      unreadable,
      prediction,
    };
    const step = request.verb !== "save" && possible && isAmiss(plain) ? await this.controlled(plain) : plain;
    if (request.verb === "save") this.saves.set(input.bytes, step);
    this.steps.push(step);
    return step;
  }

  /** A document as the outcome of `request` is compared, which a habit can loosen. */
  asCompared(document: Document, request: Request): Document {
    const acceptsAll = request.verb === "resolve" && request.decision === "accept" && "all" in request.select;
    return acceptsAll && this.capabilities.habits.includes("accept-all-removes-comments")
      ? { ...document, view: uncommented(document.view) }
      : document;
  }

  /** The calls made since this was last asked. */
  takeSteps(): Step[] {
    this.saves = new Map();
    return this.steps.splice(0);
  }

  /** Asks whether a plain save of the same input goes wrong too, and if so judges the step against that save. */
  private async controlled<Sent extends Request>(step: Step<Sent>): Promise<Step<Sent>> {
    const { input, request, output, prediction } = step;
    if (!this.can("save") || request.verb === "save") return step;
    const control = this.saves.get(input.bytes) ?? (await this.call("saving", input, { verb: "save" }));
    const saved = control.output && this.asCompared(control.output, request);
    if (
      request.verb === "compare" ||
      !saved ||
      !output ||
      !prediction ||
      !firstDifference(step.judgedAgainst.view, saved.view, "after-edit")
    )
      return { ...step, control };
    const distance = distanceOf(prediction);
    if (distance === 0) return { ...step, control };
    const carried = carriedOver(request, input.view, saved.view);
    const again = carried && this.predictor.predict(saved.view, carried, output.view);
    if (again && distanceOf(again) > distance) return { ...step, control };
    return { ...step, control, judgedAgainst: saved, prediction: again };
  }

  private read(input: Document, request: Request, reply: Reply): Reading {
    if (reply.status !== "ok") return { output: undefined, unreadable: undefined };
    try {
      let output = Buffer.compare(reply.output, input.bytes) === 0 ? input : this.reader.read(reply.output);
      if (request.verb === "apply" && !this.capabilities.dates && output !== input) {
        const redated = redate(reply.output, input.view, request);
        if (redated !== reply.output) output = { ...this.reader.read(redated), defects: output.defects };
      }
      return { output: this.asCompared(output, request), unreadable: undefined };
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      return { output: undefined, unreadable: error };
    }
  }

  private async ask(input: Uint8Array, request: Request, revised?: Uint8Array): Promise<Reply> {
    const started = performance.now();
    let reply: Reply;
    try {
      reply = await send(this.engine, input, request, revised);
    } catch (error) {
      if (error instanceof RelayFault) throw error;
      reply = { status: "error", reason: messageOf(error) };
    }
    const tookMs = performance.now() - started;
    this.engineMs += tookMs;
    this.calls++;
    if (reply.status === "error" && tookMs >= this.timeoutMs) {
      const verbs = this.capabilities.verbs.filter((verb) => verb !== request.verb);
      this.capabilities = { ...this.capabilities, verbs };
    }
    return reply;
  }
}

function isAmiss({ reply, input, output, unreadable, prediction }: Step): boolean {
  if (!output) return unreadable !== undefined || reply.status === "error";
  return !prediction?.fits || defectsAdded(input.defects, output.defects).some(({ severity }) => severity === "error");
}
