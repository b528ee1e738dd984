import { addressOf, claimOf } from "../generators/place-edits.js";
import { editableSections, type Site, sitesFor } from "../generators/sites.js";
import { rowTokens } from "../generators/survey.js";
import { locate } from "../oracles/model/apply.js";
import { withParagraphFormat } from "../oracles/model/block-edits.js";
import { withRunFormat } from "../oracles/model/text-edits.js";
import { keyOfAll } from "../oracles/view/element.js";
import { outlineOf } from "../oracles/view/outline.js";
import { childrenOf, opens, type Token } from "../oracles/view/token.js";
import type { View } from "../oracles/view/view.js";
import type { Address, Edit } from "../protocol/edits.js";

// Whatever is done to a case, its edits must be ones that the generator could have drawn.

type Coordinates = Pick<Address, "story" | "part" | "note" | "paragraph" | "start" | "end">;

/** The whole address at these coordinates, if the document has them. */
export function addressAt(view: View, { story, part, note, paragraph, start, end }: Coordinates): Address | undefined {
  const section = editableSections(view).find(
    (each) => each.part.name === part && each.story.kind === story && each.story.id === (note ?? ""),
  );
  const found = section && outlineOf(section.story)[paragraph];
  return section && found && start <= end && end <= found.length ? addressOf(section, found, start, end) : undefined;
}

/** The edit with the side of its point, or the cells of its row, made to suit the document. */
export function suited(view: View, edit: Edit): Edit {
  if ("attach" in edit && !siteOf(view, edit)) return { ...edit, attach: edit.attach === "next" ? "previous" : "next" };
  const site = "cells" in edit && sitesAt(view, edit)[0];
  if (!site) return edit;
  return { ...edit, cells: Array.from({ length: cellsAt(site) }, (_, index) => edit.cells[index] ?? "") };
}

/** Whether each edit has an eligible site, and no two claim one paragraph. */
export function areEligible(view: View, edits: readonly Edit[]): boolean {
  const claims: { site: Site; from: number; to: number }[] = [];
  for (const edit of edits) {
    const site = siteOf(view, edit);
    if (!site) return false;
    const [from, to] = claimOf(edit, site);
    const { story } = site.section;
    if (claims.some((other) => other.site.section.story === story && from <= other.to && other.from <= to))
      return false;
    claims.push({ site, from, to });
  }
  return true;
}

function sitesAt(view: View, { kind, at }: Edit): Site[] {
  const target = locate(view, at);
  return target ? sitesFor(view, kind, "").filter((site) => site.at.paragraph === target.paragraph) : [];
}

function siteOf(view: View, edit: Edit): Site | undefined {
  return sitesAt(view, edit).find((site) => admits(site, edit));
}

function cellsAt({ at }: Site): number {
  const row = rowTokens(at);
  return childrenOf(row, 0).filter((child) => opens(row[child] as Token, "w:tc")).length;
}

function admits(site: Site, edit: Edit): boolean {
  const { span, pin, at } = site;
  const { start, end } = edit.at;
  switch (edit.kind) {
    case "insert-text":
    case "split-paragraph":
      if (start !== end) return false;
      if (span)
        return edit.attach === "next" ? span.start <= start && start < span.end : span.start < end && end <= span.end;
      return pin === "start"
        ? start === 0 && edit.attach === "previous"
        : start === at.paragraph.length && edit.attach === "next";
    case "delete-text":
    case "replace-text":
    case "format-run": {
      if (!span || Math.max(start, span.start) >= Math.min(end, span.end)) return false;
      if (start < span.stretchStart || end > span.stretchEnd) return false;
      const current = span.token.format.rPr ?? [];
      return !("format" in edit) || keyOfAll(withRunFormat(current, edit.format, "removed")) !== keyOfAll(current);
    }
    case "format-paragraph": {
      const current = at.mark.format.pPr ?? [];
      return keyOfAll(withParagraphFormat(current, edit.format)) !== keyOfAll(current);
    }
    case "insert-row":
      return edit.cells.length === cellsAt(site);
    case "join-paragraphs":
    case "insert-paragraph":
    case "delete-paragraph":
    case "delete-row":
      return true;
  }
}
