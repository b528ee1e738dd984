import type { ApplyRequest } from "../../protocol/requests.js";
import type { Node } from "../ooxml/node.js";
import { ensure, place } from "../ooxml/properties.js";
import { contentOf, cutAt, lowerField, setText } from "../ooxml/runs.js";
import { deletions, isTextBox, revisions, wrappers } from "../ooxml/vocabulary.js";
import { Refusal } from "./refusal.js";
import { doomRun } from "./sweep.js";

const deletedNames: Record<string, string> = { "w:t": "delText", "w:instrText": "delInstrText" };

export function requireWritable(text: string, what: string): void {
  if (/[^\t\n\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/u.test(text))
    throw new Refusal(`${what} has a character that a document cannot hold`);
}

/** A copy of a property element with none of its revisions, nor the attributes that identify it. */
export function settledCopy(properties: Node): Node {
  const children = properties.elements.map((child) => (child.name === "w:rPr" ? settledCopy(child) : child.copy()));
  const copy = properties.create(properties.name.slice(2), {}, ...children);
  for (const node of copy.descendants()) if (revisions.has(node.name)) node.remove();
  return copy;
}

/** One author's hand in a document: it writes and strikes, with or without a record. */
export class Editor {
  private nextId = 1;

  constructor(
    private readonly request: ApplyRequest,
    private readonly usedIds: ReadonlySet<number>,
  ) {}

  get tracks(): boolean {
    return this.request.mode === "tracked";
  }

  record(near: Node, local: string, ...children: Node[]): Node {
    return near.create(
      local,
      { id: this.freshId(), author: this.request.author, date: this.request.date },
      ...children,
    );
  }

  /** A copied revision is one more element, and needs an id of its own. */
  renumbered(copy: Node): Node {
    for (const node of [copy, ...copy.descendants()]) if (revisions.has(node.name)) node.set("id", this.freshId());
    return copy;
  }

  /** Cuts a run or wrapper before one of its children, unless nothing would be left on one side. */
  cutBefore(child: Node): void {
    const holder = child.parent as Node;
    if (contentOf(holder)[0] === child) return;
    const second = cutAt(holder, child.index);
    if (wrappers.has(second.name)) second.set("id", this.freshId());
    const properties = second.child("w:rPr");
    if (properties) this.renumbered(properties);
  }

  cutAfter(child: Node): void {
    const siblings = contentOf(child.parent as Node);
    const next = siblings[siblings.indexOf(child) + 1];
    if (next) this.cutBefore(next);
  }

  /** Gives a run's child a run to itself. */
  isolate(child: Node): Node {
    this.cutBefore(child);
    this.cutAfter(child);
    return child.parent as Node;
  }

  /** New text, in the format of `properties`, ready to go into a paragraph. */
  type(near: Node, text: string, properties: Node | undefined): Node[] {
    requireWritable(text, "the text");
    if (text === "") return [];
    const format = properties && settledCopy(properties);
    const content = text.split(/([\t\n])/).flatMap((piece) => {
      if (piece === "\t" || piece === "\n") return [near.create(piece === "\t" ? "tab" : "br")];
      return piece ? [setText(near.create("t"), piece)] : [];
    });
    const run = near.create("r", {}, ...(format?.children.length ? [format] : []), ...content);
    return [this.tracks ? this.record(near, "ins", run) : run];
  }

  /** Marks a new paragraph or row as inserted. */
  announce(block: Node): Node {
    if (this.tracks) place(flagsOf(block, true) as Node, this.record(block, "ins"));
    return block;
  }

  /** Strikes a row, or the mark of a paragraph. */
  strikeBlock(block: Node): void {
    const flags = flagsOf(block, false)?.elements ?? [];
    if (flags.some(({ name }) => deletions.has(name))) return;
    if (this.erases(flags)) block.doomed = block.name === "w:p" ? "mark" : "whole";
    else place(flagsOf(block, true) as Node, this.record(block, "del"));
  }

  strikeRun(run: Node): void {
    const ancestors = run.ancestors();
    const around = ancestors.slice(
      0,
      ancestors.findIndex(({ name }) => name === "w:p"),
    );
    if (around.some(({ name }) => deletions.has(name))) return;
    if (this.erases(around)) {
      doomRun(run);
      return;
    }
    for (const node of run.descendants((each) => !isTextBox(each))) {
      const deleted = deletedNames[node.name];
      if (deleted) node.rename(deleted);
    }
    const previous = run.parent?.children[run.index - 1];
    const continues =
      previous?.name === "w:del" &&
      previous.get("author") === this.request.author &&
      previous.get("date") === this.request.date;
    const wrapper = continues ? previous : this.record(run, "del");
    run.replaceWith(continues ? [] : [wrapper]);
    wrapper.append(run);
  }

  /** Strikes a paragraph or row with all its runs, marks and rows. Equations and comment references are left alone. */
  strikeAll(block: Node): void {
    const inside = (): Node[] => block.descendants(({ name }) => name !== "w:r" && !name.startsWith("m:"));
    // A simple field cannot lie inside a deletion.
    for (const node of inside().reverse()) if (node.name === "w:fldSimple") lowerField(node);
    for (const node of inside())
      for (const child of node.name === "w:r" ? contentOf(node) : [])
        if (child.name === "w:commentReference") this.isolate(child);
    for (const node of [block, ...inside()]) {
      if (node.name === "w:p" || node.name === "w:tr") this.strikeBlock(node);
      else if (node.name === "w:r" && !node.child("w:commentReference")) this.strikeRun(node);
    }
  }

  /** Deleting one's own insertion leaves no record. */
  private erases(pending: readonly Node[]): boolean {
    return !this.tracks || pending.some((node) => node.name === "w:ins" && node.get("author") === this.request.author);
  }

  private freshId(): string {
    while (this.usedIds.has(this.nextId)) this.nextId++;
    return String(this.nextId++);
  }
}

/** The property element that holds the insertion and deletion flags of a row or a paragraph mark. */
function flagsOf(block: Node, create: boolean): Node | undefined {
  const path = block.name === "w:tr" ? ["trPr"] : ["pPr", "rPr"];
  return path.reduce<Node | undefined>(
    (holder, local) => holder && (create ? ensure(holder, local) : holder.child(`w:${local}`)),
    block,
  );
}
