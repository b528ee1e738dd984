// Which document the guided search plays next.
import seedrandom from "seedrandom";
import { Tries } from "./tries.js";
import { weighted } from "./weighted.js";

export interface Subject {
  /** Documents of one name are learned about together. */
  readonly name: string;
  readonly paragraphs: number;
  /** How many documents it counts for. */
  readonly share: number;
}

/** A lifecycle that only saves a document, and resolves some of what is pending in it. */
const firstLook = "first look";

/** A call's time grows with its document. */
const effortOf = ({ paragraphs }: Subject): number => paragraphs + 20;

export class DocumentGuide {
  private readonly tries = new Tries();
  private readonly opened = new Set<string>();

  constructor(
    private readonly seed: number,
    private readonly saves: boolean,
  ) {}

  /** A first look has no subject. `fresh` has the law of each new fault of the round. */
  learn(subject: Subject | undefined, round: number, fresh: readonly string[], metOldFault: boolean): void {
    const { name, share } = subject ?? { name: firstLook, share: 1 };
    // What a document's first save loses, it loses every time, so that is no reason to come back to it.
    const found = subject && share === 1 && round === 0 ? fresh.filter((law) => law !== "roundtrip") : fresh;
    // What stands for several documents wears out that much more slowly.
    this.tries.note(name, (metOldFault ? 0.3 : 0.2) / share, Math.min(found.length, 2) / share);
  }

  /** The document for a first look, if one is due. They take up to every second lifecycle, while they find faults. */
  chooseUnopened<Each extends Subject>(
    index: number,
    subjects: readonly Each[],
    laws: readonly string[],
  ): Each | undefined {
    const random = seedrandom(`guide ${this.seed} ${index} ${firstLook}`);
    const isDue = index % 2 === 1 && random() < this.tries.promise(firstLook);
    if (!isDue || !this.saves || !laws.includes("roundtrip")) return undefined;
    const unopened = subjects.filter(({ name, share }) => share === 1 && !this.opened.has(name));
    if (unopened.length === 0) return undefined;
    const chosen = weighted(unopened, (each) => 1 / effortOf(each), random());
    this.opened.add(chosen.name);
    return chosen;
  }

  /** By the faults that each promises in a second. */
  choose<Each extends Subject>(index: number, subjects: readonly Each[]): Each {
    const random = seedrandom(`guide ${this.seed} ${index} document`);
    const weightOf = (each: Subject): number => each.share * (this.tries.promise(each.name) / effortOf(each)) ** 2;
    const chosen = weighted(subjects, weightOf, random());
    this.opened.add(chosen.name);
    return chosen;
  }
}
