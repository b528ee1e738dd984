import fc from "fast-check";
import seedrandom from "seedrandom";
import { basicEditKinds, type EditKind } from "../../base/protocol/edits.js";
import { isTableEdit } from "../../oracles/model/target.js";
import type { Group } from "./kinds/kind.js";
import { offRates } from "./kinds/kind.js";
import { kindNamed } from "./kinds/kinds.js";
import { authors, payload } from "./payloads.js";
import { documentPlaces, extendedPlaces, historyPlaces, type Place, places } from "./places.js";
import { type AbstractEdit, type AbstractResolution, impossibilities, type Program, type Round } from "./program.js";
import { type Repertoire, usesExtendedEdits } from "./repertoire.js";
import { weighted } from "./weighted.js";

/** For each kind of edit, the places at which a document has an eligible site. */
export type Reach = Partial<Record<EditKind, readonly Place[]>>;

const sourcePlaces = [...documentPlaces, ...extendedPlaces];

interface Focus {
  readonly kind: EditKind;
  readonly place: Place | undefined;
}

const basicGroups = 4;
const pick = fc.nat({ max: 2 ** 30 });

/** Draws programs. One depends on the seed, its index, the documents' order and the repertoire, and on nothing else. */
export class ProgramDrawer<Source extends { readonly reach: Reach; readonly paragraphs: number }> {
  private readonly tour: Source[];
  /** For each place, every pair of a kind of edit and a document that has a site for it there. */
  private readonly choices: { readonly focus: Focus; readonly source: Source }[][];

  /** The same for each kind of edit that needs something which most documents lack. */
  private readonly scarce: { readonly focus: Focus; readonly source: Source }[][];

  constructor(
    private readonly seed: number | string,
    sources: readonly Source[],
    private readonly repertoire: Repertoire,
  ) {
    const random = seedrandom(`1 ${seed} tour`);
    this.tour = sources
      .map((source) => ({ source, rank: random() }))
      .sort((a, b) => a.rank - b.rank)
      .map(({ source }) => source);
    this.choices = sourcePlaces
      .filter((place) => repertoire.places.includes(place))
      .map((place) =>
        repertoire.edits.flatMap((kind) =>
          sources
            .filter(({ reach }) => reach[kind]?.includes(place))
            .map((source) => ({ focus: { kind, place }, source })),
        ),
      )
      .filter((pairs) => pairs.length > 0);
    const needy = repertoire.places.length === places.length ? repertoire.edits : [];
    this.scarce = needy
      .flatMap((kind) => Array<EditKind>(kindNamed(kind).share ?? 0).fill(kind))
      .map((kind) =>
        sources.filter(({ reach }) => reach[kind]).map((source) => ({ focus: { kind, place: undefined }, source })),
      )
      .filter((pairs) => pairs.length > 0);
  }

  /** Even lifecycles tour the corpus, so that no document is left out. Odd ones draw a place first, or a scarce edit. */
  draw(index: number): { source: Source; program: Program } {
    const random = seedrandom(`1 ${this.seed} ${index}`);
    const choices = index % 4 === 3 && this.scarce.length > 0 ? this.scarce : this.choices;
    const pairs = index % 2 === 1 ? choices[Math.floor(random() * choices.length)] : undefined;
    // Long documents have the most places, and would take most of the run. A place is tested as well in a short one.
    const { focus, source } = pairs
      ? weighted(pairs, (pair) => 1 / Math.max(pair.source.paragraphs, 40), random())
      : { focus: undefined, source: this.tour[(index >> 1) % this.tour.length] as Source };

    // Swarm testing: with a group of edits switched off, the others pile up into states that a full mix seldom reaches.
    const { edits } = this.repertoire;
    // Each group takes a number from `random`, so a run of basic edits keeps its programs only without the other groups.
    const groups = Object.entries(offRates).slice(0, usesExtendedEdits(this.repertoire) ? undefined : basicGroups);
    const off = groups.filter(([, rate]) => random() < rate);
    const isOn = (kind: EditKind): boolean => !off.some(([group]) => kindNamed(kind).groups.includes(group as Group));
    const makesTables = edits.includes("insert-table") && isOn("insert-table");
    const possible = edits.filter((kind) => source.reach[kind] || makesTables || !isTableEdit(kind));
    const swarm = possible.filter(isOn);
    const kinds = [swarm, possible, edits].find((list) => list.length > 0) as readonly EditKind[];

    // Without `unbiased`, the one value that is drawn would lean to the smallest of each range.
    const [program] = fc.sample(this.programs(source.reach, kinds, focus), {
      seed: random.int32(),
      numRuns: 1,
      unbiased: true,
    });
    return { source, program: program as Program };
  }

