// The guided search: what to try next, from what earlier lifecycles showed.
import seedrandom from "seedrandom";
import type { Capabilities } from "../../base/protocol/capabilities.js";
import { type EditKind, editableStories } from "../../base/protocol/edits.js";
import { isTableEdit } from "../../oracles/model/target.js";
import { DocumentGuide, type Subject } from "./document-guide.js";
import { ProgramDrawer, type Reach } from "./draw.js";
import { kindNamed } from "./kinds/kinds.js";
import { historyPlaces, type Place } from "./places.js";
import type { AbstractEdit, Program } from "./program.js";
import type { Repertoire } from "./repertoire.js";
import { Tries } from "./tries.js";
import { weighted } from "./weighted.js";

/** What the guide needs to know of a played round. */
export interface Lesson {
  readonly edits: readonly { readonly kind: string; readonly places: readonly string[]; readonly status: string }[];
  readonly faults: readonly {
    readonly id: string;
    readonly law: string;
    readonly isKnown: boolean;
    readonly kinds: readonly string[];
  }[];
}

export interface Features {
  readonly reach: Reach;
  /** The kinds of revision that are pending in the source. */
  readonly revisions: Readonly<Record<string, number>>;
}

type Source = Features & { readonly paragraphs: number };

interface Planned {
  readonly program: Program;
  /** The laws for which it makes further calls. */
  readonly probes: string[];
}

/** These laws cost calls of their own. A lifecycle may go without them while they find nothing new. */
const costlyLaws = ["roundtrip", "fixpoint", "commutation", "refusal", "counterparty", "comparison"];
const leastChanceOfLaw = 0.15;
/** What a try costs, by how it ended. A declined edit shows nothing, and a known fault undoes the rest of its round. */
const costs: Readonly<Record<string, number>> = { applied: 1, failed: 2, refused: 4, unsupported: 4, undeclared: 4 };
/** Most faults show in a lifecycle's first rounds, so two lifecycles of three end after them. */
const fewRounds = 3;

const featuresOf = ({ revisions }: Features): string[] => ["any", ...Object.keys(revisions)];
const isPending = (place: string): boolean => historyPlaces.some((each) => each === place);

export class Guide {
  readonly documents: DocumentGuide;
  private readonly tries = new Tries();
  private readonly seen = new Set<string>();

  constructor(
    private readonly seed: number,
    private readonly repertoire: Repertoire,
    private readonly capabilities: Capabilities,
  ) {
    this.documents = new DocumentGuide(seed, capabilities.verbs.includes("save"));
  }

  /** A first look has no subject. */
  learn(subject: Subject | undefined, features: Features, laws: readonly string[], rounds: readonly Lesson[]): void {
    for (const [round, { edits, faults }] of rounds.entries()) {
      const fresh = faults.filter(({ id, isKnown }) => !isKnown && !this.seen.has(id));
      for (const { id } of fresh) this.seen.add(id);
      const broken = fresh.map(({ law }) => law);
      this.documents.learn(subject, round, broken, faults.length > fresh.length);
      for (const law of laws) this.tries.note(law, 0.02, Number(broken.includes(law)));
      for (const { kind, places, status } of edits) {
        const isNew = fresh.some(({ kinds }) => kinds.includes(kind));
        const pending = places.some(isPending) ? places.filter(isPending) : ["nothing"];
        const sites = places.filter((place) => !isPending(place));
        const keys = [
          ...[...sites, ...pending, ...featuresOf(features)].map((each) => `${kind} ${each}`),
          ...sites.flatMap((place) => pending.map((each) => `${kind} ${place} ${each}`)),
        ];
        for (const key of [kind, ...keys]) this.tries.note(key, isNew ? 1 : (costs[status] ?? 1), Number(isNew));
      }
    }
  }

  planFirstLook(index: number, source: Source, laws: readonly string[]): Planned {
    const program = this.draw(index, source);
    const rounds = program.rounds.slice(0, 1).map((round) => ({ ...round, edits: [] }));
    return { program: { ...program, rounds }, probes: laws.filter((law) => !costlyLaws.includes(law)) };
  }

  plan(index: number, source: Source, laws: readonly string[]): Planned {
    const random = seedrandom(`guide ${this.seed} ${index}`);
    const { verbs, edits, stories } = this.capabilities;
    const isAll = laws.length === 1 || verbs.length === 1;
    const probes = laws.filter(
      (law) => isAll || !costlyLaws.includes(law) || random() < Math.max(leastChanceOfLaw, this.tries.promise(law) / 2),
    );
    // The second document of a comparison, and the input of an engine that does not edit, are made by the model.
    const takesAny =
      !verbs.includes("apply") || (verbs.includes("compare") && probes.includes("comparison") && random() < 0.5);
    const declared = this.repertoire.edits.filter((kind) => takesAny || edits.includes(kind));
    const canBeMade = (kind: EditKind): boolean =>
      source.reach[kind] !== undefined ||
      declared.includes(isTableEdit(kind) ? "insert-table" : (kindNamed(kind).suppliedBy ?? kind));
    const kinds = [declared.filter(canBeMade), declared, this.repertoire.edits].find(({ length }) => length > 0) ?? [];

    const program = this.draw(index, source);
    const drawn = program.rounds;
    const rounds = drawn.slice(0, random() < 2 / 3 ? fewRounds : undefined).map((round, at) => ({
      ...round,
      // The laws' further calls cost the same however many edits they judge.
      edits: [...round.edits, ...(drawn[at + fewRounds]?.edits ?? [])].map((edit) => ({
        ...edit,
        ...this.aim(source, kinds, random),
        ...((verbs.includes("apply") || verbs.includes("compare")) && { stories: [...stories] }),
      })),
    }));
    const refusal = { ...program.refusal, round: program.refusal.round % rounds.length };
    return { program: { ...program, rounds, refusal }, probes };
  }

  private draw(index: number, source: Source): Program {
    return new ProgramDrawer(`${this.seed} guided`, [source], this.repertoire).draw(2 * index).program;
  }

  private aim(
    source: Features,
    kinds: readonly EditKind[],
    random: () => number,
  ): Pick<AbstractEdit, "kind" | "places" | "pending"> {
    const allowed = (list: readonly Place[] = []): Place[] =>
      list.filter((each) => this.repertoire.places.includes(each));
    const placesFor = (kind: EditKind): Place[] =>
      allowed(source.reach[kind]).filter((place) => !undeclaredStory(place, this.capabilities));
    const best = (kind: EditKind, list: readonly string[]): number =>
      Math.max(this.tries.promise(kind), ...list.map((each) => this.tries.promise(`${kind} ${each}`)));
    const kind = weighted(
      kinds,
      (each) =>
        Math.sqrt(best(each, placesFor(each)) * best(each, featuresOf(source))) * (source.reach[each] ? 1 : 0.3),
      random(),
    );
    const places = placesFor(kind);
    const place =
      places.length > 0 ? weighted(places, (each) => this.tries.promise(`${kind} ${each}`), random()) : undefined;
    const pending = weighted(
      [undefined, ...allowed(historyPlaces)],
      (each = "nothing" as Place) =>
        Math.sqrt(this.tries.promise(`${kind} ${each}`) * this.tries.promise(`${kind} ${place} ${each}`)),
      random(),
    );
    return { kind, places: place ? [place] : [], ...(pending && { pending }) };
  }
}

function undeclaredStory(place: Place, { verbs, stories }: Capabilities): boolean {
  const isStory = editableStories.some((story) => story === place);
  return isStory && verbs.includes("apply") && !stories.some((story) => story === place);
}
