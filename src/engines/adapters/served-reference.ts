import type { Address } from "../../base/protocol/edits.js";
import { send } from "../engine.js";
import { Archive } from "../ooxml/archive.js";
import { findParagraph } from "../reference/address.js";
import { referenceEngine } from "../reference/reference.js";
import { type Fields, isFields, type Served } from "./serve.js";

const { name, version, capabilities } = referenceEngine;

export const servedReference: Served = {
  hello: async () => ({ name, version, capabilities }),
  answer: (...call) => send(referenceEngine, ...call),
  complete,
};

/** A client may leave out `attach`, an address's context, and the part that its story lies in. */
async function complete(input: Uint8Array, request: Fields): Promise<Fields> {
  const edits = listed(request.edits);
  for (const edit of edits) {
    if (!isFields(edit.at)) continue;
    edit.attach ??= edit.at.start === 0 ? "next" : "previous";
    const at: Fields = { prefix: "", suffix: "", ...edit.at };
    at.part ??= await partWhere(input, at.story, async (archive, part) =>
      Boolean(await findParagraph(archive, [part], { ...at, part: part.name } as Address)),
    );
    edit.at = at;
  }
  for (const revision of listed(isFields(request.select) && request.select.revisions)) {
    if (typeof revision.id === "number") revision.id = String(revision.id);
    revision.part ??= await partWhere(input, revision.story, async (archive, part) =>
      (await archive.edit(part.name))
        .descendants(() => true)
        .some((node) => node.get("id") === revision.id && node.get("author") === revision.author),
    );
  }
  return request;
}

function listed(value: unknown): Fields[] {
  return Array.isArray(value) ? value.filter(isFields) : [];
}

type Part = Awaited<ReturnType<Archive["main"]>>;

/** The first part of a story that passes the test. Failing that any, and the engine says what is wrong. */
async function partWhere(
  input: Uint8Array,
  story: unknown,
  test: (archive: Archive, part: Part) => Promise<boolean>,
): Promise<string> {
  try {
    const archive = await Archive.open(input);
    const main = await archive.main();
    if (story === "body") return main.name;
    const parts = (await archive.related(main.name)).filter(({ type }) => type === story || type === `${story}s`);
    for (const part of parts) if (await test(archive, part).catch(() => false)) return part.name;
    return (parts[0] ?? main).name;
  } catch {
    return "";
  }
}
