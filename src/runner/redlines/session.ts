import type { Address, Edit } from "../../base/protocol/edits.js";
import { inOneLine } from "../../base/protocol/requests.js";
import { addressOf } from "../../generators/programs/place-edits.js";
import { firstDifference } from "../../oracles/diff/diff.js";
import type { Document } from "../../oracles/reader.js";
import { defectsAdded } from "../../oracles/validity/defects.js";
import { outlineOf, type Paragraph } from "../../oracles/view/outline.js";
import type { Revision } from "../../oracles/view/revision.js";
import { type Section, textSections } from "../../oracles/view/sections.js";
import type { Token } from "../../oracles/view/token.js";
import { declaresEdit, withLiteralText } from "../play/declared.js";
import type { Session } from "../play/session.js";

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

interface Waiting {
  readonly edit: Edit;
  readonly revisions: readonly Revision[];
}

const date = "2025-03-10T09:30:00Z";

/** The replay as it grows: each edit is addressed in the engine's last output. */
export class ReplaySession {
  /** The edits that the engine made, by kind. */
  readonly applied: Record<string, number> = {};
  /** The first obstacle that each revision of the original met. */
  readonly obstacles = new Map<Revision, Obstacle>();
  readonly failures = new Set<string>();
  private waiting: Waiting[] = [];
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
  async attempt(work: () => Promise<void> | void): Promise<void> {
    try {
      await work();
    } catch (error) {
      if (!(error instanceof Obstacle)) throw error;
      this.note(error, this.revisions);
    }
  }

  private note(obstacle: Obstacle, revisions: readonly Revision[]): void {
    if (obstacle.sort === "failed") this.failures.add(obstacle.message);
    for (const each of revisions) if (!this.obstacles.has(each)) this.obstacles.set(each, obstacle);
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
    this.requireDeclared(edit);
    await this.flush();
    await this.send([edit], this.revisions);
  }

  /** A format edit moves no address, so it waits for others that can go in the same call. */
  format(edit: Edit): void {
    this.requireDeclared(edit);
    this.waiting.push({ edit, revisions: this.revisions });
  }

  async flush(): Promise<void> {
    while (this.waiting.length > 0) {
      const call = this.takeCall();
      const { revisions } = call[0] as Waiting;
      if (
        call.length > 1 &&
        !(await obstacleTo(
          this.send(
            call.map(({ edit }) => edit),
            revisions,
          ),
        ))
      )
        continue;
      for (const each of call) {
        const obstacle = await obstacleTo(this.send([each.edit], each.revisions));
        if (obstacle) this.note(obstacle, each.revisions);
      }
    }
  }

  /** The first that waits and, for an engine that takes batches, the same author's in other paragraphs. */
  private takeCall(): Waiting[] {
    const first = this.waiting[0] as Waiting;
    const sites = new Map<string, Waiting>();
    for (const each of this.session.capabilities.batch ? this.waiting : [first]) {
      const site = `${each.edit.at.part} ${each.edit.at.note} ${each.edit.at.paragraph}`;
      if (!sites.has(site) && authorOf(each.revisions) === authorOf(first.revisions)) sites.set(site, each);
    }
    const call = new Set(sites.values());
    this.waiting = this.waiting.filter((each) => !call.has(each));
    return [...call];
  }

  private requireDeclared(edit: Edit): void {
    const { capabilities } = this.session;
    if (!declaresEdit(capabilities, edit))
      throw new Obstacle(
        "undeclared",
        `${edit.kind}${hasProperties(edit) ? " with whole properties" : ""} in the ${edit.at.story}`,
      );
    if (JSON.stringify(withLiteralText(capabilities, edit)) !== JSON.stringify(edit))
      throw new Obstacle("undeclared", "text that a habit keeps it from taking literally");
  }

  private async send(edits: Edit[], revisions: readonly Revision[]): Promise<void> {
    const { session, document } = this;
    const edit = edits[0] as Edit;
    const request = { verb: "apply" as const, mode: "tracked" as const, author: authorOf(revisions), date, edits };
    // Reviewers go where the model has no one answer, so it is not asked for one.
    const { reply, output, unreadable, inputChanged } = await session.call("replaying", document, request, false);
    session.takeSteps();
    const failed = (how: string): Obstacle => new Obstacle("failed", `${edit.kind}: ${how}`);
    if (reply.status === "error") throw failed(inOneLine(reply.reason));
    if (reply.status !== "ok") throw new Obstacle(reply.status, `${edit.kind}: ${inOneLine(reply.reason)}`);
    if (inputChanged) throw failed("the engine changed its input");
    if (!output) throw failed(`the output cannot be read: ${unreadable?.message}`);
    const defect = defectsAdded(document.defects, output.defects).find(({ severity }) => severity === "error");
    if (defect) throw failed(`${defect.rule}: ${defect.message}`);
    // A boundary can hide all that a format edit does.
    if (!edit.kind.startsWith("format") && !firstDifference(document.view, output.view, "after-edit"))
      throw failed("the engine said ok and changed nothing");
    this.document = output;
    for (const { kind } of edits) this.applied[kind] = (this.applied[kind] ?? 0) + 1;
  }
}

function authorOf(revisions: readonly Revision[]): string {
  return revisions.find(({ author }) => author)?.author ?? "Reviewer";
}

async function obstacleTo(work: Promise<void>): Promise<Obstacle | undefined> {
  try {
    await work;
    return undefined;
  } catch (error) {
    if (error instanceof Obstacle) return error;
    throw error;
  }
}

function hasProperties(edit: Edit): boolean {
  return Object.keys(edit).some((name) => name.endsWith("Properties"));
}

function present<Value>(value: Value | undefined): Value {
  if (value === undefined) throw new Obstacle("different", "an earlier edit took its site away");
  return value;
}
