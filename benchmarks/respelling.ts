// A correct engine that respells every output at random. It must hold: laws check --engine benchmarks/respelling.ts

import seedrandom from "seedrandom";
import { sha256 } from "../dist/base/hash.js";
import type { Reply } from "../dist/base/protocol/requests.js";
import { engineOver, send } from "../dist/engines/engine.js";
import { Archive } from "../dist/engines/ooxml/archive.js";
import type { Node } from "../dist/engines/ooxml/node.js";
import { cutAt, cutText, textElements, textOf } from "../dist/engines/ooxml/runs.js";
import { markers, references, revisions, storyTypes, wrappers } from "../dist/engines/ooxml/vocabulary.js";
import type { Packed } from "../dist/engines/ooxml/zip.js";
import { filesOf, packed, unpacked, zipOf } from "../dist/engines/ooxml/zip.js";
import { referenceEngine } from "../dist/engines/reference/reference.js";

type Random = () => number;

const isAnnotation = ({ name }: Node): boolean =>
  revisions.has(name) || markers.has(name) || name === "w:comment" || name === "w:commentReference";
const isNote = ({ name }: Node): boolean => name === "w:footnote" || name === "w:endnote" || references.has(name);

function split(nodes: readonly Node[], random: Random, nextId: () => string): void {
  const texts = nodes.filter(({ name, parent }) => textElements.has(name) && parent?.name === "w:r");
  for (const text of texts) {
    // Of a long part, only some of the plain text is split, which keeps it quick to read.
    const isPlain = text.parent?.parent?.name === "w:p" && text.name === "w:t";
    if (random() > (isPlain ? Math.min(0.3, 15 / texts.length) : 0.3)) continue;
    const { length } = [...textOf(text)];
    if (length < 2) continue;
    const second = cutAt(text.parent as Node, cutText(text, 1 + Math.floor(random() * (length - 1))).index);
    for (const each of second.child("w:rPr")?.descendants() ?? [])
      if (revisions.has(each.name)) each.set("id", nextId());
  }
  for (const wrapper of nodes.filter(({ name }) => wrappers.has(name))) {
    const second = wrapper.elements.filter(({ name }) => name === "w:r")[1];
    if (second && random() < 0.5) cutAt(wrapper, second.index).set("id", nextId());
  }
}

/** Runs and revisions are split, ids renumbered, and the prefix `w` changed. */
export async function respelled(bytes: Uint8Array, random: Random): Promise<Uint8Array> {
  const archive = await Archive.open(bytes);
  const main = await archive.main();
  const parts = [main, ...(await archive.related(main.name)).filter(({ type }) => storyTypes.has(type))];
  const lists = await Promise.all(
    [...new Set(parts.map(({ name }) => name))].map(async (name) => (await archive.edit(name)).descendants()),
  );
  const numbered = lists
    .flat()
    .filter((node) => (isAnnotation(node) || isNote(node)) && /^\d+$/.test(node.get("id") ?? ""));
  const mask = 1 + Math.floor(random() * 7);
  let last = numbered.reduce((most, node) => Math.max(most, Number(node.get("id")) % 2 ** 30), 5000) + 8;
  // The settings name the separators among the first notes, so those keep their ids.
  for (const node of numbered)
    if (Number(node.get("id")) >= (isAnnotation(node) ? 0 : 8) && Number(node.get("id")) < 2 ** 30)
      node.set("id", String(Number(node.get("id")) ^ mask));
  for (const nodes of lists) split(nodes, random, () => String(++last));
  const files = filesOf(await archive.save());
  for (const { name } of parts) {
    const entry = archive.entry(name) as string;
    const xml = unpacked(files.get(entry) as Packed).toString();
    const [from, to] = xml.includes("xmlns:wq=") ? ["wq", "w"] : ["w", "wq"];
    if (random() < 0.5 || xml.includes(`xmlns:${to}=`)) continue;
    const prefix = new RegExp(`("[^"]*"|'[^']*')|(?<=[<\\s/])${from}(?=:)|(?<=xmlns:)${from}(?==)`, "g");
    const inTag = (tag: string): string => tag.replace(prefix, (_, value) => value ?? to);
    files.set(
      entry,
      packed(
        xml.replace(/<!\[CDATA\[.*?\]\]>|<[^!?](?:"[^"]*"|'[^']*'|[^>"'])*>/gs, (tag) =>
          tag[1] === "!" ? tag : inTag(tag),
        ),
      ),
    );
  }
  return zipOf(files);
}

const engine = engineOver({ ...referenceEngine, name: "respelling" }, async (...call) => {
  const reply = await send(referenceEngine, ...call);
  return reply.status === "ok"
    ? { ...reply, output: await respelled(reply.output, seedrandom(sha256(reply.output))) }
    : reply;
});

export const { name, version, capabilities, save, apply, resolve } = engine;
export const compare = (input: Uint8Array, revised: Uint8Array, { author }: { author: string }): Promise<Reply> =>
  send(engine, input, { verb: "compare", author, edits: [] }, revised);
