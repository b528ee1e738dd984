import { type Engine, send } from "../engines/engine.js";
import type { Step } from "../laws/evidence.js";
import { Predictor } from "../oracles/model/predict.js";
import { Unreadable } from "../oracles/package/unreadable.js";
import type { Document, Reader } from "../oracles/reader.js";
import type { Reply, Request } from "../protocol/requests.js";
import { messageOf } from "../system/input-error.js";

/** One lifecycle's dealings with the engine. Every call goes through here, and so is judged by every law. */
export class Session {
  readonly predictor = new Predictor();
  calls = 0;
  engineMs = 0;
  private steps: Step[] = [];

  constructor(
    private readonly engine: Engine,
    readonly reader: Reader,
    private readonly timeoutMs: number,
  ) {}

  /** The model has no prediction for a request that is not `possible`. */
  async call<Sent extends Request>(
    purpose: string,
    input: Document,
    request: Sent,
    possible = true,
  ): Promise<Step<Sent>> {
    const lent = Buffer.from(input.bytes);
    const started = performance.now();
    const reply = await this.ask(lent, structuredClone(request));
    this.engineMs += performance.now() - started;
    this.calls++;

    let output: Document | undefined;
    let unreadable: Unreadable | undefined;
    try {
      if (reply.status === "ok")
        output = Buffer.compare(reply.output, input.bytes) === 0 ? input : this.reader.read(reply.output);
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      unreadable = error;
    }
    const prediction =
      output && possible && request.verb !== "save"
        ? this.predictor.predict(input.view, request, output.view)
        : undefined;
    const step = {
      purpose,
      request,
      input,
      reply,
      inputChanged: !lent.equals(input.bytes),
      output,
      unreadable,
      prediction,
    };
    this.steps.push(step);
    return step;
  }

  /** The calls made since this was last asked. */
  takeSteps(): Step[] {
    return this.steps.splice(0);
  }

  private async ask(input: Uint8Array, request: Request): Promise<Reply> {
    let timer: NodeJS.Timeout | undefined;
    const silence = new Promise<Reply>((resolve) => {
      timer = setTimeout(
        () => resolve({ status: "error", reason: `no reply in ${this.timeoutMs / 1000} s` }),
        this.timeoutMs,
      );
    });
    try {
      return await Promise.race([send(this.engine, input, request), silence]);
    } catch (error) {
      return { status: "error", reason: messageOf(error) };
    } finally {
      clearTimeout(timer);
    }
  }
}
