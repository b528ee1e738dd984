import type { Difference } from "../diff/difference.js";
import { isSpare } from "../diff/support-parts.js";
import { isOn, named, valueNamed, without } from "../view/element.js";
import { outlineOf } from "../view/outline.js";
import { isText, textSections } from "../view/sections.js";
import { opens, type Token, withSlot } from "../view/token.js";
import { mapStories, partWithRole, type View } from "../view/view.js";

// What a comparison may do otherwise than an edit, since it sees two results and writes a third file.

function showsEvenPages(view: View): boolean {
  return isOn(partWithRole(view, "settings")?.stories[0]?.tokens[0]?.element.children, "w:evenAndOddHeaders");
}

/** A new file gets its producer's settings and font metrics, and a theme if it had none. No revision marks those. */
export function isProducerDefault({ path: [role], subject, how }: Difference, expected: View, actual: View): boolean {
  if (role === "settings") return showsEvenPages(expected) === showsEvenPages(actual);
  // An edit that was undone may have left a part with no note or comment in it.
  const lost =
    subject === "part" && how === "lost" && /notes$|^comments$/.test(role ?? "") && partWithRole(expected, role ?? "");
  if (lost) return isSpare(lost);
  return role === "fontTable" || role === "webSettings" || (role === "theme" && subject === "part" && how === "added");
}

/** Each marker's name, and the text of its paragraph or of the one that follows it. */
function markersOf(view: View): [name: string, text: string][] {
  return [...textSections(view).values()].flatMap(({ story }) =>
    story.tokens.flatMap(({ kind, element }, at): [string, string][] =>
      kind === "marker" ? [[element.name, outlineOf(story).find(({ mark }) => mark > at)?.text ?? ""]] : [],
    ),
  );
}

/**
 * No revision can mark a bookmark or a comment's range. Where the two documents differ around one, the redline has to
 * take it from one of them, and how it lines up the text decides where. It may not lose or add any.
 */
export function mayPlaceMarkers(original: View, revised: View, resolved: View): boolean {
  const [a, b, own] = [markersOf(original), markersOf(revised), markersOf(resolved)];
  const names = (markers: typeof a): string => `${markers.map(([name]) => name).sort()}`;
  return JSON.stringify(a) !== JSON.stringify(b) && [names(a), names(b)].includes(names(own));
}

/** A record of a changed number lies in `w:numPr`, so a paragraph that its style numbers gets a copy of that. */
export function withoutInheritedNumbering(view: View): View {
  const styles = new Map(
    partWithRole(view, "styles")?.stories.map(({ tokens }) => [tokens[0]?.element.attributes["w:styleId"], tokens]),
  );
  const listOf = ({ format }: Token): string | undefined => {
    const list = named(format.pPr, "w:numPr")?.children;
    return list && `${valueNamed(list, "w:numId")} ${valueNamed(list, "w:ilvl") ?? "0"}`;
  };
  const inherited = (style: string | undefined, depth = styles.size): string | undefined => {
    const tokens = style !== undefined && depth > 0 ? styles.get(style) : undefined;
    const basedOn = tokens?.find((each) => opens(each, "w:basedOn"))?.element.attributes["w:val"];
    return tokens && (listOf(tokens[0] as Token) ?? inherited(basedOn, depth - 1));
  };
  const plain = (each: Token): Token =>
    listOf(each) && listOf(each) === inherited(valueNamed(each.format.pPr, "w:pStyle"))
      ? withSlot(each, "pPr", without(each.format.pPr, "w:numPr"))
      : each;
  return mapStories(view, (story) => (isText(story) ? { ...story, tokens: story.tokens.map(plain) } : story));
}
