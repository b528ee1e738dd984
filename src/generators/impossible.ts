import { outlineOf } from "../oracles/view/outline.js";
import type { Section } from "../oracles/view/sections.js";
import type { View } from "../oracles/view/view.js";
import type { Address, Edit } from "../protocol/edits.js";
import type { ApplyRequest, Request } from "../protocol/requests.js";
import type { Impossibility } from "./program.js";
import { editableSections } from "./sites.js";

const nowhere = "⟦words that no document holds⟧";

/** A request that cannot be met, whichever of an address's redundant forms an engine goes by. */
export function impossibleRequest(view: View, sort: Impossibility, possible: ApplyRequest): Request {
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
    return { kind: "replace-text", at, text: "anything" };
  };
  const missingParagraph = absent(outline.length + 7);

  switch (sort) {
    case "absent-text":
      return { ...possible, edits: [absent(0)] };
    case "missing-paragraph":
      return { ...possible, edits: [missingParagraph] };
    case "half-impossible-batch":
      return { ...possible, edits: [...possible.edits, missingParagraph] };
    case "illegal-character": {
      const typing = possible.edits.find((edit) => "text" in edit);
      return { ...possible, edits: [typing ? { ...typing, text: "null \u0000 character" } : missingParagraph] };
    }
    case "unknown-revision": {
      const revisions = [
        { id: "1999999999", kind: "ins", author: "Nobody", story: "body", part: part.name, text: nowhere },
      ];
      return { verb: "resolve", decision: "accept", select: { revisions } };
    }
  }
}
