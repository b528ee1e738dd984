import { Trace } from "../boundaries/trace.js";
import { tablesAfter } from "../token-rules/token-rules.js";
import { memoized } from "../view/memoized.js";
import { isSeparator, isText } from "../view/sections.js";
import { fieldCharacter, joined, sameShape, type Token } from "../view/token.js";
import type { Context, Story, TableStyles, View } from "../view/view.js";

/** The tokens up to a paragraph mark that lies in no field or text box. No rule looks across such a mark. */
interface Stretch {
  readonly source: readonly Token[];
  readonly context: Context;
  readonly tables: string;
  readonly tokens: readonly Token[];
  readonly trace: Trace;
  /** Those of its tokens that have a link or a revision. */
  readonly marked: readonly Token[];
}

/** A story as it is compared: every boundary applied, and adjacent text of one shape joined. */
export class NormalizedStory {
  private all: readonly Token[] | undefined;
  private links: string | undefined;

  constructor(private readonly stretches: readonly Stretch[]) {}

  get tokens(): readonly Token[] {
    this.all ??= this.gather(({ tokens }) => tokens);
    return this.all;
  }

  get marked(): readonly Token[] {
    return this.gather(({ marked }) => marked);
  }

  /** Which range ends, references and move halves belong together, free of their ids. */
  get pairing(): string {
    this.links ??= pairingOf(this.marked);
    return this.links;
  }

  addTraceTo(trace: Trace): void {
    for (const each of this.stretches) trace.add(each.trace);
  }

  hasTokensOf({ stretches: others }: NormalizedStory): boolean {
    const { stretches } = this;
    return (
      stretches === others ||
      (stretches.length === others.length &&
        stretches.every((each, at) => sameTokens(each.tokens, (others[at] as Stretch).tokens)))
    );
  }

  private gather(of: (stretch: Stretch) => readonly Token[]): Token[] {
    const tokens: Token[] = [];
    for (const stretch of this.stretches) for (const each of of(stretch)) tokens.push(each);
    return tokens;
  }
}

function sameTokens(a: readonly Token[], b: readonly Token[]): boolean {
  if (a === b) return true;
  if (a.length !== b.length) return false;
  for (let at = 0; at < a.length; at++) {
    const [x, y] = [a[at] as Token, b[at] as Token];
    if (x !== y && (x.text !== y.text || !sameShape(x, y))) return false;
  }
  return true;
}

export const contextOf = memoized((view: View): Context => view.tokenRules.contextOf(view));

export function sameContext(a: Context, b: Context): boolean {
  if (a === b) return true;
  return (
    a.rules === b.rules &&
    (a.sheet === b.sheet || a.sheet?.key === b.sheet?.key) &&
    a.inheritance?.styles === b.inheritance?.styles &&
    a.inheritance?.numbering === b.inheritance?.numbering &&
    a.masks.length === b.masks.length &&
    a.masks.every((mask, at) => mask === b.masks[at])
  );
}

const lastNormalized = memoized((_: Story): { context?: Context; normalized?: NormalizedStory } => ({}));

export function normalize(story: Story, view: View): NormalizedStory {
  const context = contextOf(view);
  const last = lastNormalized(story);
  if (last.normalized && sameContext(last.context as Context, context)) return last.normalized;

  last.normalized = new NormalizedStory(stretchesOf(story, view, context));
  last.context = context;
  return last.normalized;
}

const none: readonly Token[] = [];

/** By their last token. Views of one lifecycle share most of their tokens. */
const knownStretches = new WeakMap<Token, Stretch>();

function stretchesOf(story: Story, { tokenRules }: View, context: Context): Stretch[] {
  const { tokens } = story;
  const stretches: Stretch[] = [];
  let [start, fields, boxes] = [0, 0, 0];
  let [tables, tablesAtStart]: [TableStyles, TableStyles] = [[], []];
  let styles = "";
  for (let at = 0; at < tokens.length; at++) {
    const each = tokens[at] as Token;
    const { kind, level } = each;
    if (kind === "open" || kind === "close") {
      tables = tablesAfter(each, tables);
      if (level === "run") boxes += kind === "open" ? 1 : -1;
    }
    const type = kind === "text" ? undefined : fieldCharacter(each);
    if (type) fields = Math.max(0, fields + Number(type === "begin") - Number(type === "end"));
    if (at < tokens.length - 1 && (kind !== "mark" || fields > 0 || boxes > 0)) continue;

    let stretch = knownStretches.get(each);
    if (
      !stretch ||
      stretch.tables !== styles ||
      !sameContext(stretch.context, context) ||
      !lies(stretch.source, tokens, start, at + 1)
    ) {
      const [source, trace] = [tokens.slice(start, at + 1), new Trace()];
      const own = joined(tokenRules.apply(source, isText(story) || isSeparator(story), context, trace, tablesAtStart));
      const marked = own.filter(({ link, revisions }) => link || revisions.length > 0);
      stretch = {
        source,
        context,
        tables: styles,
        tokens: own,
        trace,
        marked: marked.length > 0 ? marked.slice() : none,
      };
      knownStretches.set(each, stretch);
    }
    stretches.push(stretch);
    if (tables !== tablesAtStart) styles = tables.join();
    start = at + 1;
    tablesAtStart = tables;
  }
  return stretches;
}

function lies(source: readonly Token[], tokens: readonly Token[], start: number, end: number): boolean {
  if (source.length !== end - start) return false;
  for (let at = start; at < end; at++) if (tokens[at] !== source[at - start]) return false;
  return true;
}

function pairingOf(tokens: readonly Token[]): string {
  const ordinals = new Map<string, number>();
  const pairing: number[] = [];
  const pair = (link: string): void => {
    if (!ordinals.has(link)) ordinals.set(link, ordinals.size);
    pairing.push(ordinals.get(link) as number);
  };
  for (const { link, revisions } of tokens) {
    if (link) pair(link);
    for (const { move } of revisions) if (move) pair(`move ${move}`);
  }
  return pairing.join();
}
