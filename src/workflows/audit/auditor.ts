import { createHash } from "node:crypto";
import { readDataFile } from "../../base/system/data-file.js";
import { readInput } from "../../base/system/files.js";
import { InputError } from "../../base/system/input-error.js";
import { loadBoundaries, savedByWord } from "../../oracles/boundaries/load.js";
import type { Boundary } from "../../oracles/boundaries/schema.js";
import type { Consumer } from "../../oracles/consumer/consumer.js";
import { boundariesFired } from "../../oracles/diff/diff.js";
import { Unreadable } from "../../oracles/package/unreadable.js";
import { readDocument, unreadableInput } from "../../oracles/read-file.js";
import { type Document, Reader } from "../../oracles/reader.js";
import { checkConditions } from "./conditions.js";
import { type Gates, gatesSchema } from "./conditions-schema.js";
import { type Episode, judgeEpisode, scoreAgainst } from "./episode.js";
import { checkFile } from "./file-check.js";
import type { Pairing } from "./pairing.js";
import type { Permissions } from "./permissions.js";
import type { Proposed } from "./proposed.js";
import { type DocumentAudit, type Problem, topics } from "./result.js";

/** The boundaries of every command, those that only an audit applies, and the user's. */
export function auditBoundaries(folders: readonly string[] = []): Boundary[] {
  return loadBoundaries([...savedByWord, ...folders]);
}

export interface Audited {
  readonly document: DocumentAudit;
  readonly proposed: readonly Proposed[];
}

export class Auditor {
  private readonly reader: Reader;

  constructor(
    boundaries: readonly Boundary[],
    private readonly permissions: Permissions,
    private readonly consumer: Consumer | string,
    private readonly isStrict: boolean,
  ) {
    this.reader = new Reader(boundaries);
  }

  /** A fault of the input is thrown only if `isAlone`. Among many it is recorded, and the others go on. */
  async audit(pairing: Pairing, isAlone: boolean): Promise<Audited> {
    const document: DocumentAudit = {
      name: pairing.name,
      before: pairing.before ?? null,
      after: pairing.after ?? null,
      verdict: "no-verdict",
      problems: [],
      notes: [],
      boundaries: [],
      libreoffice: "not-checked",
      authors: [],
      proposed: [],
      resolved: [],
    };
    try {
      return { document, proposed: await this.fill(document, pairing) };
    } catch (error) {
      if (isAlone || !(error instanceof InputError)) throw error;
      return { document: { ...document, error: error.message }, proposed: [] };
    }
  }

  private async fill(document: DocumentAudit, pairing: Pairing): Promise<readonly Proposed[]> {
    const unpaired = (side: string): InputError =>
      new InputError(`The ${side} folder has no ${pairing.name}. Files are paired by name.`);
    if (!pairing.before) throw unpaired("earlier");
    const before = readDocument(pairing.before, this.reader);
    const gates = pairing.gates === undefined ? undefined : pinnedGates(pairing.gates, pairing.before, before);
    const reference =
      pairing.against === undefined ? undefined : this.reference(pairing.against, pairing.before, before);
    const score = (episode?: Episode): void => {
      if (reference)
        document.against = scoreAgainst(reference, episode, before.view, this.permissions.ignoresFormatting);
    };
    // A file that is missing or broken stays in the denominator.
    score();
    if (!pairing.after) throw unpaired("later");
    const after = this.readLater(pairing.after);
    if ("topic" in after) {
      Object.assign(document, {
        verdict: "failed",
        problems: [after],
        error: "The file is too damaged to be compared.",
      });
      return [];
    }

    const episode = judgeEpisode(before, after, this.permissions);
    const file = await checkFile(before, after, this.consumer, this.isStrict);
    const task = gates && checkConditions(gates, after.view, episode.proposed);
    const problems = [...episode.problems, ...file.problems, ...(task?.problems ?? [])];
    score(episode);
    Object.assign(document, {
      verdict: problems.length > 0 ? "failed" : "passed",
      problems: problems.sort((a, b) => topics.indexOf(a.topic) - topics.indexOf(b.topic)),
      notes: [...episode.notes, ...file.notes],
      // Runs are cut wherever an edit is made, and that is not the save's doing.
      boundaries: boundariesFired(before.view, after.view).filter((name) => name !== "run-join"),
      libreoffice: file.libreoffice,
      authors: [...new Set(episode.proposed.flatMap(({ signatures }) => signatures.map(({ author }) => author)))],
      proposed: episode.proposed.map(({ change }) => change),
      resolved: episode.resolved,
      ...(task && { gates: task.gates }),
    } satisfies Partial<DocumentAudit>);
    return episode.proposed;
  }

  /** A package that came back broken is the edit's fault. Something that is no package is the wrong file. */
  private readLater(path: string): Document | Problem {
    try {
      return this.reader.read(readInput(path));
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      if (!error.isPackage) throw unreadableInput(path, error);
      return {
        topic: "validity",
        message: `The file is damaged (${error.rule}): ${error.message}`,
        place: error.part ? [error.part] : [],
      };
    }
  }

  private reference(path: string, beforePath: string, before: Document): Episode {
    const episode = judgeEpisode(before, readDocument(path, this.reader), {
      allowResolve: [],
      ignoresFormatting: true,
    });
    const stray = episode.problems.find(({ topic }) => topic === "wording");
    if (!stray) return episode;
    throw new InputError(
      `${path} is not a redline of ${beforePath}: its wording differs, untracked, at ${stray.place.join(" › ")}. Give --against a redline of the same document.`,
    );
  }
}

function pinnedGates(path: string, beforePath: string, { bytes }: Document): Gates {
  const gates = readDataFile(path, gatesSchema, "docs/guides/audit.md");
  const hash = createHash("sha256").update(bytes).digest("hex");
  if (gates.input.sha256.toLowerCase() === hash) return gates;
  throw new InputError(
    `${path} was written for another document: the SHA-256 of ${beforePath} is ${hash}. Give the task's own input, or correct input.sha256.`,
  );
}
