// What becomes of bookmarks, comments' ranges and the like when content is removed.
import type { Node } from "../ooxml/node.js";
import { hasSubstance } from "../ooxml/runs.js";
import { markers, rangeKey, wrappers } from "../ooxml/vocabulary.js";

/** A range goes if both ends were doomed, and a comment's range goes only with its reference mark. */
export function settleMarkers(all: Node[], lostReferences: ReadonlySet<string>): void {
  const spared = new Set(
    all.filter(({ doomed }) => !doomed).map((marker) => `${marker.name.endsWith("End")} ${rangeKey(marker)}`),
  );
  for (const marker of all) {
    const goes = marker.name.startsWith("w:comment")
      ? lostReferences.has(`w:commentReference ${marker.get("id")}`)
      : marker.doomed && !spared.has(`${!marker.name.endsWith("End")} ${rangeKey(marker)}`);
    marker.doomed = undefined;
    if (goes) removeWithEmptyWrappers(marker);
  }
}

export function removeWithEmptyWrappers(node: Node): void {
  const { parent } = node;
  node.remove();
  if (parent && wrappers.has(parent.name) && parent.elements.length === 0) removeWithEmptyWrappers(parent);
}

const rangeTag = /(?:bookmark|commentRange)(?:Start|End)/;

/** The bookmarks and comments of a story that cover no content and no paragraph mark, each as its two markers. */
export function emptyRanges(story: Node): Map<string, Node[]> {
  const empty = new Map<string, Node[]>();
  /** The starts that were met since the last content. */
  const starts = new Map<string, Node>();
  const visit = (node: Node): void => {
    const { name, parent } = node;
    if (markers.has(name) && rangeTag.test(name)) {
      const start = starts.get(rangeKey(node));
      if (name.endsWith("Start")) starts.set(rangeKey(node), node);
      else if (start) empty.set(rangeKey(node), [start, node]);
      return;
    }
    const isInRun = (parent?.name === "w:r" || parent?.name === "m:r") && !wrappers.has(name);
    if (name === "m:t" || (isInRun && name !== "w:commentReference" && hasSubstance(node))) starts.clear();
    if (starts.size > 0 || node.mayHold(rangeTag)) for (const child of node.children) visit(child);
    if (name === "w:p") starts.clear();
  };
  visit(story);
  return empty;
}