  private programs(reach: Reach, kinds: readonly EditKind[], focus: Focus | undefined): fc.Arbitrary<Program> {
    const turn = fc.record({
      author: pick,
      resolutions: resolutions,
      edits: fc.array(this.edits(reach, kinds, focus), { minLength: 1, maxLength: 4 }),
      seed: pick,
    });
    return fc
      .record({
        cast: fc.shuffledSubarray([...authors], { minLength: 3, maxLength: 4 }),
        turns: fc.array(turn, { minLength: 5, maxLength: 7 }),
        refusal: fc.record({ round: fc.nat({ max: 4 }), request: fc.constantFrom(...impossibilities) }),
        commutationFrom: fc.integer({ min: 1, max: 2 }),
      })
      .map(({ cast, turns, refusal, commutationFrom }) => {
        const rounds = turns.map(
          ({ author, ...rest }, index): Round => ({
            author: cast[index < 3 ? index : author % cast.length] as string,
            date: `2025-03-${10 + index}T09:30:00Z`,
            ...rest,
          }),
        );
        return JSON.parse(JSON.stringify({ rounds, refusal, commutationFrom })) as Program;
      });
  }

  private edits(reach: Reach, kinds: readonly EditKind[], focus: Focus | undefined): fc.Arbitrary<AbstractEdit> {
    const allowed = (list: readonly Place[]): Place[] => list.filter((place) => this.repertoire.places.includes(place));
    const someOf = (list: Place[]): fc.Arbitrary<Place[]> =>
      fc.shuffledSubarray(list, { minLength: Math.min(1, list.length), maxLength: Math.min(2, list.length) });
    const further = usesExtendedEdits(this.repertoire);
    const history = allowed(historyPlaces);
    const aims = kinds.map((kind) => {
      const inSource = allowed(sourcePlaces).filter((place) => reach[kind]?.includes(place));
      const arbitrary = fc
        .tuple(fc.boolean(), someOf(history), someOf(inSource))
        .map(([aimsAtHistory, recent, fixed]) => ({
          kind,
          places: aimsAtHistory || fixed.length === 0 ? [...recent, ...fixed] : fixed,
        }));
      return {
        arbitrary,
        weight:
          further && (basicEditKinds.includes(kind) || (kindNamed(kind).share !== undefined && reach[kind])) ? 2 : 1,
      };
    });
    // A scarce edit soon uses up what it needs, so the edit that makes more comes with it.
    const supply = focus && !focus.place ? [focus.kind, kindNamed(focus.kind).suppliedBy ?? focus.kind] : [];
    const focused = [...(focus ? [focus.kind] : []), ...supply]
      .filter((kind) => this.repertoire.edits.includes(kind))
      .map((kind) => ({ weight: 1, arbitrary: fc.constant({ kind, places: focus?.place ? [focus.place] : [] }) }));
    return fc
      .record({
        aim: fc.oneof({ weight: 3, arbitrary: fc.oneof(...aims) }, ...focused),
        site: pick,
        offset: pick,
        length: fc.oneof(fc.nat({ max: 3 }), fc.nat({ max: 20 }), fc.nat({ max: 200 })),
        side: fc.boolean(),
        format: pick,
        text: payload,
      })
      .map(({ aim, ...rest }) => ({ ...aim, anywhere: history.length > 0, ...rest, ...(further && { further }) }));
  }
}

const resolutions: fc.Arbitrary<AbstractResolution[]> = fc
  .tuple(
    fc.shuffledSubarray(["accept", "reject"] as const),
    fc.array(fc.record({ of: fc.constantFrom("author", "some", "some"), pick }), { minLength: 2, maxLength: 2 }),
  )
  .map(([decisions, rest]) =>
    decisions.map((decision, index) => ({ decision, ...(rest[index] as Omit<AbstractResolution, "decision">) })),
  );
