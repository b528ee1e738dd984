import { element } from "../view/element.js";
import { isContentRevision, type Revision } from "../view/revision.js";
import { closeOf, opens, type Token, token } from "../view/token.js";
import type { View } from "../view/view.js";
import { showingPlaceholder } from "./placeholder.js";
import type { Policy } from "./policy.js";

interface Frame {
  /** Where its open token stands in the output. */
  readonly start: number;
  lostContent: boolean;
}

const blockHolders = new Set(
  "body tc hdr ftr footnote endnote comment txbxContent docPartBody".split(" ").map((name) => `w:${name}`),
);
const wrapperProperties = new Set(["w:sdtPr", "w:sdtEndPr", "w:customXmlPr", "w:smartTagPr", "m:oMathParaPr"]);

/**
 * Takes out the tokens fated for removal, and the containers that cannot stand empty. Markers and paragraph
 * marks stay, still fated, for the passes that know their rules.
 */
export function removeContent(tokens: readonly Token[], view: View, policy: Policy): Token[] {
  const startsOutside = new Set(
    tokens.filter(({ element: { name }, fate }) => name === "w:commentRangeStart" && !fate).map(({ link }) => link),
  );
  const keepsReference = ({ link }: Token): boolean =>
    policy(startsOutside.has(link) ? "commentAroundRemoval" : "commentInRemovedText") !== "removed";
  const output: Token[] = [];
  const frames: Frame[] = [];
  const lose = (): void => {
    for (const frame of frames) frame.lostContent = true;
  };

  for (let at = 0; at < tokens.length; at++) {
    const each = tokens[at] as Token;
    if (each.fate === "removed" && each.kind !== "marker" && each.kind !== "mark") {
      if (each.element.name === "w:commentReference" && keepsReference(each)) {
        output.push({ ...each, fate: undefined });
        continue;
      }
      lose();
      if (each.kind !== "open") continue;
      const end = closeOf(tokens, at);
      for (const marker of markersOf(tokens.slice(at, end))) output.push({ ...marker, fate: "removed" });
      at = end;
      continue;
    }
    if (each.kind === "open") frames.push({ start: output.length, lostContent: false });
    output.push(each);
    if (each.kind !== "close") continue;
    const { start, lostContent } = frames.pop() as Frame;
    if (!lostContent && output[start]?.fate !== "unwrapped") continue;
    const replacement = afterLoss(output.slice(start), view, policy);
    if (!replacement) continue;
    output.length = start;
    for (const kept of replacement) output.push(kept);
  }
  return output;
}

/** The markers in a container, as they would stand in its place. Those of a text box go with it. */
function markersOf(container: readonly Token[]): Token[] {
  const { level, revisions } = container[0] as Token;
  const outer = level === "block" ? [] : revisions.filter(isContentRevision);
  const own = (each: Revision): boolean => !isContentRevision(each);
  const markers: Token[] = [];
  let depthInRun = 0;
  for (const each of container) {
    if (each.level === "run" && each.kind === "open") depthInRun++;
    else if (each.level === "run" && each.kind === "close") depthInRun--;
    else if (each.kind === "marker" && depthInRun === 0)
      markers.push({ ...each, level, revisions: [...outer, ...each.revisions.filter(own)] });
  }
  return markers;
}

/** What takes the place of a container that lost content or was unwrapped, if it does not stay as it is. */
function afterLoss(container: Token[], view: View, policy: Policy): Token[] | undefined {
  const open = container[0] as Token;
  const { name } = open.element;
  const holds = (wanted: string): boolean => container.some((each) => opens(each, wanted));
  const isEmpty = (): boolean => contentOf(container).every(({ kind }) => kind === "marker");

  if (open.fate === "unwrapped") return contentOf(container);
  if (name === "w:tr") return holds("w:tc") ? undefined : markersOf(container);
  if (name === "w:tbl") return holds("w:tr") ? undefined : markersOf(container);
  if (name === "w:hyperlink")
    return isEmpty() && policy("emptiedHyperlink") === "removed" ? contentOf(container) : undefined;
  if (name === "m:oMath" || name === "m:oMathPara")
    return isEmpty() && policy("emptiedEquation") === "removed" ? contentOf(container) : undefined;
  if (name === "w:sdt" && open.level === "block") {
    const emptied = contentOf(container).every(({ kind, fate }) => kind === "marker" || fate === "removed");
    return emptied && policy("emptiedBlockControl") === "removed" ? contentOf(container) : undefined;
  }
  if (name === "w:sdt") {
    const answer = isEmpty() ? policy("emptiedControl") : "kept";
    if (answer === "removed") return contentOf(container);
    return answer === "shows-placeholder" ? showingPlaceholder(container, view) : undefined;
  }
  if (!blockHolders.has(name) || container.some(({ kind }) => kind === "mark")) return undefined;
  const end = container.length - (container.at(-2)?.element.name === "w:sectPr" ? 2 : 1);
  return container.toSpliced(end, 0, token("mark", "block", element("w:p")));
}

/** The inside of a wrapper, less the elements that only describe it. */
function contentOf(container: readonly Token[]): Token[] {
  const content: Token[] = [];
  for (let at = 1; at < container.length - 1; at++) {
    const each = container[at] as Token;
    const end = each.kind === "open" ? closeOf(container, at) : at;
    const trim = each.element.name === "w:sdtContent" ? 1 : 0;
    if (!wrapperProperties.has(each.element.name))
      for (const inner of container.slice(at + trim, end + 1 - trim)) content.push(inner);
    at = end;
  }
  return content;
}
