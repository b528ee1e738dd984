import { groupsIn, pendingIn } from "../../oracles/model/pending.js";
import { align } from "../../oracles/proposals/align.js";
import { type Placed, streamsOf } from "../../oracles/proposals/streams.js";
import { isChange, type Revision } from "../../oracles/view/revision.js";
import type { Token } from "../../oracles/view/token.js";
import type { View } from "../../oracles/view/view.js";
import { type Atom, adds, atomsOf, removes } from "./atoms.js";
import type { Comment } from "./comments.js";
import { type Fate, fateOfUnmarked, fateOfVanished, type Guess } from "./fates.js";
import type { Reviewers } from "./permissions.js";
import { type Tagged, Tags } from "./tagged.js";

/** `copied`: an earlier format change that new text took from its neighbour. */
export type Age = "old" | "new" | "copied";

export interface Lineage {
  readonly before: Tagged<Fate>;
  readonly after: Tagged<Age>;
  /** For each earlier revision as written, the later ones that carry it on. */
  readonly heirs: ReadonlyMap<Revision, ReadonlySet<Revision>>;
}

/**
 * Tells old revisions from new ones by what they cover, since names, dates and ids can all be copied. This is a
 * guess, and nothing rests on it alone: the audit passes only if undoing the new ones gives the earlier file.
 */
export function traceLineage(
  before: View,
  after: View,
  comments: ReadonlyMap<Comment, Comment>,
  reviewers: Reviewers,
  isLoose: boolean,
): Lineage {
  const tracing = new Tracing(before, reviewers, isLoose);
  const laterLabels = new Map([...comments].map(([was, is]) => [was.label, is.label]));
  const later = new Map(streamsOf(after));
  const isRevised = (stream: readonly Placed[]): boolean => stream.some(({ token }) => token.revisions.length > 0);
  for (const [name, stream] of streamsOf(before)) {
    const partner = stream[0]?.section.story.kind === "comment" ? laterLabels.get(name) : name;
    if (partner === undefined || !isRevised(stream)) continue;
    tracing.compare(stream, later.get(partner) ?? []);
    later.delete(partner);
  }
  for (const stream of later.values()) if (isRevised(stream)) tracing.compare([], stream);
  tracing.settle(before);
  return { before: tracing.fates.applyTo(before), after: tracing.ages.applyTo(after), heirs: tracing.heirs };
}

class Tracing {
  readonly fates = new Tags<Fate>();
  readonly ages = new Tags<Age>();
  readonly heirs = new Map<Revision, Set<Revision>>();
  private readonly guesses: [Atom, Revision, Guess][] = [];
  private readonly faintAges: [Atom, Revision, Age][] = [];
  /** Text that was both inserted and deleted, and has gone. Either decision would do that. */
  private readonly doubtful: [Atom, insertion: Revision, deletion: Revision][] = [];
  private readonly earlierChanges: ReadonlySet<string>;

  constructor(
    before: View,
    private readonly reviewers: Reviewers,
    private readonly isLoose: boolean,
  ) {
    this.earlierChanges = new Set(
      pendingIn(before).flatMap(({ revision }) => (isChange(revision.kind) ? revision.key : [])),
    );
  }

  compare(earlier: readonly Placed[], later: readonly Placed[]): void {
    const a = atomsOf(earlier, "before", this.reviewers, this.isLoose);
    const all = atomsOf(later, "after", this.reviewers, this.isLoose);
    const b = all.filter(({ isForeign }) => !isForeign);
    const partners = align(a, b, (unit) => (unit as Atom).placed.token.revisions.length > 0);
    const inherited = new Map<Atom, Revision[]>();
    const vanished = new Set<Token>();
    a.forEach((atom, at) => {
      const { token, around } = atom.placed;
      if (token.revisions.length === 0) return;
      const partner = b[partners[at] as number];
      if (partner) inherited.set(partner, this.follow(atom, partner));
      else if (around.some((each) => vanished.has(each)))
        for (const each of token.revisions) this.guess(atom, each, gone);
      else {
        let next = at;
        while (a[next]?.placed.token.kind === "marker") next++;
        this.mourn(atom, { atom: a[next], stays: (partners[next] ?? -1) >= 0 });
        if (!atom.isFaint && token.revisions.some((each) => adds(each) || removes(each))) vanished.add(token);
      }
    });
    for (const atom of all) {
      for (const each of atom.placed.token.revisions) {
        const age = inherited.get(atom)?.includes(each) ? "old" : this.ageOfUnpaired(atom, each, inherited.has(atom));
        if (atom.isFaint) this.faintAges.push([atom, each, age]);
        else this.ages.set(atom, each, age);
      }
    }
  }

