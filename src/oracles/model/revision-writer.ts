import type { ApplyRequest } from "../../base/protocol/requests.js";
import type { MarkupRules } from "../boundaries/markup-rules.js";
import { Trace } from "../boundaries/trace.js";
import type { XmlElement } from "../package/nodes.js";
import { type Element, element, inPropertyOrder, keyOfAll, noAttributes } from "../view/element.js";
import { readProperties } from "../view/properties.js";
import type { References } from "../view/references.js";
import {
  combined,
  isContentRevision,
  isDeletion,
  noRevisions,
  type RangeKind,
  type Revision,
  type RevisionFields,
  type RevisionKind,
  revision,
} from "../view/revision.js";
import { sectionBefore } from "../view/section-record.js";
import { isHollow } from "../view/spelling.js";
import { type Format, format, noFormat, type Slot, type Token, token, withSlot } from "../view/token.js";
import type { Policy } from "./policy.js";
import { removed } from "./sweep.js";

const elementFor = new Map([
  ["\t", "w:tab"],
  ["\n", "w:br"],
  ["\u2011", "w:noBreakHyphen"],
  ["\u00ad", "w:softHyphen"],
]);

/** The three things that every edit is made of, tracked or direct: adding, striking and reformatting. */
export class RevisionWriter {
  private ranges = 0;

  constructor(
    private readonly request: Omit<ApplyRequest, "edits">,
    private readonly policy: Policy,
    private readonly rules: MarkupRules,
    private readonly references: References | undefined,
    /** Tells what this edit makes from what the others of its request make. No id in a document can be the same. */
    readonly id: string,
  ) {}

  /** A record of this author's, with the request's date. */
  record(fields: Omit<RevisionFields, "author" | "date">): Revision {
    return revision({ ...fields, author: this.request.author, date: this.request.date });
  }

  /** The two ends of a range that is a revision. */
  range(kind: RangeKind, move?: string): [start: Token, end: Token] {
    const own = [this.record({ kind, move })];
    const link = `${kind} ${this.id} ${this.ranges++}`;
    const end = (name: string): Token =>
      token("marker", "inline", element(`w:${kind}${name}`), noFormat, own, "", link);
    return [end("Start"), end("End")];
  }

  /** The format that a `w:rPr` or `w:pPr` in a request stands for. */
  read(xml: string): Format {
    return readProperties(xml, this.rules, this.references);
  }

  newMark(look: Format = noFormat): Token {
    return this.added(token("mark", "block", element("w:p"), look));
  }

  get isDirect(): boolean {
    return this.request.mode === "direct";
  }

  added(original: Token): Token {
    return this.isDirect ? original : this.marked(original, "ins");
  }

  typed(text: string, properties: readonly Element[] | undefined): Token[] {
    const look = format({ rPr: properties });
    return (text.match(/[\t\n\u2011\u00ad]|[^\t\n\u2011\u00ad]+/g) ?? []).map((piece) => {
      const special = elementFor.get(piece);
      return this.added(
        special
          ? token("object", "run", element(special), look)
          : token("text", "run", element("w:t"), look, noRevisions, piece),
      );
    });
  }

  /** A new mark that looks like another. Its pending format changes are copied, so that rejecting them undoes both. */
  markLike(original: Token, withRecords: boolean): Token {
    const records = original.revisions.filter(
      (each) => withRecords && !isContentRevision(each) && each.kind !== "sectPrChange",
    );
    const look = format({ pPr: original.format.pPr, rPr: original.format.rPr });
    return this.added(token("mark", "block", element("w:p"), look, records));
  }

  struck(original: Token): Token {
    if (original.revisions.some(isDeletion)) return original;
    const vanishes = this.isDirect || (this.ownInsertionOn(original) && this.policy("ownInsertion") === "vanishes");
    return vanishes ? removed(original) : this.marked(original, "del");
  }

  /** The author's own pending insertion of a token. What is done inside it needs no record: rejecting takes it all. */
  ownInsertionOn(original: Token | undefined): Revision | undefined {
    return original?.revisions.find((each) => each.kind === "ins" && !each.of && each.author === this.request.author);
  }

  reformatted(
    original: Token,
    slot: Exclude<Slot, "mathPr" | "tblGrid">,
    wanted: readonly Element[],
    recordsOwn = true,
  ): Token {
    // A section's headers and footers are no part of a change.
    const isPageStory = ({ name }: Element): boolean => name.endsWith("erReference");
    const all = original.format[slot] ?? [];
    const current = all.filter((each) => !isPageStory(each));
    const properties = this.asRead(
      slot,
      wanted.filter((each) => !isPageStory(each)),
    );
    if (keyOfAll(properties) === keyOfAll(current)) return original;
    const result = withSlot(original, slot, inPropertyOrder([...all.filter(isPageStory), ...properties]));
    if (this.isDirect && slot === "sectPr")
      return { ...result, revisions: result.revisions.map((each) => this.overNewSection(each, properties)) };
    if (this.isDirect || (!recordsOwn && this.ownInsertionOn(original))) return result;

    const kind = `${slot}Change` as const;
    const earlier = original.revisions.find((each) => each.kind === kind);
    // Left under another's name, the record would credit them with a change that they did not make.
    if (earlier?.author === this.request.author && this.policy("reformatDate") === "first") return result;
    const record = this.record({ kind, snapshot: earlier?.snapshot ?? current });
    return {
      ...result,
      revisions: combined(
        original.revisions.filter((each) => each !== earlier),
        [record],
      ),
    };
  }

  /** A section's record speaks only of the members that it names, so the others change in it too. */
  private overNewSection(record: Revision, members: readonly Element[]): Revision {
    if (record.kind !== "sectPrChange") return record;
    const changed = revision({ ...record, snapshot: sectionBefore(members, record.recorded ?? record.snapshot ?? []) });
    return changed.key !== record.key && this.policy("recordUnderDirectEdit") === "as-written" ? changed : record;
  }

  marked(original: Token, kind: RevisionKind, more: Pick<RevisionFields, "of" | "details"> = {}): Token {
    return { ...original, revisions: combined(original.revisions, [this.record({ kind, ...more })]) };
  }

  /** A user's boundary may hide the very property that an edit sets. It must be hidden here too. */
  private asRead(slot: string, properties: Element[]): Element[] {
    const toXml = ({ name, attributes, children, text }: Element): XmlElement => ({
      name,
      attributes: { ...attributes },
      children: children.map(toXml),
      text,
    });
    const fromXml = ({ name, attributes, children, text }: XmlElement): Element =>
      element(name, Object.keys(attributes).length > 0 ? attributes : noAttributes, children.map(fromXml), text);
    const holder = this.rules.apply(toXml(element(`w:${slot}`, noAttributes, properties)), new Trace());
    return inPropertyOrder(holder.children.map(fromXml).filter((each) => !isHollow(each)));
  }
}
