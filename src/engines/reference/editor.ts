import type { ApplyRequest } from "../../base/protocol/requests.js";
import { insertedFields } from "../ooxml/fields.js";
import type { Node } from "../ooxml/node.js";
import { ensure, place } from "../ooxml/properties.js";
import { contentOf, cutAt } from "../ooxml/runs.js";
import { deletions, inlineAncestors, isTextBox, revisions, wrappers } from "../ooxml/vocabulary.js";
import type { FreshNames } from "./fresh-names.js";
import { textRuns } from "./new-content.js";

const deletedNames: Record<string, string> = { "w:t": "delText", "w:instrText": "delInstrText" };

/** One author's hand in a document: it writes and strikes, with or without a record. */
export class Editor {
  constructor(
    private readonly request: Pick<ApplyRequest, "mode" | "author" | "date">,
    readonly fresh: FreshNames,
  ) {}

  get tracks(): boolean {
    return this.request.mode === "tracked";
  }

  record(near: Node, local: string, ...children: Node[]): Node {
    const { author, date } = this.request;
    return near.create(local, { id: this.fresh.id(), author, date }, ...children);
  }

  /** The two ends of a new range of revision. */
  range(near: Node, kind: string): [start: Node, end: Node] {
    const start = this.record(near, `${kind}RangeStart`);
    return [start, near.create(`${kind}RangeEnd`, { id: start.get("id") as string })];
  }

  /** A copied revision is one more element, and needs an id of its own. */
  renumbered(copy: Node): Node {
    for (const node of [copy, ...copy.descendants()]) if (revisions.has(node.name)) node.set("id", this.fresh.id());
    return copy;
  }

  /** Cuts a run or wrapper before one of its children, unless nothing would be left on one side. */
  cutBefore(child: Node): void {
    const holder = child.parent as Node;
    if (contentOf(holder)[0] === child) return;
    const second = cutAt(holder, child.index);
    if (wrappers.has(second.name)) second.set("id", this.fresh.id());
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
    return this.inserted(textRuns(near, text, properties));
  }

  /** Marks new runs as inserted. */
  inserted(runs: Node[]): Node[] {
    return this.tracks && runs[0] ? [this.record(runs[0], "ins", ...runs)] : runs;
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
    const around = inlineAncestors(run);
    if (around.some(({ name }) => deletions.has(name))) return;
    if (this.erases([...around, ...this.fieldInsertionsOver(run)])) {
      run.doomed = "whole";
      return;
    }
    for (const node of run.descendants((each) => !isTextBox(each))) {
      const deleted = deletedNames[node.name];
      if (deleted) node.rename(deleted);
    }
    this.enclose(run, "del");
  }

  /** Puts a run in a revision wrapper, which is the one before it if that is the same revision. */
  enclose(run: Node, kind: string): void {
    const previous = run.parent?.children[run.index - 1];
    const continues =
      previous?.name === `w:${kind}` &&
      previous.get("author") === this.request.author &&
      previous.get("date") === this.request.date;
    const wrapper = continues ? previous : this.record(run, kind);
    run.replaceWith(continues ? [] : [wrapper]);
    wrapper.append(run);
  }

  private fieldInsertionsOver(run: Node): Node[] {
    const paragraph = run.ancestors().find(({ name }) => name === "w:p");
    const fields = paragraph && this.tracks ? insertedFields(paragraph) : [];
    return fields
      .filter(({ unmarked }) => unmarked.some(({ parent }) => parent === run))
      .map(({ insertion }) => insertion);
  }

  /** Deleting one's own insertion leaves no record. */
  private erases(pending: readonly Node[]): boolean {
    return !this.tracks || pending.some((node) => node.name === "w:ins" && node.get("author") === this.request.author);
  }
}

/** The property element that holds the insertion and deletion flags of a row or a paragraph mark. */
export function flagsOf(block: Node, create: boolean): Node | undefined {
  const path = block.name === "w:tr" ? ["trPr"] : ["pPr", "rPr"];
  return path.reduce<Node | undefined>(
    (holder, local) => holder && (create ? ensure(holder, local) : holder.child(`w:${local}`)),
    block,
  );
}
