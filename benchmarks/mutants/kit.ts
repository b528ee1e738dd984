// What mutants are made of. Each is the reference engine, with its input or its output tampered with on one trigger.

import type { EditKind } from "../../dist/base/protocol/edits.js";
import type { Decision, Reply, Request } from "../../dist/base/protocol/requests.js";
import { send } from "../../dist/engines/engine.js";
import { Archive } from "../../dist/engines/ooxml/archive.js";
import type { Node } from "../../dist/engines/ooxml/node.js";
import { revisions, storyTypes } from "../../dist/engines/ooxml/vocabulary.js";
import { referenceEngine } from "../../dist/engines/reference/reference.js";
import { select } from "../../dist/engines/reference/select.js";

export type { Node };

export interface Call {
  readonly input: Uint8Array;
  readonly request: Request;
  /** The reference engine's. */
  readonly reply: Reply;
}

/** Gives the wrong reply, or nothing where its trigger is absent. */
export type Fault = (call: Call) => Promise<Reply | undefined>;

export interface Mutant {
  readonly id: string;
  readonly fault: Fault;
  /** Its defect is a disputed one, which only --strict counts. */
  readonly strict?: true;
}

export type When = (request: Request) => boolean;

export const always: When = () => true;
export const saving: When = ({ verb }) => verb === "save";
export const tracking =
  (...kinds: EditKind[]): When =>
  (request) =>
    request.verb === "apply" &&
    request.mode === "tracked" &&
    request.edits.some(({ kind }) => kinds.length === 0 || kinds.includes(kind));
export const trackingText = tracking("insert-text", "delete-text", "replace-text");
export const resolving =
  (decision?: Decision, ...selectors: ("all" | "authors" | "revisions")[]): When =>
  (request) =>
    request.verb === "resolve" &&
    request.decision === (decision ?? request.decision) &&
    (selectors.length === 0 || selectors.some((name) => name in request.select));

export interface Context {
  readonly request: Request;
  readonly root: Node;
  readonly nodes: readonly Node[];
  /** Whether a node is a revision that this call made, or is asked to resolve. */
  readonly isOwn: (node: Node | undefined) => boolean;
}

/** What to look for among the elements of a name, and what to do to each that is found. */
export type Tampering = readonly [
  name: string | RegExp,
  isHit: (node: Node, context: Context) => unknown,
  change: (node: Node, context: Context) => void,
];

/** The package with every hit changed, or nothing if there is none. */
export async function tampered(
  bytes: Uint8Array,
  request: Request,
  [name, isHit, change]: Tampering,
): Promise<Uint8Array | undefined> {
  const archive = await Archive.open(bytes);
  const main = await archive.main();
  const parts = [main, ...(await archive.related(main.name)).filter(({ type }) => storyTypes.has(type))];
  let hits = 0;
  for (const part of parts) {
    if (typeof name === "string" && !(await archive.text(part.name)).includes(name.slice(1))) continue;
    const root = await archive.edit(part.name);
    const nodes = [root, ...root.descendants()];
    const selected = new Set(request.verb === "resolve" ? select(root, part.name, request.select, new Set()) : []);
    const isOwn = (node: Node | undefined): boolean =>
      node !== undefined &&
      (request.verb === "apply" ? revisions.has(node.name) && node.get("date") === request.date : selected.has(node));
    const context = { request, root, nodes, isOwn };
    const found = nodes.filter(
      (node) => (typeof name === "string" ? node.name === name : name.test(node.name)) && isHit(node, context),
    );
    for (const node of found) change(node, context);
    hits += found.length;
  }
  return hits > 0 ? archive.save() : undefined;
}

export function inOutput(when: When, ...tampering: Tampering): Fault {
  return async ({ request, reply }) => {
    const output = reply.status === "ok" && when(request) && (await tampered(reply.output, request, tampering));
    return output ? { status: "ok", output } : undefined;
  };
}

/** Misreads its input. `afterwards` takes back what was only there to mislead the reference engine. */
export function inInput(when: When, tampering: Tampering, afterwards?: Tampering): Fault {
  return async ({ input, request, reply }) => {
    const misread = reply.status === "ok" && when(request) && (await tampered(input, request, tampering));
    if (!misread) return undefined;
    const result = await send(referenceEngine, misread, await narrowedTo(misread, request));
    if (result.status !== "ok") return undefined;
    return {
      status: "ok",
      output: (afterwards && (await tampered(result.output, request, afterwards))) ?? result.output,
    };
  };
}

