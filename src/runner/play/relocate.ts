import type { Address, Edit } from "../../base/protocol/edits.js";
import type { RevisionReference, Selector } from "../../base/protocol/requests.js";
import { addressOf } from "../../generators/programs/place-edits.js";
import { editableSections } from "../../generators/programs/sites.js";
import { locate } from "../../oracles/model/apply.js";
import { type Group, groupsIn, type Pending, pendingIn } from "../../oracles/model/pending.js";
import { selectedBy } from "../../oracles/model/selection.js";
import { outlineOf } from "../../oracles/view/outline.js";
import type { View } from "../../oracles/view/view.js";
import { areEligible, suited } from "./eligible.js";

// Another engine numbers revisions and names parts in its own way, and may leave other paragraphs around a target.

/** The edit on its target in this document, where it can be made together with the edits `beside` it. */
export function relocated(view: View, edit: Edit, beside: readonly Edit[] = []): Edit | undefined {
  const candidates = (at: Address): Address[] => (locate(view, at) ? [at] : likeAddresses(view, at));
  const destinations = "to" in edit ? candidates(edit.to).slice(0, 3) : [];
  for (const at of candidates(edit.at)) {
    const here = at === edit.at ? edit : { ...edit, at };
    for (const form of "to" in here ? destinations.map((to) => (to === here.to ? here : { ...here, to })) : [here]) {
      const moved = suited(view, form);
      if (areEligible(view, [...beside, moved])) return moved;
    }
  }
  return undefined;
}

/** Paragraphs with the same text, and failing those the same words around the range. The nearest come first. */
function likeAddresses(view: View, at: Address): Address[] {
  const paragraphs = editableSections(view)
    .filter(({ story }) => story.kind === at.story)
    .flatMap((section) => {
      const elsewhere = Number(section.part.name !== at.part || section.story.id !== (at.note ?? ""));
      return outlineOf(section.story).map((paragraph) => ({ section, paragraph, elsewhere }));
    })
    .filter(({ paragraph }) => !paragraph.table === !at.table)
    .sort(
      (a, b) =>
        a.elsewhere - b.elsewhere ||
        Math.abs(a.paragraph.number - at.paragraph) - Math.abs(b.paragraph.number - at.paragraph),
    );
  const same = paragraphs.filter(({ paragraph }) => paragraph.text === at.paragraphText);
  if (same.length > 0) return same.map(({ section, paragraph }) => addressOf(section, paragraph, at.start, at.end));

  const surroundings = at.prefix + at.quote + at.suffix;
  return paragraphs.flatMap(({ section, paragraph }) => {
    const index = surroundings === "" ? -1 : paragraph.text.indexOf(surroundings);
    if (index < 0) return [];
    const start = [...paragraph.text.slice(0, index + at.prefix.length)].length;
    return [addressOf(section, paragraph, start, start + at.end - at.start)];
  });
}

/** From the closest match down. Kind, author and story must agree in any case. */
const likenesses: readonly ((pending: Pending, wanted: RevisionReference) => boolean)[] = [
  ({ revision, part, text }, wanted) => revision.id === wanted.id && part.name === wanted.part && text === wanted.text,
  ({ text }, wanted) => text === wanted.text,
  ({ text }, wanted) => text !== "" && wanted.text !== "" && (text.includes(wanted.text) || wanted.text.includes(text)),
];

/** The groups that a selector, made for another spelling of the document, stands for in this one. */
export function groupsLike(view: View, select: Selector): Group[] {
  const chosen = new Set("revisions" in select ? [] : selectedBy(view, select));
  let unmatched = "revisions" in select ? select.revisions : [];
  for (const isLike of likenesses) {
    unmatched = unmatched.filter((wanted) => {
      const match = pendingIn(view).find(
        (each) =>
          each.revision.kind === wanted.kind &&
          each.revision.author === wanted.author &&
          each.story.kind === wanted.story &&
          !chosen.has(each.revision) &&
          isLike(each, wanted),
      );
      if (match) chosen.add(match.revision);
      return !match;
    });
  }
  return groupsIn(view).filter((group) => group.some(({ revision }) => chosen.has(revision)));
}

export function selectorKind(select: Selector): "all" | "authors" | "revisions" {
  return "all" in select ? "all" : "authors" in select ? "authors" : "revisions";
}
