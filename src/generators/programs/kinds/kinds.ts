import { type Edit, type EditKind, editKinds } from "../../../base/protocol/edits.js";
import type { Kind, Kinds, Shape } from "./kind.js";
import { objectKinds } from "./objects.js";
import { paragraphKinds } from "./paragraphs.js";
import { tableKinds } from "./tables.js";
import { textKinds } from "./text.js";
import { wordsFor } from "./words.js";

/** A kind that the protocol has and this lacks does not compile. */
const kinds: Kinds<EditKind> = { ...textKinds, ...paragraphKinds, ...tableKinds, ...objectKinds };

export function kindNamed(kind: EditKind): Kind<EditKind> {
  return kinds[kind] as Kind<EditKind>;
}

export function kindsShaped(...shapes: Shape[]): EditKind[] {
  return editKinds.filter((kind) => shapes.includes(kinds[kind].shape));
}

/** Whether the protocol has this kind of edit in that kind of story. */
export function isMadeIn(kind: EditKind, story: string): boolean {
  const { stories } = kinds[kind];
  return story === "comment" || story === "text-box" ? stories === "all" : story === "body" || stories !== "body";
}

/** Starts with a verb, such as `deletes "fee" in a header`. */
export function editPhrase(edit: Edit): string {
  return kindNamed(edit.kind).phrase(edit, wordsFor(edit.at));
}
