// The rules for the authors and dates of revisions and comments.
import { type Element, element } from "../view/element.js";
import { revision, withoutSeconds } from "../view/revision.js";
import type { Token } from "../view/token.js";

type Note = (hidden: string) => void;

const attributesOf = { author: ["w:author", "w:initials"], date: ["w:date", "w16du:dateUtc"] };

/** `change` gives the empty text for a value that is to go. */
function mapStamps(original: Token, field: "author" | "date", change: (value: string) => string, note: Note): Token {
  const changed = (from: Element): Element | undefined => {
    const kept = Object.entries(from.attributes).flatMap(([name, value]) => {
      if (!attributesOf[field].includes(name)) return [[name, value]];
      return change(value) ? [[name, change(value)]] : [];
    });
    return kept.length > 0 ? element(from.name, Object.fromEntries(kept)) : undefined;
  };
  if (original.kind === "open" && original.element.name === "w:comment") {
    note(original.element.attributes[`w:${field}`] ?? "");
    return { ...original, element: changed(original.element) ?? element("w:comment") };
  }
  if (original.revisions.length === 0) return original;
  const revisions = original.revisions.map((each) => {
    note(each[field]);
    return revision({ ...each, [field]: change(each[field]), details: each.details && changed(each.details) });
  });
  return { ...original, revisions };
}

export function masked(original: Token, field: "author" | "date", note: Note): Token {
  return mapStamps(original, field, () => "", note);
}

export function toTheMinute(original: Token, note: Note): Token {
  return mapStamps(original, "date", withoutSeconds, (date) => date !== withoutSeconds(date) && note(date));
}
