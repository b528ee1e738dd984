// The later file as it stands, and as it would be with its new changes accepted or rejected.
import type { Decision } from "../../../base/protocol/requests.js";
import { policyOf } from "../../../oracles/model/policy.js";
import { resolve, type Selection } from "../../../oracles/model/resolve.js";
import { type Placed, streamsOf } from "../../../oracles/proposals/streams.js";
import { memoized } from "../../../oracles/view/memoized.js";
import { isText } from "../../../oracles/view/sections.js";
import { opens, type Token } from "../../../oracles/view/token.js";
import { mapStories, type Story, type View } from "../../../oracles/view/view.js";
import type { Age } from "../lineage.js";
import { spotOf, whereIs } from "../places.js";
import type { Where } from "../result.js";
import type { Tagged } from "../tagged.js";

export interface Previews {
  readonly pending: View;
  readonly accepted: View;
  readonly rejected: View;
  readonly fresh: Selection;
  /** Where a token of any of the three stands in the file. */
  where(token: Token): Where;
}

/** The model copies a token with all its fields, so this one says which token of the file it came from. */
type Traced = Token & { readonly origin?: Placed };

export function originOf(token: Token): Placed | undefined {
  return (token as Traced).origin;
}

export function previewsOf({ view, select }: Tagged<Age>): Previews {
  const fresh = select("new");
  const traced = new Map<Story, Traced[]>();
  for (const origin of fresh.size > 0 ? wordedStreams(view).flat() : []) {
    const { story } = origin.section;
    const tokens: Traced[] = traced.get(story) ?? [...story.tokens];
    tokens[origin.at] = { ...origin.token, origin };
    traced.set(story, tokens);
  }
  const pending = mapStories(view, (story) =>
    traced.has(story) ? { ...story, tokens: traced.get(story) as Traced[] } : story,
  );
  const resolved = (decision: Decision): View => resolve(pending, decision, fresh, policyOf());
  const where = (token: Token): Where => {
    const origin = originOf(token);
    return origin ? whereIs(spotOf(view, origin)) : { place: [] };
  };
  return { pending, accepted: resolved("accept"), rejected: resolved("reject"), fresh, where };
}

/** The streams that are printed, without the copies of text boxes that are kept for older programs. */
export const wordedStreams = memoized((view: View): Placed[][] =>
  [...streamsOf(view)]
    .filter(([name, [first]]) => first && isText(first.section.story) && !/^(comment|unreferenced)/.test(name))
    .map(([, stream]) => stream.filter(({ around }) => !around.some((each) => opens(each, "mc:Fallback")))),
);

/** A note or a text box interrupts the paragraph that holds it, so each is a flow of its own. */
export const flowsIn = memoized((view: View): Placed[][] =>
  wordedStreams(view).flatMap((stream) => {
    const flows = new Map<unknown, Placed[]>();
    for (const placed of stream) {
      const holder = placed.around.findLast((each) => opens(each, "w:txbxContent") || each.link) ?? placed.section;
      if (!flows.get(holder)?.push(placed)) flows.set(holder, [placed]);
    }
    return [...flows.values()];
  }),
);
