import type { ApplyRequest } from "../../protocol/requests.js";
import type { MarkupRules } from "../boundaries/markup-rules.js";
import { Trace } from "../boundaries/trace.js";
import type { XmlElement } from "../package/xml.js";
import { type Element, element, inPropertyOrder, keyOfAll, noAttributes } from "../view/element.js";
import { combined, isContentRevision, isDeletion, noRevisions, type Revision, revision } from "../view/revision.js";
import { isHollow } from "../view/spelling.js";
import { format, type Token, token, withSlot } from "../view/token.js";
import type { Policy } from "./policy.js";
import { removed } from "./sweep.js";

/** The three things that every edit is made of, tracked or direct: adding, striking and reformatting. */
export class Pen {
  constructor(
    private readonly request: Omit<ApplyRequest, "edits">,
    private readonly policy: Policy,
    private readonly rules: MarkupRules,
  ) {}

  get isDirect(): boolean {
    return this.request.mode === "direct";
  }

  added(original: Token): Token {
    return this.isDirect ? original : this.marked(original, "ins");
  }

  typed(text: string, properties: readonly Element[] | undefined): Token[] {
    const look = format({ rPr: properties });
    return (text.match(/[\t\n]|[^\t\n]+/g) ?? []).map((piece) => {
      const special = piece === "\t" ? "w:tab" : piece === "\n" && "w:br";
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

  reformatted(original: Token, slot: "rPr" | "pPr", wanted: Element[], recordsOwn = true): Token {
    const current = original.format[slot] ?? [];
    const properties = this.asRead(slot, wanted);
    if (keyOfAll(properties) === keyOfAll(current)) return original;
    const result = withSlot(original, slot, properties);
    if (this.isDirect || (!recordsOwn && this.ownInsertionOn(original))) return result;

    const kind = `${slot}Change` as const;
    const earlier = original.revisions.find((each) => each.kind === kind);
    const { author, date } = this.request;
    // Left under another's name, the record would credit them with a change that they did not make.
    if (earlier?.author === author && this.policy("reformatDate") === "first") return result;
    const record = revision({ kind, author, date, snapshot: earlier?.snapshot ?? current });
    return {
      ...result,
      revisions: combined(
        original.revisions.filter((each) => each !== earlier),
        [record],
      ),
    };
  }

  private marked(original: Token, kind: "ins" | "del"): Token {
    const own: Revision = revision({ kind, author: this.request.author, date: this.request.date });
    return { ...original, revisions: combined(original.revisions, [own]) };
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
    const holder = toXml(element(`w:${slot}`, noAttributes, properties));
    this.rules.apply(holder, new Trace());
    return inPropertyOrder(holder.children.map(fromXml).filter((each) => !isHollow(each)));
  }
}
