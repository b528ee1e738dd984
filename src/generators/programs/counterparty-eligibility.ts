import { isOn } from "../../oracles/view/element.js";
import { outlineOf, type Paragraph } from "../../oracles/view/outline.js";
import { partWithRole, type View } from "../../oracles/view/view.js";
import type { AbstractEdit } from "./program.js";
import type { Site } from "./sites.js";

interface Shape {
  readonly view: View;
  readonly edit: Pick<AbstractEdit, "kind" | "side">;
  readonly site: Site;
}

function following({ site: { section, at } }: Shape): Paragraph | undefined {
  const isParagraph = at.next.kind === "mark" || at.next.level !== "block";
  return isParagraph ? outlineOf(section.story)[at.paragraph.number + 1] : undefined;
}

const insertsAfter = ({ edit }: Shape): boolean => edit.kind === "insert-paragraph" && !edit.side;

/** Shapes at which a word processor makes another edit than the one asked for. docs/guides/counterparty.md gives the reasons. */
const counterpartyExclusions: Readonly<Record<string, (shape: Shape) => boolean>> = {
  "smart-cut-space": (shape) => shape.edit.kind === "delete-paragraph" && following(shape)?.text[0] === " ",
  "insert-before-empty": (shape) => insertsAfter(shape) && following(shape)?.length === 0,
  "insert-before-marker": (shape) => {
    const { storyTokens, paragraph } = shape.site.at;
    const next = storyTokens[paragraph.mark + 1];
    return insertsAfter(shape) && next?.kind === "marker" && next.level === "block";
  },
  "formatting-untracked": ({ view, edit }) =>
    /^(format|set)-/.test(edit.kind) &&
    isOn(partWithRole(view, "settings")?.stories[0]?.tokens[0]?.element.children, "w:doNotTrackFormatting"),
  "deletion-in-plain-control": ({ edit, site: { at, span } }) =>
    (edit.kind === "delete-text" || edit.kind === "replace-text") &&
    [...at.controls, ...(span?.controls ?? [])].includes("plain-text"),
};

export const counterpartyExclusionNames: readonly string[] = Object.keys(counterpartyExclusions);

/** The first rule that keeps a counterparty from this edit at this site. */
export function unfitForCounterparty(view: View, edit: Shape["edit"], site: Site): string | undefined {
  return counterpartyExclusionNames.find((name) => counterpartyExclusions[name]?.({ view, edit, site }));
}
