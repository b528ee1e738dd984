import { posix } from "node:path";
import { shellPath } from "../base/shell.js";
import { counted } from "../base/text.js";
import type { Priority } from "../laws/priority.js";
import { SavedCase, type Told } from "../results/cases/saved-case.js";
import { sentenceOf } from "../results/excerpts/sentence.js";
import type { Finding } from "../results/findings/format.js";
import { byPriority, priorityOf, titleOf } from "../results/findings/priority.js";
import type { Summary } from "../results/summary/format.js";

/** A finding with all that the reports say of it. */
export interface Explained {
  readonly finding: Finding;

  readonly priority: Priority;
  readonly title: string;
  readonly saved: SavedCase;
  readonly told: Told | undefined;
  readonly sentence: string | undefined;
}

/** The heaviest first. */
export function explain({ findings }: Summary, run: string): Explained[] {
  return byPriority(findings).map((finding) => {
    const saved = new SavedCase(run, posix.basename(finding.case));
    const told = saved.told();
    return {
      finding,
      priority: priorityOf(finding),
      title: titleOf(finding),
      saved,
      told,
      sentence: told && sentenceOf(told),
    };
  });
}

/** Files give it from the run's own folder, so that it holds wherever that is copied. */
export function replayCommand(finding: Pick<Finding, "case">, run = ""): string {
  return `laws replay ${shellPath(run ? posix.join(run, finding.case) : finding.case)}`;
}

/** A case never names a module or a command to run, so whoever replays it has to. */
export function needsEngineFlag({ engine }: Summary): boolean {
  return engine.adapter === undefined && engine.name !== "reference";
}

export function sizeOf({ size }: Finding): string {
  return [counted(size.rounds, "round"), counted(size.edits, "edit"), counted(size.paragraphs, "paragraph")].join(", ");
}

export function extentOf({ lifecycles, rounds, documents }: Summary): string {
  return [counted(lifecycles, "lifecycle"), counted(rounds, "round"), counted(documents.used, "document")].join(", ");
}

export type Standing = "violated" | "held" | "unexercised";
export const signs: Record<Standing, string> = { violated: "✗", held: "✓", unexercised: "–" };

export function standingOf({ held, violated }: Summary["laws"][string]): Standing {
  return violated > 0 ? "violated" : held > 0 ? "held" : "unexercised";
}
