import { addressOf } from "../generators/place-edits.js";
import { firstDifference } from "../oracles/diff/diff.js";
import type { Document } from "../oracles/reader.js";
import { defectsAdded } from "../oracles/validity/defects.js";
import { outlineOf, type Paragraph } from "../oracles/view/outline.js";
import type { Revision } from "../oracles/view/revision.js";
import { type Section, textSections } from "../oracles/view/sections.js";
import type { Token } from "../oracles/view/token.js";
import type { Address, Edit } from "../protocol/edits.js";
import { declaresEdit, withLiteralText } from "../runner/declared.js";
import type { Session } from "../runner/session.js";

/** Why a change was not made as the reviewer made it. Only `failed` is a fault of the engine beyond doubt. */
export type Cause = "inexpressible" | "undeclared" | "refused" | "unsupported" | "failed" | "different";

export class Obstacle extends Error {
  constructor(
    readonly sort: Cause,
    reason: string,
  ) {
    super(reason);
  }
}

const date = "2025-03-10T09:30:00Z";

/** The replay as it grows: one edit to a call, each addressed in the engine's last output. */
export class Desk {
  /** The edits that the engine made, by kind. */
  readonly applied: Record<string, number> = {};
  /** The first obstacle that each revision of the original met. */
  readonly obstacles = new Map<Revision, Obstacle>();
  readonly failures = new Set<string>();
  private label = "body";
  private revisions: readonly Revision[] = [];

  constructor(
    readonly session: Session,
    public document: Document,
  ) {}

  /** What follows is done in this story, for these revisions and under their author's name. */
  turnTo(label: string, revisions: readonly Revision[]): void {
    [this.label, this.revisions] = [label, revisions];
  }

  /** Notes an obstacle, so that what does not depend on `work` can go on. */
  async attempt(work: () => Promise<void>): Promise<void> {
    try {
      await work();
    } catch (error) {
      if (!(error instanceof Obstacle)) throw error;
      if (error.sort === "failed") this.failures.add(error.message);
      for (const each of this.revisions) if (!this.obstacles.has(each)) this.obstacles.set(each, error);
    }
  }

  get section(): Section {
    return present(textSections(this.document.view).get(this.label));
  }

  paragraph(number: number): Paragraph {
    return present(outlineOf(this.section.story)[number]);
  }

  token(index: number | undefined): Token {
    return present(this.section.story.tokens[index ?? -1]);
  }

  /** Without offsets, the whole paragraph. */
  address(number: number, start = 0, end = this.paragraph(number).length): Address {
    const paragraph = this.paragraph(number);
    return addressOf(this.section, present(end <= paragraph.length ? paragraph : undefined), start, end);
  }

  async make(edit: Edit): Promise<void> {
    const { session, document } = this;
    const { capabilities } = session;
    if (!declaresEdit(capabilities, edit))
      throw new Obstacle("undeclared", `${edit.kind}${hasProperties(edit) ? " with whole properties" : ""} in the ${edit.at.story}`);
    if (JSON.stringify(withLiteralText(capabilities, edit)) !== JSON.stringify(edit))
      throw new Obstacle("undeclared", "text that a habit keeps it from taking literally");

    const author = this.revisions.find((each) => each.author)?.author ?? "Reviewer";
    const request = { verb: "apply" as const, mode: "tracked" as const, author, date, edits: [edit] };
    // Reviewers go where the model has no one answer, so it is not asked for one.
    const { reply, output, unreadable, inputChanged } = await session.call("replaying", document, request, false);
    session.takeSteps();
    const failed = (how: string): Obstacle => new Obstacle("failed", `${edit.kind}: ${how}`);
    if (reply.status === "error") throw failed(reply.reason);
    if (reply.status !== "ok") throw new Obstacle(reply.status, `${edit.kind}: ${reply.reason}`);
    if (inputChanged) throw failed("the engine changed its input");
    if (!output) throw failed(`the output cannot be read: ${unreadable?.message}`);
    const defect = defectsAdded(document.defects, output.defects).find(({ severity }) => severity === "error");
    if (defect) throw failed(`${defect.rule}: ${defect.message}`);
    // A boundary can hide all that a format edit does.
    if (!edit.kind.startsWith("format") && !firstDifference(document.view, output.view, "after-edit"))
      throw failed("the engine said ok and changed nothing");
    this.document = output;
    this.applied[edit.kind] = (this.applied[edit.kind] ?? 0) + 1;
  }
}

function hasProperties(edit: Edit): boolean {
  return Object.keys(edit).some((name) => name.endsWith("Properties"));
}

function present<Value>(value: Value | undefined): Value {
  if (value === undefined) throw new Obstacle("different", "an earlier edit took its site away");
  return value;
}
