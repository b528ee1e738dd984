import type { Decision, Request } from "../../base/protocol/requests.js";
import { InputError } from "../../base/system/input-error.js";
import { type Engine, send } from "../../engines/engine.js";
import { loadBoundaries } from "../../oracles/boundaries/load.js";
import { type Document, Reader } from "../../oracles/reader.js";
import { type Filter, type Listed, resolving } from "./changes.js";
import { editFor, type Wish } from "./edits.js";

/** Edits and resolves through an engine, by phrases. All that it cannot do is an `InputError` that says why. */
export class Editor {
  readonly reader = new Reader(loadBoundaries());

  constructor(
    private readonly engine: Engine,
    private readonly fileNamed: (name: string) => Uint8Array,
  ) {}

  /** Each edit is placed in what the one before it gave. */
  async edit(
    document: Document,
    wishes: readonly Wish[],
    author: string,
    date: string,
    mode: "tracked" | "direct" = "tracked",
  ): Promise<Document> {
    let current = document;
    for (const [at, wish] of wishes.entries()) {
      try {
        const edit = editFor(current.view, wish, this.fileNamed);
        const { edits, stories } = this.engine.capabilities;
        if (!edits.includes(edit.kind) || !stories.includes(edit.at.story))
          throw new InputError(`${this.engine.name} does not make ${edit.kind} in a ${edit.at.story}.`);
        current = await this.ask(current, { verb: "apply", mode, author, date, edits: [edit] });
      } catch (error) {
        throw error instanceof InputError
          ? new InputError(`Edit ${at + 1} failed, so none was made. ${error.message}`)
          : error;
      }
    }
    return current;
  }

  async resolve(
    document: Document,
    decision: Decision,
    filter: Filter,
    mayResolve: (author: string) => boolean = () => true,
  ): Promise<{ document: Document; chosen: Listed[] }> {
    const { request, chosen } = resolving(document.view, decision, filter);
    const barred = chosen.flatMap(({ revisions }) => revisions).find(({ author }) => author && !mayResolve(author));
    if (barred) throw new InputError(`You have no permission to resolve the changes of ${barred.author}.`);
    const { verbs, selectors } = this.engine.capabilities;
    const [selector = ""] = Object.keys(request.select);
    if (!verbs.includes("resolve") || !selectors.some((each) => each === selector))
      throw new InputError(`${this.engine.name} cannot resolve a selection of ${selector}.`);
    return { document: await this.ask(document, request), chosen };
  }

  private async ask({ bytes }: Document, request: Request): Promise<Document> {
    const reply = await send(this.engine, bytes, request);
    if (reply.status !== "ok") throw new InputError(`${this.engine.name} answered "${reply.status}": ${reply.reason}`);
    return this.reader.read(reply.output);
  }
}
