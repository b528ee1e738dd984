import type { Address, Attach, Edit } from "../../base/protocol/edits.js";
import { type Claim, claimsOf, collide } from "../../generators/programs/claims.js";
import { addressOf, cellCount, commentAt, movableAround } from "../../generators/programs/concrete.js";
import { destinationsFor } from "../../generators/programs/destinations.js";
import { numberingsFor, reshapes, stylesFor } from "../../generators/programs/formats.js";
import { kindNamed } from "../../generators/programs/kinds/kinds.js";
import { type Site, sitesFor } from "../../generators/programs/sites.js";
import { withParagraphFormat } from "../../oracles/model/block-edits.js";
import { isLocated, locate } from "../../oracles/model/target.js";
import { withRunFormat } from "../../oracles/model/text-edits.js";
import { editableSections, storyAt } from "../../oracles/view/boxes.js";
import { keyOfAll } from "../../oracles/view/element.js";
import { outlineOf } from "../../oracles/view/outline.js";
import type { View } from "../../oracles/view/view.js";

// Whatever is done to a case, its edits must be ones that the generator could have drawn.

type Coordinates = Pick<Address, "story" | "part" | "note" | "box" | "paragraph" | "start" | "end">;

/** The whole address at these coordinates, if the document has them. */
export function addressAt(view: View, at: Coordinates): Address | undefined {
  const { paragraph, start, end } = at;
  const named = storyAt(view, at)?.story;
  const section = editableSections(view).find(({ story }) => story === named);
  const found = section && outlineOf(section.story)[paragraph];
  return section && found && start <= end && end <= found.length ? addressOf(section, found, start, end) : undefined;
}

/** The edit with the side of its point, its cells, or the thing that it counts, made to suit the document. */
export function suited(view: View, edit: Edit): Edit {
  if ("attach" in edit && !claimsFor(view, edit))
    return { ...edit, attach: edit.attach === "next" ? "previous" : "next" };
  if (!("cells" in edit || "index" in edit)) return edit;
  const sites = sitesAt(view, edit);
  const site = sites.find(({ thing }) => "index" in edit && thing?.index === edit.index) ?? sites[0];
  if (!site) return edit;
  if ("cells" in edit)
    return {
      ...edit,
      cells: Array.from({ length: cellCount(edit.kind, site) }, (_, index) => edit.cells[index] ?? ""),
    };
  const index = site.thing?.index ?? 0;
  return "comment" in edit ? { ...edit, index, comment: commentAt(view, site) } : { ...edit, index };
}

/** Whether each edit has an eligible site, and no two claim one paragraph. */
export function areEligible(view: View, edits: readonly Edit[]): boolean {
  const claimed: Claim[] = [];
  for (const edit of edits) {
    const claims = claimsFor(view, edit);
    if (!claims || collide(claims, claimed)) return false;
    claimed.push(...claims);
  }
  return true;
}

function sitesAt(view: View, { kind, at }: Edit): Site[] {
  const target = locate(view, at);
  return target ? sitesFor(view, kind, "").filter((site) => site.at.paragraph === target.paragraph) : [];
}

/** What an edit claims, if it is eligible. */
function claimsFor(view: View, edit: Edit): Claim[] | undefined {
  const site = isLocated(view, edit) && sitesAt(view, edit).find((each) => admits(view, each, edit));
  if (!site) return undefined;
  if (!("to" in edit)) return claimsOf(view, edit.kind, site);
  const { to } = edit;
  const destination = destinationsFor(edit.kind, site, "").find((each) => {
    if (each.at.paragraph.number !== to.paragraph) return false;
    if (edit.kind === "move-text") return holdsPoint(each, to, edit.attach);
    return edit.kind === "move-paragraph" || (to.start === 0 && holdsPoint(each, { ...to, start: to.end }, "previous"));
  });
  return destination && claimsOf(view, edit.kind, site, destination);
}

function holdsPoint({ span, pin, at }: Site, { start, end }: Address, attach: Attach): boolean {
  if (start !== end) return false;
  if (span) return attach === "next" ? span.start <= start && start < span.end : span.start < end && end <= span.end;
  return pin === "start" ? start === 0 && attach === "previous" : start === at.paragraph.length && attach === "next";
}

function holdsRange(site: Site, { kind, at }: Edit): boolean {
  const { span } = site;
  const { start, end } = at;
  if (kind === "delete-range")
    return end === site.at.paragraph.length && holdsPoint(site, { ...at, end: start }, "next");
  if (!span || Math.max(start, span.start) >= Math.min(end, span.end)) return false;
  const [from, to] = kind === "move-text" ? movableAround(site) : [span.stretchStart, span.stretchEnd];
  return from <= start && end <= to;
}

function admits(view: View, site: Site, edit: Edit): boolean {
  const { span, at, thing } = site;
  if (kindNamed(edit.kind).shape === "range" && !holdsRange(site, edit)) return false;
  if ("attach" in edit && !("to" in edit)) return holdsPoint(site, edit.at, edit.attach);
  if ("index" in edit) return thing?.index === edit.index;
  if ("cells" in edit) return edit.cells.length === cellCount(edit.kind, site);
  switch (edit.kind) {
    case "format-run":
    case "format-mark": {
      const current = (span?.token ?? at.mark).format.rPr ?? [];
      return "runProperties" in edit || keyOfAll(withRunFormat(current, edit.format, "removed")) !== keyOfAll(current);
    }
    case "format-paragraph": {
      const current = at.mark.format.pPr ?? [];
      return "paragraphProperties" in edit || keyOfAll(withParagraphFormat(current, edit.format)) !== keyOfAll(current);
    }
    case "format-table":
    case "format-row":
    case "format-cell":
    case "format-section":
      return reshapes(at, edit);
    case "set-style":
      return stylesFor(view, at.mark).includes(edit.style);
    case "set-numbering":
      return numberingsFor(view, at.mark).some(({ list }) => list === edit.list);
    default:
      return true;
  }
}
