import { compareText } from "../../oracles/view/element.js";
import { caseFolder } from "../cases/format.js";
import type { Header, LoggedViolation, Row } from "../log/log-format.js";
import type { FaultSummary, Finding } from "./format.js";
import { familyOf, faultsOf } from "./ids.js";
import { reasonFor } from "./known.js";

const union = (a: readonly string[] = [], b: readonly string[] = []): string[] => [...new Set([...a, ...b])].sort();

/** Counts a log's findings and faults. Nothing depends on the order of its rows. */
export class FindingTally {
  private readonly families = new Map<string, Finding>();
  /** Each with the findings that it was filed under. */
  private readonly faults = new Map<string, FaultSummary & { readonly under: readonly string[] }>();

  constructor(private readonly header: Header) {}

  add({ index, document, rounds }: Row): void {
    const seen = new Set<string>();
    let edits = 0;
    for (const [number, round] of rounds.entries()) {
      edits += round.edits.length;
      const inRound = new Set<string>();
      const count = (id: string, tally: { count: number; lifecycles: number }): void => {
        tally.count += Number(!inRound.has(id));
        tally.lifecycles += Number(!seen.has(id));
        for (const set of [seen, inRound]) set.add(id);
      };
      const place = { lifecycle: index, round: number + 1 };
      for (const violation of round.violated) {
        const size = { rounds: number + 1, edits, paragraphs: document.paragraphs };
        count(`family ${violation.finding}`, this.addFamily(violation, { ...place, size, document: document.file }));
        for (const fault of faultsOf(violation)) {
          const [earlier, known] = [this.faults.get(fault.id), reasonFor(this.header, violation, fault)];
          const isFirst = !earlier || (!known === !earlier.known ? index < earlier.lifecycle : !known);
          const tally = {
            count: 0,
            lifecycles: 0,
            ...fault,
            ...earlier,
            ...(isFirst && { ...fault, ...place, known }),
          } as FaultSummary;
          const entry = {
            ...tally,
            stories: union(earlier?.stories, fault.stories),
            under: union(earlier?.under, [violation.finding]),
          };
          this.faults.set(fault.id, entry);
          count(fault.id, entry);
        }
      }
    }
  }

  /** A fault is listed under its own family if the run has that, and otherwise under each that it came with. */
  get findings(): Finding[] {
    const faults = [...this.faults.values()].sort(
      (a, b) => Number(!!a.known) - Number(!!b.known) || b.count - a.count || compareText(a.id, b.id),
    );
    const findings = [...this.families.values()].map((finding): Finding => {
      const own = faults.filter(
        ({ id, under }) =>
          id === finding.fault || (this.families.has(familyOf(id)) ? [familyOf(id)] : under).includes(finding.id),
      );
      const details = own.flatMap(({ under: _, ...fault }) => (fault.id === familyOf(fault.id) ? [] : [fault]));
      const known = own.every((each) => each.known) && own[0]?.known;
      return { ...finding, faults: details.map(({ id }) => id).sort(), details, ...(known && { known }) };
    });
    return findings.sort((a, b) => b.count - a.count || compareText(a.id, b.id));
  }

  private addFamily(
    { finding: id, ...violation }: LoggedViolation,
    place: Pick<Finding, "lifecycle" | "round" | "size" | "document">,
  ): Finding {
    const earlier = this.families.get(id);
    const { seed, private: isPrivate } = this.header;
    const withheld = `No case is kept: the run did not get this failure without the document's content. To get one locally, run it again with --no-private --seed ${seed}.`;
    const first =
      earlier && earlier.lifecycle <= place.lifecycle
        ? earlier
        : { id, ...violation, ...place, case: caseFolder(id), aliases: [], ...(isPrivate && { withheld }) };
    const alsoShows = union(earlier?.alsoShows, violation.alsoShows);
    const finding = {
      ...first,
      faults: [],
      details: [],
      count: earlier?.count ?? 0,
      lifecycles: earlier?.lifecycles ?? 0,
      alsoBreaks: union(earlier?.alsoBreaks, violation.alsoBreaks),
      ...(alsoShows.length > 0 && { alsoShows }),
    };
    this.families.set(id, finding);
    return finding;
  }
}
