import { type Capabilities, everyCapability } from "../../base/protocol/capabilities.js";
import { type Address, type Edit, type EditKind, editSchema } from "../../base/protocol/edits.js";
import type { ApplyRequest, Request } from "../../base/protocol/requests.js";
import { outlineOf } from "../../oracles/view/outline.js";
import type { Section } from "../../oracles/view/sections.js";
import type { View } from "../../oracles/view/view.js";
import type { Impossibility } from "./program.js";
import { editableSections } from "./sites.js";

const nowhere = "⟦words that no document holds⟧";

/** The nearest sort that an engine can be sent. */
export function declaredSort(
  sort: Impossibility,
  { verbs, edits, modes, stories, selectors, batch }: Capabilities,
): Impossibility | undefined {
  const selects = verbs.includes("resolve") && selectors.includes("revisions");
  const applies = verbs.includes("apply") && modes.length > 0 && stories.includes("body") && edits.length > 0;
  if (!applies) return selects ? "unknown-revision" : undefined;
  const isDeclared = sort === "unknown-revision" ? selects : sort !== "half-impossible-batch" || batch;
  return isDeclared ? sort : "missing-paragraph";
}

function editAt(at: Address, kind: EditKind): Edit {
  const edit = { kind, at, text: "anything", attach: "next", position: "after", cells: ["anything"] };
  return editSchema.parse({ ...edit, format: { bold: true, keepNext: true } });
}

/** A request that cannot be met, whichever of an address's redundant forms an engine goes by. */
export function impossibleRequest(
  view: View,
  sort: Impossibility,
  possible: ApplyRequest,
  { edits: kinds, batch }: Pick<Capabilities, "edits" | "batch"> = everyCapability,
): Request {
  const kind = kinds.includes("replace-text") ? "replace-text" : (kinds[0] as EditKind);
  // Only an edit of a range has to go by its quote. For any other, the paragraph itself must be missing.
  const quotesRange = ["replace-text", "delete-text", "format-run"].includes(kind);
  const { story, part } = editableSections(view)[0] as Section;
  const outline = outlineOf(story);
  const absent = (paragraph: number): Edit => {
    const start = (outline[paragraph]?.length ?? 0) + 50;
    const at: Address = {
      story: "body",
      part: part.name,
      paragraph,
      paragraphText: nowhere,
      start,
      end: start + nowhere.length,
      quote: nowhere,
      prefix: "",
      suffix: "",
    };
    return editAt(at, kind);
  };
  const missingParagraph = (): Edit => absent(outline.length + 7);

  switch (sort) {
    case "absent-text":
      return { ...possible, edits: [quotesRange ? absent(0) : missingParagraph()] };
    case "missing-paragraph":
      return { ...possible, edits: [missingParagraph()] };
    case "half-impossible-batch":
      return { ...possible, edits: [...(batch ? possible.edits : []), missingParagraph()] };
    case "illegal-character": {
      const typing = possible.edits.find((edit) => "text" in edit);
      return { ...possible, edits: [typing ? { ...typing, text: "null \u0000 character" } : missingParagraph()] };
    }
    case "unknown-revision": {
      const revisions = [
        { id: "1999999999", kind: "ins", author: "Nobody", story: "body", part: part.name, text: nowhere },
      ];
      return { verb: "resolve", decision: "accept", select: { revisions } };
    }
  }
}
