import { createHash } from "node:crypto";
import { dirname, resolve } from "node:path";
import { readDataFile } from "../../base/system/data-file.js";
import { readInput } from "../../base/system/files.js";
import { InputError } from "../../base/system/input-error.js";
import { packInline } from "../../generators/corpus/inline.js";
import { loadBoundaries, savedByWord } from "../../oracles/boundaries/load.js";
import type { Boundary } from "../../oracles/boundaries/schema.js";
import type { Office } from "../../oracles/consumer/consumer.js";
import { Consumer } from "../../oracles/consumer/consumer.js";
import { loadLimitations } from "../../oracles/consumer/limitations.js";
import { boundariesFired } from "../../oracles/diff/diff.js";
import { Unreadable } from "../../oracles/package/unreadable.js";
import { readDocument, unreadableInput } from "../../oracles/read-file.js";
import { type Document, Reader } from "../../oracles/reader.js";
import type { View } from "../../oracles/view/view.js";
import type { Block } from "../../results/excerpts/schema.js";
import { type Episode, judgeEpisode } from "./episode.js";
import { checkFile } from "./file-check.js";
import { checkConditions } from "./gates/conditions.js";
import { type Gates, gatesSchema } from "./gates/schema.js";
import type { Pairing, Source } from "./pairing.js";
import type { Permissions } from "./permissions.js";
import { judgeChanges } from "./policy/policy.js";
import type { Policy } from "./policy/schema.js";
import type { Proposed } from "./proposed.js";
import { type DocumentAudit, type Problem, topics } from "./result.js";
import { scoreAgainst } from "./score.js";

/** The boundaries of every command, those that only an audit applies, and the user's. */
export function auditBoundaries(folders: readonly string[] = []): Boundary[] {
  return loadBoundaries([...savedByWord, ...folders]);
}

export interface Audited {
  readonly document: DocumentAudit;
  /** The redline around each of its first proposals. */
  readonly drawings: Block[][];
}

/** All data, so that a worker can be given it. */
export interface AuditSettings {
  readonly boundaries: readonly Boundary[];
  readonly permissions: Permissions;
  readonly policy: Policy;
  readonly isStrict: boolean;
  /** How many proposals to draw. */
  readonly drawn: number;
}

export class Auditor {
  private readonly reader: Reader;
  private readonly consumer: Consumer | string;

  /** `office` is LibreOffice, or why there is none. */
  constructor(
    private readonly settings: AuditSettings,
    office: Office | string,
  ) {
    this.reader = new Reader(settings.boundaries);
    this.consumer =
      typeof office === "string"
        ? office
        : new Consumer(office, loadLimitations(), async ({ example }) => this.reader.read(await packInline(example)));
  }

  /** A fault of the input is thrown only if `isAlone`. Among many it is recorded, and the others go on. */
  async audit(pairing: Pairing, isAlone: boolean): Promise<Audited> {
    const document: DocumentAudit = {
      name: pairing.name,
      before: typeof pairing.before === "string" ? pairing.before : null,
      after: typeof pairing.after === "string" ? pairing.after : null,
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
      const proposed = await this.fill(document, pairing);
      return { document, drawings: proposed.slice(0, this.settings.drawn).map(({ draw }) => draw()) };
    } catch (error) {
      if (isAlone || !(error instanceof InputError)) throw error;
      return { document: { ...document, error: error.message }, drawings: [] };
    }
  }

  private async fill(document: DocumentAudit, pairing: Pairing): Promise<readonly Proposed[]> {
    const unpaired = (side: string): InputError =>
      new InputError(`The ${side} folder has no ${pairing.name}. Files are paired by name.`);
    if (!pairing.before) throw unpaired("earlier");
    const earlierName = nameOf(pairing.before, "the earlier file");
    const before = this.read(pairing.before, earlierName);
    const gates = pairing.gates === undefined ? undefined : pinnedGates(pairing.gates, earlierName, before);
    const permissions = withGates(this.settings.permissions, gates, pairing.gates);
    const reference = pairing.against === undefined ? undefined : this.reference(pairing.against, earlierName, before);
    const score = (episode?: Episode): void => {
      if (reference) document.against = scoreAgainst(reference, episode, before.view, permissions.ignoresFormatting);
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

    const episode = judgeEpisode(before, after, permissions);
    const file = await checkFile(before, after, this.consumer, this.settings.isStrict);
    const inside = judgeChanges(before, after, episode, this.settings.policy);
    const referenceOf = (name: string): View =>
      readDocument(resolve(dirname(pairing.gates ?? ""), name), this.reader).view;
    const task = gates && checkConditions(gates, after.view, episode, referenceOf);
    const problems = [...episode.problems, ...file.problems, ...inside.problems, ...(task?.problems ?? [])];
    score(episode);
    Object.assign(document, {
      verdict: problems.length > 0 ? "failed" : "passed",
      problems: problems.sort((a, b) => topics.indexOf(a.topic) - topics.indexOf(b.topic)),
      notes: [...inside.notes, ...episode.notes, ...file.notes],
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

  private read(source: Source, name: string): Document {
    try {
      return this.reader.read(bytesOf(source));
    } catch (error) {
      throw error instanceof Unreadable ? unreadableInput(name, error) : error;
    }
  }

  /** A package that came back broken is the edit's fault. Something that is no package is the wrong file. */
  private readLater(source: Source): Document | Problem {
    try {
      return this.reader.read(bytesOf(source));
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      if (!error.isPackage) throw unreadableInput(nameOf(source, "the later file"), error);
      return {
        topic: "validity",
        message: `The file is damaged (${error.rule}): ${error.message}`,
        place: error.part ? [error.part] : [],
      };
    }
  }

  private reference(source: Source, beforePath: string, before: Document): Episode {
    const path = nameOf(source, "the reference");
    const episode = judgeEpisode(before, this.read(source, path), {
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

const nameOf = (source: Source, otherwise: string): string => (typeof source === "string" ? source : otherwise);
const bytesOf = (source: Source): Uint8Array => (typeof source === "string" ? readInput(source) : source);

function withGates(given: Permissions, gates: Gates | undefined, path: string | undefined): Permissions {
  const { author = gates?.author } = given;
  if (author !== (gates?.author ?? author))
    throw new InputError(
      `${path} names the author ${gates?.author}, and --author names ${author}. Leave one of them out.`,
    );
  return { ...given, author, allowResolve: [...given.allowResolve, ...(gates?.allowResolve ?? [])] };
}

function pinnedGates(path: string, beforePath: string, { bytes }: Document): Gates {
  const gates = readDataFile(path, gatesSchema, "docs/guides/gates.md");
  const hash = createHash("sha256").update(bytes).digest("hex");
  if (gates.input.sha256.toLowerCase() === hash) return gates;
  throw new InputError(
    `${path} was written for another document: the SHA-256 of ${beforePath} is ${hash}. Give the task's own input, or correct input.sha256.`,
  );
}
