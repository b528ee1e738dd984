import type { EditKind } from "../../base/protocol/edits.js";
import { isContentRevision } from "../../oracles/view/revision.js";
import type { Thing } from "../../oracles/view/things.js";
import { childrenOf, opens, type Token } from "../../oracles/view/token.js";
import { type Exclusion, holdsWrapper, isDeleted, isRevised, isWhole } from "./exclusion.js";
import { kindsShaped } from "./kinds/kinds.js";
import { controlsAt } from "./survey.js";

const onThings = kindsShaped("thing");
const striking = onThings.filter((kind) => !kind.endsWith("-comment"));

function rule(
  name: string,
  edits: readonly EditKind[],
  test: (own: readonly Token[], thing: Thing, story: readonly Token[]) => boolean,
): Exclusion {
  return {
    name,
    edits,
    applies: ({ storyTokens }, _, thing) =>
      thing !== undefined && test(storyTokens.slice(thing.first, (thing.last ?? thing.first) + 1), thing, storyTokens),
  };
}

const marksWrapper = (each: Token | undefined): boolean => each?.element.name.startsWith("w:customXml") === true;

export const thingExclusions: readonly Exclusion[] = [
  rule("restricted-control", onThings, (_, { containers }, story) =>
    controlsAt(story, containers).some((control) => control !== "free"),
  ),
  rule("inside-field", striking, (own, { inField, last }) => inField || last === undefined || !isWhole(own)),
  rule("container-inside-revision", onThings, (_, { containers }, story) =>
    containers.some((at) => isRevised(story[at] as Token)),
  ),
  rule("container-inside-revision", ["delete-hyperlink", "delete-control"], (own) => isRevised(own[0] as Token)),
  rule("already-deleted", ["delete-note", "delete-image", "delete-field"], (own) =>
    [own[0], own.at(-1)].some((each) => isDeleted(each as Token)),
  ),
  rule("already-deleted", ["delete-hyperlink"], (own) =>
    own.every((each) => each.level !== "run" || each.kind === "close" || isDeleted(each)),
  ),
  rule("holds-control-or-equation", ["delete-hyperlink", "delete-field"], (own) => holdsWrapper(own, false)),
  { ...rule("holds-control-or-equation", ["delete-hyperlink", "delete-field"], (own) => holdsWrapper(own)), until: 2 },
  rule("field-across-blocks", ["delete-field"], (own) =>
    own.some((each) => each.format.sectPr || opens(each, "w:tbl")),
  ),
  rule("restricted-control", ["delete-control"], (own) => {
    const content = childrenOf(own, 0).find((at) => opens(own[at] as Token, "w:sdtContent"));
    const isLocked = own.slice(0, content).some((each) => opens(each, "w:lock"));
    return content === undefined || isLocked || controlsAt(own, [0]).includes("restricted");
  }),
  rule("marked-control", ["delete-control"], (own, { first }, story) => [story[first - 1], ...own].some(marksWrapper)),
  rule("anchor-in-revision", ["reply-comment"], ([reference], _, story) =>
    story.some(({ link, revisions }) => link === reference?.link && revisions.some(isContentRevision)),
  ),
];
