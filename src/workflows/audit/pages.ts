import { type Placed, streamsOf } from "../../oracles/proposals/streams.js";
import { isOn } from "../../oracles/view/element.js";
import { partWithRole, type View } from "../../oracles/view/view.js";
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
