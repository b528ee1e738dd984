import { basename, extname } from "node:path";
import { inspect, types } from "node:util";
import { editKinds } from "../../base/protocol/edits.js";
import type { Reply } from "../../base/protocol/requests.js";
import { type Fields, isFields, type Served } from "./serve.js";

const verbs = ["save", "apply", "resolve", "compare"] as const;

/** Serves an `EngineModule`. It is loaded at the first request, so that what it prints on loading does no harm. */
export function servedModule(file: string, load: () => Promise<Fields>): Served {
  let loading: Promise<Fields> | undefined;
  const exported = async (name: string): Promise<unknown> => {
    loading ??= load();
    return exportOf(await loading, name);
  };

  return {
    async hello() {
      const hello = await exported("hello");
      const said: unknown = typeof hello === "function" ? await hello() : undefined;
      const told = async (name: string): Promise<unknown> =>
        (isFields(said) ? said[name] : undefined) ?? exported(name);
      const offered: string[] = [];
      for (const verb of verbs) if (typeof (await exported(verb)) === "function") offered.push(verb);
      return {
        name: (await told("name")) ?? basename(file, extname(file)),
        version: String((await told("version")) ?? "unknown"),
        capabilities: capabilitiesOf(file, await told("capabilities"), offered),
      };
    },

    async answer(input, request, revised) {
      const verb = await exported(request.verb);
      if (typeof verb !== "function") return { status: "unsupported", reason: `the module has no ${request.verb}` };
      const given = request.verb === "compare" ? [revised, { author: request.author }] : [request];
      return replyOf(request.verb, await verb(input, ...given));
    },
  };
}

/** CommonJS puts its exports under `default`, and a default export that was compiled to it goes one deeper. */
function exportOf(holder: Fields, name: string, depth = 2): unknown {
  const value = holder[name];
  const inner = depth > 0 && isFields(holder.default) ? exportOf(holder.default, name, depth - 1) : undefined;
  return inner ?? (typeof value === "function" ? value.bind(holder) : value);
}

function capabilitiesOf(file: string, declared: unknown, offered: readonly string[]): Fields {
  if (offered.length === 0)
    throw new Error(`${file} exports none of save, apply, resolve and compare. Export at least one`);
  if (declared === undefined && offered.includes("apply"))
    throw new Error(
      `${file} exports apply, but does not say which edits it makes. Add: export const capabilities = { edits: ["replace-text"] }, with any of ${editKinds.join(", ")}`,
    );
  if (declared !== undefined && !isFields(declared))
    throw new Error(`The capabilities of ${file} are not an object. Export one, such as { edits: ["replace-text"] }`);
  const missing = verbs.find(
    (verb) => Array.isArray(declared?.verbs) && declared.verbs.includes(verb) && !offered.includes(verb),
  );
  if (missing) throw new Error(`${file} declares the verb ${missing}, but exports no such function. Export it`);
  return { ...declared, verbs: declared?.verbs ?? offered };
}

function replyOf(verb: string, answer: unknown): Reply {
  const output = bytesOf(answer) ?? (isFields(answer) && answer.status === "ok" ? bytesOf(answer.output) : undefined);
  if (output) return { status: "ok", output };
  const { status, reason = "" } = isFields(answer) ? answer : ({} as Fields);
  if (status === "refused" || status === "unsupported" || status === "error") return { status, reason: String(reason) };
  const shown = inspect(answer, { depth: 0, maxStringLength: 80, maxArrayLength: 4 });
  return { status: "error", reason: `${verb} returned neither bytes nor a reply\nit returned ${shown}` };
}

function bytesOf(value: unknown): Uint8Array | undefined {
  if (types.isAnyArrayBuffer(value)) return new Uint8Array(value);
  return types.isUint8Array(value) ? value : undefined;
}
