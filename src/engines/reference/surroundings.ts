import type { Archive } from "../ooxml/archive.js";
import type { Node } from "../ooxml/node.js";

/** What an edit may need beyond its paragraph. */
export interface Surroundings {
  readonly archive: Archive;
  /** The name of the part that holds the paragraph, and its root element. */
  readonly part: string;
  readonly root: Node;
  /** The paragraph of the edit's second address, or its own if it has only one. */
  readonly to: Node;
  /** The comments to remove once all edits are made, so that no other edit's `index` shifts. */
  readonly deletedComments: Set<Node>;
}
