import { Trace } from "../boundaries/trace.js";
import { contextOf } from "../diff/normalize.js";
import { policyOf } from "../model/policy.js";
import { resolve, type Selection } from "../model/resolve.js";
import type { Revision } from "../view/revision.js";
import { isText, liveStories } from "../view/sections.js";
import type { Token } from "../view/token.js";
import { mapStories, type View } from "../view/view.js";
import { lineEnd } from "./align.js";
import { streamsOf } from "./streams.js";

/** A character or other token of a redline, and what each decision makes of it. Where it goes, that is nothing. */
export interface Outcome {
  readonly what: string;
  readonly accepted: Token | undefined;
  readonly rejected: Token | undefined;
  /** The selected revisions that it or a container of it carries. */
  readonly revisions: readonly Revision[];
}

/** The model copies a token with all its fields, so this one says where a result came from. */
type Traced = Token & { readonly origin?: object };

/** The outcomes of a stream, by its name. Range ends and comment anchors are no part of a proposal. */
export function outcomesIn(view: View, selection: Selection): (stream: string) => Outcome[] {
  const traced = mapStories(view, (story) => ({
    ...story,
    tokens: story.tokens.map((each): Traced => ({ ...each, origin: {} })),
  }));
  const [accepted, rejected] = (["accept", "reject"] as const).map((decision) => {
    const result = resolve(traced, decision, selection, policyOf());
    const tokens = liveStories(result).flatMap(({ story }): readonly Traced[] =>
      result.tokenRules.apply(story.tokens, isText(story), contextOf(result), new Trace()),
    );
    return new Map(tokens.map((each) => [each.origin, each]));
  });
  return (stream) =>
    (streamsOf(traced).get(stream) ?? []).flatMap(({ token, around }) => {
      const { kind, element, text, origin } = token as Traced;
      const revisions = [...around, token].flatMap((each) => each.revisions).filter((each) => selection.has(each));
      const isSilent = kind === "marker" || kind === "close" || element.name === "w:commentReference";
      const results = isSilent
        ? { accepted: undefined, rejected: undefined }
        : { accepted: accepted?.get(origin), rejected: rejected?.get(origin) };
      const pieces = kind === "text" ? [...text] : [kind === "mark" ? lineEnd : `\u0000${element.name}`];
      return pieces.map((what) => ({ what, ...results, revisions }));
    });
}
