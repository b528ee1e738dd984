import { type Revision, revision } from "../../oracles/view/revision.js";
import type { Token } from "../../oracles/view/token.js";
import { hasRevisions, mapStories, type Story, type View } from "../../oracles/view/view.js";
import type { Atom } from "./atoms.js";

/** What is known of each revision, character by character. */
export class Tags<Tag extends string> {
  private readonly byToken = new Map<Token, Map<Revision, Tag[]>>();
  private readonly byRevision = new Map<Revision, Set<Tag>>();

  set({ placed: { token }, offset }: Atom, of: Revision, tag: Tag): void {
    const own = this.byToken.get(token) ?? new Map<Revision, Tag[]>();
    const tags = own.get(of) ?? [];
    tags[offset] = tag;
    this.byToken.set(token, own.set(of, tags));
    this.byRevision.set(of, (this.byRevision.get(of) ?? new Set<Tag>()).add(tag));
  }

  of(wanted: Revision): Tag[] {
    return [...(this.byRevision.get(wanted) ?? [])];
  }

  /**
   * The same document, with tokens and revisions cut wherever the tag changes, so that the model can resolve by tag.
   * Every piece gets an id of its own, since a careless writer gives one id to many. What has no tag takes its
   * revision's first.
   */
  applyTo(view: View): Tagged<Tag> {
    const pieces = new Map<Revision, Piece<Tag>>();
    const made = new Map<Revision, Map<Tag | undefined, Revision>>();
    const pieceOf = (source: Revision, tag: Tag | undefined): Revision => {
      const own = made.get(source) ?? new Map<Tag | undefined, Revision>();
      const piece = own.get(tag) ?? revision({ ...source, id: String(pieces.size) });
      made.set(source, own.set(tag, piece));
      pieces.set(piece, { source, tag });
      return piece;
    };
    const cut = (token: Token): Token[] => {
      if (token.revisions.length === 0) return [token];
      const own = this.byToken.get(token);
      const result: Token[] = [];
      for (const [offset, text] of (token.kind === "text" ? [...token.text] : [""]).entries()) {
        const revisions = token.revisions.map((each) => pieceOf(each, own?.get(each)?.[offset] ?? this.of(each)[0]));
        const last = result.at(-1);
        if (last?.revisions.every((each, at) => each === revisions[at]))
          result[result.length - 1] = { ...last, text: last.text + text };
        else result.push({ ...token, text, revisions });
      }
      return result;
    };
    const tagged = mapStories(
      view,
      (story): Story => (hasRevisions(story) ? { ...story, tokens: story.tokens.flatMap(cut) } : story),
    );
    const select = (...tags: Tag[]): Set<Revision> =>
      new Set([...pieces].filter(([, { tag }]) => tag && tags.includes(tag)).map(([piece]) => piece));
    return { view: tagged, pieces, select };
  }
}

export interface Piece<Tag> {
  readonly source: Revision;
  readonly tag: Tag | undefined;
}

export interface Tagged<Tag> {
  readonly view: View;
  readonly pieces: ReadonlyMap<Revision, Piece<Tag>>;
  select(...tags: Tag[]): Set<Revision>;
}
