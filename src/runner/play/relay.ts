import { once } from "node:events";
import { MessageChannel, type MessagePort } from "node:worker_threads";
import { messageOf } from "../../base/system/input-error.js";

// The main thread owns every child process, so that it can end them whatever a worker is doing. Workers ask it.

/** The other end could not serve a request. That says nothing about a document, so it is never a finding. */
export class RelayFault extends Error {}

type Envelope<Answer> = { readonly answer: Answer } | { readonly fault: string };

export interface Line {
  /** To be handed to a worker. */
  readonly port: MessagePort;
  /** The first exception of the handler. */
  failure: unknown;
  close(): void;
}

export function openLine<Question, Answer>(handle: (question: Question) => Promise<Answer>): Line {
  const { port1, port2 } = new MessageChannel();
  const line: Line = { port: port2, failure: undefined, close: () => port1.close() };
  port1.on("message", async (question: Question) => {
    try {
      port1.postMessage({ answer: await handle(question) } satisfies Envelope<Answer>);
    } catch (error) {
      line.failure ??= error;
      port1.postMessage({ fault: messageOf(error) } satisfies Envelope<Answer>);
    }
  });
  return line;
}

/** One question at a time for each port. */
export async function askOn<Question, Answer>(port: MessagePort, question: Question): Promise<Answer> {
  port.postMessage(question);
  const [envelope] = (await once(port, "message")) as [Envelope<Answer>];
  if ("fault" in envelope) throw new RelayFault(envelope.fault);
  return envelope.answer;
}