  private ageOfUnpaired(atom: Atom, revision: Revision, isPaired: boolean): Age {
    const isEarlierName = this.reviewers.names.has(revision.author);
    if (this.isLoose && isEarlierName && (atom.isFaint || isFormatting(revision))) return "old";
    const isFresh = !isPaired && atom.inserters.length > 0;
    return isFresh && this.earlierChanges.has(revision.key) ? "copied" : "new";
  }

  /** Returns the partner's revisions that carry on the atom's. */
  private follow(atom: Atom, partner: Atom): Revision[] {
    const now = partner.placed.token;
    const heirs: Revision[] = [];
    for (const each of atom.placed.token.revisions) {
      const heir = now.revisions.find((other) => !heirs.includes(other) && this.carriesOn(each, other));
      this.guess(atom, each, heir ? { fate: "kept", isFirm: !atom.isFaint } : fateOfUnmarked(each, atom, now));
      if (!heir) continue;
      heirs.push(heir);
      this.heirs.set(each, (this.heirs.get(each) ?? new Set<Revision>()).add(heir));
    }
    return heirs;
  }

  private carriesOn(was: Revision, is: Revision): boolean {
    const isAlike = (adds(was) && adds(is)) || (removes(was) && removes(is));
    if (was.of !== is.of || !(was.kind === is.kind || (this.isLoose && isAlike))) return false;
    // Reformatting over one's own pending format change stamps its record anew.
    const isTakenOver = isChange(was.kind) && !this.reviewers.keepsDate(was.date, is.date);
    return this.reviewers.keepsName(was.author, is.author) && !isTakenOver;
  }

  private mourn(atom: Atom, following: Parameters<typeof fateOfVanished>[2]): void {
    const { revisions } = atom.placed.token;
    const [insertion, deletion] = [revisions.find(adds), revisions.find(removes)];
    const isDoubtful = insertion && deletion && !atom.isFaint;
    if (isDoubtful) this.doubtful.push([atom, insertion, deletion]);
    for (const each of revisions)
      if (!isDoubtful || (each !== insertion && each !== deletion))
        this.guess(atom, each, fateOfVanished(each, atom, following));
  }

  private guess(atom: Atom, revision: Revision, guess: Guess): void {
    if (guess.isFirm) this.fates.set(atom, revision, guess.fate);
    else this.guesses.push([atom, revision, guess]);
  }

  /** Decides what was left open, by what became of the rest of each revision and of its group. */
  settle(before: View): void {
    const groups = new Map(
      groupsIn(before).flatMap((group) => group.map(({ revision }) => [revision, group] as const)),
    );
    const decided = (revision: Revision): Fate[] => this.fates.of(revision).filter((fate) => fate !== "gone");
    const inGroup = (revision: Revision): Fate[] =>
      (groups.get(revision) ?? []).flatMap((each) => decided(each.revision));
    for (const [atom, insertion, deletion] of this.doubtful) {
      const [fate] = [...decided(insertion), ...inGroup(insertion)];
      const prefersDeletion =
        this.reviewers.mayResolve(deletion.author) && !this.reviewers.mayResolve(insertion.author);
      const isRejected = fate ? fate === "rejected" : !prefersDeletion;
      this.fates.set(atom, insertion, isRejected ? "rejected" : "gone");
      this.fates.set(atom, deletion, isRejected ? "gone" : "accepted");
    }
    for (const [atom, revision, guess] of this.guesses) {
      if (decided(revision).length > 0 && atom.isFaint) continue;
      const isRespelled = this.isLoose && atom.isFaint;
      const others = [...decided(revision), ...inGroup(revision)];
      const shared = others.find((each) => each === "accepted" || each === "rejected");
      const fate = isRespelled ? (shared ?? "kept") : guess.fate === "kept" ? "kept" : (shared ?? guess.fate);
      this.fates.set(atom, revision, fate);
    }
    for (const [atom, revision, age] of this.faintAges)
      if (this.ages.of(revision).length === 0) this.ages.set(atom, revision, age);
  }
}

const gone: Guess = { fate: "gone", isFirm: true };

export function isFormatting({ kind, of }: Revision): boolean {
  return isChange(kind) || kind === "numberingChange" || (of !== undefined && of !== "control");
}
