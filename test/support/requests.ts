import { addressOf } from "../../src/generators/programs/place-edits.js";
import { outlineOf } from "../../src/oracles/view/outline.js";
import { textSections } from "../../src/oracles/view/sections.js";
import { by } from "./build.js";

/** The revisions that `applying` makes. */
export const mine = by("Counsel", 3);

/** A request for one edit, whose `at` is `[paragraph, start, end]` in the body. */
export function applying(view, { at: [number, start, end] = [0], ...edit }, mode = "tracked") {
  const body = textSections(view).get("body");
  const paragraph = outlineOf(body.story)[number];
  const at = addressOf(body, paragraph, start ?? 0, end ?? start ?? paragraph.length);
  return { verb: "apply", mode, author: "Counsel", date: "2024-01-03T10:00:00Z", edits: [{ ...edit, at }] };
}
