import type { Context } from "../boundaries/token-rules.js";
import { Trace } from "../boundaries/trace.js";
import { isText } from "../view/sections.js";
import { joined, type Token } from "../view/token.js";
import { memoized, type Story, type View } from "../view/view.js";

/** A story as it is compared: every boundary applied, and adjacent text of one shape joined. */
export interface Settled {
  readonly tokens: readonly Token[];
  /** Equal for two stories exactly when their tokens are. */
  readonly key: string;
  /** Which range ends, references and move halves belong together, free of their ids. */
  readonly pairing: string;
  readonly trace: Trace;
}

export const contextOf = memoized((view: View): Context => view.tokenRules.contextOf(view));

export function sameContext(a: Context, b: Context): boolean {
  return (
    a.sheet?.key === b.sheet?.key &&
    a.masks.length === b.masks.length &&
    a.masks.every((mask, at) => mask === b.masks[at])
  );
}

const known = new WeakMap<Story, { context: Context; settled: Settled }>();

export function settle(story: Story, view: View): Settled {
  const context = contextOf(view);
  const earlier = known.get(story);
  if (earlier && sameContext(earlier.context, context)) return earlier.settled;

  const trace = new Trace();
  const { tokens, key } = joined(view.tokenRules.apply(story.tokens, isText(story), context, trace));
  const settled = { tokens, key, pairing: pairingOf(tokens), trace };
  known.set(story, { context, settled });
  return settled;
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
