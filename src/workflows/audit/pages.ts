import { type Placed, streamsOf } from "../../oracles/proposals/streams.js";
import { type Element, isOn } from "../../oracles/view/element.js";
import { type Token, withSlot } from "../../oracles/view/token.js";
import { mapStories, partWithRole, type Story, type View } from "../../oracles/view/view.js";
import { type Passage, passagesOf } from "./passages.js";

/**
 * The headers and footers that are printed, for each kind of page, section after section. Word processors differ in
 * whether they repeat or inherit one, and whether they keep one that is never shown, so none of that is in it.
 */
export function printedPages(view: View): Map<string, Passage[]> {
  const byPart = new Map<string, Placed[]>();
  for (const placed of streamsOf(view).get("pages") ?? []) {
    const { name } = placed.section.part;
    if (!byPart.get(name)?.push(placed)) byPart.set(name, [placed]);
  }
  const hasEvenPages = isOn(
    partWithRole(view, "settings")?.stories[0]?.tokens[0]?.element.children,
    "w:evenAndOddHeaders",
  );
  const inForce = new Map<string, string>();
  const printed = new Map<string, Passage[]>();
  const last = new Map<string, string>();
  for (const { token } of streamsOf(view).get("body") ?? []) {
    const { sectPr } = token.format;
    if (!sectPr) continue;
    for (const { name, link, attributes } of sectPr)
      if (link) inForce.set(`${name} ${attributes["w:type"] ?? "default"}`, link);
    const types = {
      default: "default",
      first: isOn(sectPr, "w:titlePg") ? "first" : "default",
      even: hasEvenPages ? "even" : "default",
    };
    for (const reference of ["w:headerReference", "w:footerReference"]) {
      for (const [page, type] of Object.entries(types)) {
        const name = `${reference} ${page}`;
        const passages = passagesOf(view, byPart.get(inForce.get(`${reference} ${type}`) ?? "") ?? [], true);
        const key = JSON.stringify(
          passages.flatMap(({ wording, things }) => [...(wording ? [wording] : []), ...things]),
        );
        if (key !== last.get(name)) printed.set(name, [...(printed.get(name) ?? []), ...passages]);
        last.set(name, key);
      }
    }
  }
  return printed;
}

export interface Blanked {
  readonly view: View;
  /** How many references went. */
  readonly count: number;
}

/** At most one paragraph, with nothing in it and no format but its style. */
function isBlank(story: Story | undefined): boolean {
  const [mark, ...others] = story?.tokens.slice(1, -1) ?? [];
  if (!story || others.length > 0) return false;
  if (!mark) return true;
  const { pPr = [], rPr } = mark.format;
  const isUsual = ({ name, attributes }: Element): boolean =>
    name === "w:pStyle" && /\b(header|footer)\b/i.test(attributes["w:val"] ?? "");
  return mark.kind === "mark" && mark.revisions.length === 0 && !rPr && pPr.every(isUsual);
}

/** A view without the blank headers and footers that stand where there was none. One that replaces another stays. */
export function withoutBlankPages(view: View): Blanked {
  const blank = new Set(
    view.parts.flatMap(({ name, stories: [story] }) =>
      /^(head|foot)er$/.test(story?.kind ?? "") && isBlank(story) ? name : [],
    ),
  );
  if (blank.size === 0) return { view, count: 0 };
  const inForce = new Set<string>();
  let count = 0;
  const stays = ({ name, attributes, link }: Element): boolean => {
    const page = `${name} ${attributes["w:type"] ?? "default"}`;
    if (link && !blank.has(link)) inForce.add(page);
    if (link && !inForce.has(page)) count++;
    return !link || inForce.has(page);
  };
  const unlinked = (each: Token): Token =>
    each.format.sectPr ? withSlot(each, "sectPr", each.format.sectPr.filter(stays)) : each;
  const result = mapStories(view, (story) =>
    story.kind === "body" ? { ...story, tokens: story.tokens.map(unlinked) } : story,
  );
  return { view: result, count };
}