/** A request less the revisions that the file no longer has. */
async function narrowedTo(bytes: Uint8Array, request: Request): Promise<Request> {
  if (request.verb !== "resolve" || !("revisions" in request.select)) return request;
  const archive = await Archive.open(bytes);
  const found = new Set<(typeof request.select.revisions)[number]>();
  for (const part of new Set(request.select.revisions.map((each) => each.part)))
    select(await archive.edit(part), part, request.select, found);
  return { ...request, select: { revisions: [...found] } };
}

export function hide(node: Node): void {
  node.rename(`hidden${node.name.slice(2)}`);
}

export const unhiding: Tampering = [/^w:hidden/, () => true, (node) => node.rename(node.name.slice("w:hidden".length))];

/** Leaves some of the selected revisions pending. */
export function overlooking(when: When, name: Tampering[0], isHit: Tampering[1] = () => true): Fault {
  return inInput(when, [name, (node, context) => context.isOwn(node) && isHit(node, context), hide], unhiding);
}

export function throwing(when: When, reason: string, name: Tampering[0], isHit: Tampering[1] = () => true): Fault {
  return async ({ input, request }) =>
    when(request) && (await tampered(input, request, [name, isHit, () => {}]))
      ? { status: "error", reason }
      : undefined;
}

export const remove = (node: Node): void => node.remove();
export const unwrap = (node: Node): void => node.unwrap();

export function inside(node: Node, name: string): Node | undefined {
  return node.ancestors().find((each) => each.name === name);
}

export function below(node: Node | undefined, name: string): Node[] {
  return node?.descendants().filter((each) => each.name === name) ?? [];
}

export function sibling(node: Node | undefined, step: number): Node | undefined {
  const all = node?.parent?.elements ?? [];
  return node && all[all.indexOf(node) + step];
}

/** The paragraph whose mark a revision is on, if it is on one. */
export function markedParagraph(flag: Node): Node | undefined {
  return flag.parent?.name === "w:rPr" && flag.parent.parent?.name === "w:pPr" ? flag.parent.parent.parent : undefined;
}

/** Whether the call made a revision in the paragraph of a node. */
export function isEdited(node: Node, { isOwn }: Context): boolean {
  return (node.name === "w:p" ? node : inside(node, "w:p"))?.descendants().some(isOwn) === true;
}

export function takesAway({ name }: Node, { request }: Context): boolean {
  return request.verb === "resolve" && name === (request.decision === "accept" ? "w:del" : "w:ins");
}

export function restamp(revision: Node, like: Node): void {
  for (const field of ["author", "date"]) {
    const value = like.get(field);
    if (value) revision.set(field, value);
    else revision.unset(field);
  }
}

export function revive(deletion: Node): void {
  for (const text of below(deletion, "w:delText")) text.rename("t");
}

/** The other author's insertion that a new one cut in two, as its first half. */
export function cutInsertion(node: Node, { isOwn }: Context): Node | undefined {
  const [before, after] = [sibling(node, -1), sibling(node, 1)];
  const isCut =
    isOwn(node) &&
    before?.name === "w:ins" &&
    after?.name === "w:ins" &&
    before.get("author") !== node.get("author") &&
    ["author", "date"].every((field) => before.get(field) === after.get(field));
  return isCut ? before : undefined;
}

/** Lets a fault see what a pending format change looked like before the call replaced its record. */
export function onSecondFormatChange(change: (record: Node, earlier: Node) => void): Fault {
  const stash: Tampering = [
    "w:rPrChange",
    () => true,
    (record) => {
      const current = record.parent?.elements.filter(({ name }) => !revisions.has(name)) ?? [];
      const stamp = { author: record.get("author") ?? "", date: record.get("date") ?? "" };
      record.append(record.create("earlier", stamp, ...current.map((each) => each.copy())));
    },
  ];
  const use: Tampering = [
    "w:earlier",
    () => true,
    (earlier, { isOwn, request }) => {
      const record = earlier.parent as Node;
      earlier.remove();
      if (isOwn(record) && request.verb === "apply" && earlier.get("author") !== request.author)
        change(record, earlier);
    },
  ];
  return inInput(tracking("format-run"), stash, use);
}
