// The guided search: what to try next, from what earlier lifecycles showed.
import seedrandom from "seedrandom";
import type { Capabilities } from "../../base/protocol/capabilities.js";
import { type EditKind, editableStories } from "../../base/protocol/edits.js";
import { isTableEdit } from "../../oracles/model/target.js";
import { ProgramDrawer, type Reach } from "./draw.js";
import { kindNamed } from "./kinds/kinds.js";
import { historyPlaces, type Place } from "./places.js";
import type { AbstractEdit, Program } from "./program.js";
import type { Repertoire } from "./repertoire.js";
import { weighted } from "./weighted.js";

export interface Subject {
  /** Documents of one name are learned about together. */
  readonly name: string;
  readonly paragraphs: number;
  /** How many documents it counts for. */
  readonly share: number;
}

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

/** These laws cost calls of their own. A lifecycle may go without them while they find nothing new. */
const costlyLaws = ["roundtrip", "fixpoint", "commutation", "refusal", "counterparty", "comparison"];
const leastChanceOfLaw = 0.15;
/** What a try costs, by how it ended. A declined edit shows nothing, and a known fault undoes the rest of its round. */
const costs: Readonly<Record<string, number>> = { applied: 1, failed: 2, refused: 4, unsupported: 4, undeclared: 4 };
/** A new fault is worth this many untried choices. */
const gain = 2;

const featuresOf = ({ revisions }: Features): string[] => ["any", ...Object.keys(revisions)];
const isPending = (place: string): boolean => historyPlaces.some((each) => each === place);

export class Guide {
  private readonly tried = new Map<string, { cost: number; found: number }>();
  private readonly seen = new Set<string>();

  constructor(
    private readonly seed: number,
    private readonly repertoire: Repertoire,
    private readonly capabilities: Capabilities,
  ) {}

  learn(subject: Subject, features: Features, laws: readonly string[], rounds: readonly Lesson[]): void {
    for (const { edits, faults } of rounds) {
      const fresh = faults.filter(({ id, isKnown }) => !isKnown && !this.seen.has(id));
      for (const { id } of fresh) this.seen.add(id);
      const { name, share } = subject;
      // What stands for several documents wears out that much more slowly.
      this.note(name, (faults.length > fresh.length ? 0.3 : 0.2) / share, Math.min(fresh.length, 2) / share);
      for (const law of laws) this.note(law, 0.02, Number(fresh.some((each) => each.law === law)));
      for (const { kind, places, status } of edits) {
        const isNew = fresh.some(({ kinds }) => kinds.includes(kind));
        const pending = places.some(isPending) ? places.filter(isPending) : ["nothing"];
        const sites = places.filter((place) => !isPending(place));
        const keys = [
          ...[...sites, ...pending, ...featuresOf(features)].map((each) => `${kind} ${each}`),
          ...sites.flatMap((place) => pending.map((each) => `${kind} ${place} ${each}`)),
        ];
        for (const key of [kind, ...keys]) this.note(key, isNew ? 1 : (costs[status] ?? 1), Number(isNew));
      }
    }
  }

  /** A lifecycle's time grows with its document, so the promise of one is set against its length. */
  chooseSubject<Each extends Subject>(index: number, subjects: readonly Each[]): Each {
    const random = seedrandom(`guide ${this.seed} ${index} document`);
    return weighted(
      subjects,
      ({ name, paragraphs, share }) => (share * this.promise(name) ** 2) / (paragraphs + 20),
      random(),
    );
  }

  /** The program, and the laws for which it makes further calls. */
  plan(
    index: number,
    source: Features & { readonly paragraphs: number },
    laws: readonly string[],
  ): { program: Program; probes: string[] } {
    const random = seedrandom(`guide ${this.seed} ${index}`);
    const { verbs, edits, stories } = this.capabilities;
    const isAll = laws.length === 1 || verbs.length === 1;
    const probes = laws.filter(
      (law) => isAll || !costlyLaws.includes(law) || random() < Math.max(leastChanceOfLaw, this.promise(law) / 2),
    );
    // The second document of a comparison, and the input of an engine that does not edit, are made by the model.
    const takesAny =
      !verbs.includes("apply") || (verbs.includes("compare") && probes.includes("comparison") && random() < 0.5);
    const declared = this.repertoire.edits.filter((kind) => takesAny || edits.includes(kind));
    const canBeMade = (kind: EditKind): boolean =>
      source.reach[kind] !== undefined ||
      declared.includes(isTableEdit(kind) ? "insert-table" : (kindNamed(kind).suppliedBy ?? kind));
    const kinds = [declared.filter(canBeMade), declared, this.repertoire.edits].find(({ length }) => length > 0) ?? [];

    const { program } = new ProgramDrawer(`${this.seed} guided`, [source], this.repertoire).draw(2 * index);
    const rounds = program.rounds.map((round) => ({
      ...round,
      edits: round.edits.map((edit) => ({
        ...edit,
        ...this.aim(source, kinds, random),
        ...((verbs.includes("apply") || verbs.includes("compare")) && { stories: [...stories] }),
      })),
    }));
    return { program: { ...program, rounds }, probes };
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
      Math.max(this.promise(kind), ...list.map((each) => this.promise(`${kind} ${each}`)));
    const kind = weighted(
      kinds,
      (each) =>
        Math.sqrt(best(each, placesFor(each)) * best(each, featuresOf(source))) * (source.reach[each] ? 1 : 0.3),
      random(),
    );
    const places = placesFor(kind);
    const place = places.length > 0 ? weighted(places, (each) => this.promise(`${kind} ${each}`), random()) : undefined;
    const pending = weighted(
      [undefined, ...allowed(historyPlaces)],
      (each = "nothing" as Place) =>
        Math.sqrt(this.promise(`${kind} ${each}`) * this.promise(`${kind} ${place} ${each}`)),
      random(),
    );
    return { kind, places: place ? [place] : [], ...(pending && { pending }) };
  }

  /** New faults for each try. What was never tried starts high, and a find lifts a choice until it is tried some more. */
  private promise(key: string): number {
    const { cost = 0, found = 0 } = this.tried.get(key) ?? {};
    return (1 + gain * found) / (1 + cost);
  }

  private note(key: string, cost: number, found: number): void {
    const before = this.tried.get(key) ?? { cost: 0, found: 0 };
    // Old finds fade, or the search would stay for good where it once did well.
    this.tried.set(key, { cost: before.cost + cost, found: before.found * 0.97 ** cost + found });
  }
}

function undeclaredStory(place: Place, { verbs, stories }: Capabilities): boolean {
  const isStory = editableStories.some((story) => story === place);
  return isStory && verbs.includes("apply") && !stories.some((story) => story === place);
}
