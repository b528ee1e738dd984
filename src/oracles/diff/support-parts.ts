import { type Element, element } from "../view/element.js";
import { memoized } from "../view/memoized.js";
import { isText, supportSections } from "../view/sections.js";
import type { Token } from "../view/token.js";
import type { Part, View } from "../view/view.js";

// The parts that hold no text of the document: styles, lists, settings and so on.

const spareRoles = new Set([
  "comments",
  "commentsExtended",
  "commentsIds",
  "commentsExtensible",
  "footnotes",
  "endnotes",
  "numbering",
  "people",
]);

/** A support part with no story of its own. Anything that refers into it is compared where it stands. */
export function isSpare(part: Part): boolean {
  return spareRoles.has(part.role) && !part.stories.some(isText);
}

/** Whether a view is the same document without a part, since a boundary makes all in it optional. */
export function mayLack(view: View, part: Part): boolean {
  const entries = part.stories.filter((story) => !isText(story)).slice(part.stories.length > 1 ? 1 : 0);
  if (entries.length === 0 || !entries.every(({ isOptional }) => isOptional)) return false;
  const usesTheme = ({ element, format }: Token): boolean =>
    /[tT]heme\w*=|a:schemeClr|a:fontRef/.test(element.key + format.key);
  return (
    entries[0]?.tokens[0]?.element.name !== "a:theme" ||
    !view.parts.some(({ stories }) => stories.some(({ tokens }) => tokens.some(usesTheme)))
  );
}

/** A list with no entry says the same as no list. */
function isEmpty(part: Part): boolean {
  const isList = spareRoles.has(part.role) || part.role === "settings";
  const stories = part.stories.filter((story) => !isText(story));
  return (
    isList && stories.length === 1 && (stories[0]?.tokens ?? []).every(({ element }) => element.children.length === 0)
  );
}

const without = (isIdle: (entry: Element) => boolean): ((part: Part) => Part) =>
  memoized((part: Part): Part => {
    const stories = part.stories.map((story) => ({
      ...story,
      tokens: story.tokens.map((each) => {
        const { name, attributes, children } = each.element;
        const others = children.filter((child) => !isIdle(child));
        return others.length < children.length ? { ...each, element: element(name, attributes, others) } : each;
      }),
    }));
    return { ...part, stories };
  });

/** An editor switches Track Changes on to track an edit, and off to make one directly. */
const withoutTrackingSwitch = without(({ name }) => name === "w:trackRevisions");

/** A comment that has no entry is open and has no parent, too. */
const withoutPlainThreads = without(
  ({ name, attributes }) =>
    name === "w15:commentEx" && !attributes["w15:paraIdParent"] && !/^(1|true|on)$/.test(attributes["w15:done"] ?? ""),
);

const saysSomething = memoized((part: Part): boolean => supportSections(part).size > 0 && !isEmpty(part));

export function supportParts(view: View, afterEdit: boolean): Map<string, Part> {
  const parts = view.parts
    .map((part) => (afterEdit && part.role === "settings" ? withoutTrackingSwitch(part) : part))
    .map((part) => (part.role === "commentsExtended" ? withoutPlainThreads(part) : part))
    .filter(saysSomething);
  return new Map(parts.map((part) => [part.role, part]));
}
