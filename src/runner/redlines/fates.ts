import { policyOf } from "../../oracles/model/policy.js";
import { resolve } from "../../oracles/model/resolve.js";
import { selectWhere } from "../../oracles/model/selection.js";
import { outlineOf, type Paragraph } from "../../oracles/view/outline.js";
import type { Revision } from "../../oracles/view/revision.js";
import { textSections } from "../../oracles/view/sections.js";
import type { Token } from "../../oracles/view/token.js";
import { mapStories, type Story, type View } from "../../oracles/view/view.js";

/** A point of the before-document. `index` is that of the token that follows it. */
export interface Spot {
  readonly paragraph: Paragraph;
  readonly offset: number;
  readonly index: number;
}

/** A token of a redline, and what rejecting and accepting everything make of it. */
export interface Fate {
  readonly token: Token;
  readonly before: Token | undefined;
  readonly after: Token | undefined;
  /** Its index in the before-document, if it is there. */
  readonly index: number | undefined;
  /** Where it stands, or would be put. There is none between blocks. */
  readonly spot: Spot | undefined;
}

/** A story that the before-document has too. Range ends and comment anchors are left out of its fates. */
export interface FatedStory {
  readonly label: string;
  readonly before: Story;
  readonly fates: readonly Fate[];
}

/** The model copies a token with all its fields, so this one says where a result came from. */
type Traced = Token & { readonly origin?: object };

export function fatedStories(redline: View): FatedStory[] {
  const traced = mapStories(redline, (story) => ({
    ...story,
    tokens: story.tokens.map((each): Traced => ({ ...each, origin: {} })),
  }));
  const everything = selectWhere(traced, () => true);
  const [rejected, accepted] = [
    resolve(traced, "reject", everything, policyOf()),
    resolve(traced, "accept", everything, policyOf()),
  ];
  const labels = new Map([...textSections(rejected)].map(([label, section]) => [section, label]));
  return [...labels].flatMap(([{ part, story: before }, label]) => {
    const twinIn = (view: View): Story | undefined =>
      view.parts
        .find(({ name }) => name === part.name)
        ?.stories.find(({ kind, id }) => kind === before.kind && id === before.id);
    const [original, after] = [twinIn(traced), twinIn(accepted)];
    // A note that accepting removes goes with its reference.
    return original && after && original !== before ? [{ label, before, fates: fatesOf(original, before, after) }] : [];
  });
}

function fatesOf(original: Story, before: Story, after: Story): Fate[] {
  const indices = new Map(before.tokens.map((each: Traced, at) => [each.origin, at]));
  const results = new Map(after.tokens.map((each: Traced) => [each.origin, each]));
  const spots = spotsIn(before);
  let spot: Spot | undefined;
  return withRanges(original.tokens)
    .filter(({ kind, element }) => kind !== "marker" && element.name !== "w:commentReference")
    .reverse()
    .map((token: Traced): Fate => {
      const index = indices.get(token.origin);
      if (index !== undefined) spot = spots.get(index);
      return { token, before: before.tokens[index ?? -1], after: results.get(token.origin), index, spot };
    })
    .reverse();
}

/** What marks a control as inserted or deleted is a range around its tag. This puts that revision on the tag. */
function withRanges(tokens: readonly Token[]): Token[] {
  const ranges = new Set<Revision>();
  return tokens.map((each) => {
    for (const revision of each.revisions.filter(({ kind }) => kind.startsWith("customXml")))
      if (!ranges.delete(revision)) ranges.add(revision);
    return ranges.size > 0 && each.kind === "open" ? { ...each, revisions: [...each.revisions, ...ranges] } : each;
  });
}

function spotsIn(story: Story): Map<number, Spot> {
  const spots = new Map<number, Spot>();
  for (const paragraph of outlineOf(story)) {
    const lengths = new Map(paragraph.pieces.map(({ index, length }) => [index, length]));
    for (let [index, offset] = [paragraph.first, 0]; index <= paragraph.mark; index++) {
      spots.set(index, { paragraph, offset, index });
      offset += lengths.get(index) ?? 0;
    }
  }
  return spots;
}
