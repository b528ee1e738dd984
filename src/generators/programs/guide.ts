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
/** A new fault is worth this many untried choices. */
const gain = 2;
/** A lifecycle that only saves a document, and resolves some of what is pending in it. */
const firstLook = "first look";
/** Most faults show in a lifecycle's first rounds, so two lifecycles of three end after them. */
const fewRounds = 3;

/** A call's time grows with its document. */
const effortOf = ({ paragraphs }: Subject): number => paragraphs + 20;
const featuresOf = ({ revisions }: Features): string[] => ["any", ...Object.keys(revisions)];
const isPending = (place: string): boolean => historyPlaces.some((each) => each === place);

export class Guide {
  private readonly tried = new Map<string, { cost: number; found: number }>();
  private readonly seen = new Set<string>();
  private readonly opened = new Set<string>();

  constructor(
    private readonly seed: number,
    private readonly repertoire: Repertoire,
    private readonly capabilities: Capabilities,
  ) {}

  /** A first look has no subject. */
  learn(subject: Subject | undefined, features: Features, laws: readonly string[], rounds: readonly Lesson[]): void {
    for (const [round, { edits, faults }] of rounds.entries()) {
      const fresh = faults.filter(({ id, isKnown }) => !isKnown && !this.seen.has(id));
      for (const { id } of fresh) this.seen.add(id);
      const { name, share } = subject ?? { name: firstLook, share: 1 };
      // What a document's first save loses, it loses every time, so that is no reason to come back to it.
      const found = subject && share === 1 && round === 0 ? fresh.filter(({ law }) => law !== "roundtrip") : fresh;
      // What stands for several documents wears out that much more slowly.
      this.note(name, (faults.length > fresh.length ? 0.3 : 0.2) / share, Math.min(found.length, 2) / share);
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

  /** The document for a first look, if one is due. They take up to every second lifecycle, while they find faults. */
  chooseUnopened<Each extends Subject>(
    index: number,
    subjects: readonly Each[],
    laws: readonly string[],
  ): Each | undefined {
    const random = seedrandom(`guide ${this.seed} ${index} ${firstLook}`);
    const saves = laws.includes("roundtrip") && this.capabilities.verbs.includes("save");
    if (!saves || index % 2 === 0 || random() >= this.promise(firstLook)) return undefined;
    const unopened = subjects.filter(({ name, share }) => share === 1 && !this.opened.has(name));
    if (unopened.length === 0) return undefined;
    const chosen = weighted(unopened, (each) => 1 / effortOf(each), random());
    this.opened.add(chosen.name);
    return chosen;
  }

  /** What finds twice the faults in a second gets twice the seconds. */
  chooseSubject<Each extends Subject>(index: number, subjects: readonly Each[]): Each {
    const random = seedrandom(`guide ${this.seed} ${index} document`);
    const chosen = weighted(subjects, (each) => each.share * (this.promise(each.name) / effortOf(each)) ** 2, random());
    this.opened.add(chosen.name);
    return chosen;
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
