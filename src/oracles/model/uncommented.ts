import { memoized } from "../view/memoized.js";
import { mapStories, type View } from "../view/view.js";

const anchors = new Set(["w:commentRangeStart", "w:commentRangeEnd", "w:commentReference"]);

/** A view with no comments, no anchors of them, and none of the parts that serve them. */
export const uncommented = memoized((view: View): View => {
  const parts = view.parts.filter(({ role }) => !role.startsWith("comments") && role !== "people");
  return mapStories({ ...view, parts }, (story) =>
    story.tokens.some(({ element }) => anchors.has(element.name))
      ? { ...story, tokens: story.tokens.filter(({ element }) => !anchors.has(element.name)) }
      : story,
  );
});
