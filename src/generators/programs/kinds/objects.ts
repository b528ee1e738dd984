import type { EditKind } from "../../../base/protocol/edits.js";
import { fixtures } from "../payloads.js";
import type { Group, Kind, Kinds } from "./kind.js";

const dot = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";

type Deletion = `delete-${"note" | "hyperlink" | "image" | "field" | "control"}`;

function deletionOf<Name extends Deletion>(
  thing: string,
  group: Group,
  share: number,
  suppliedBy: EditKind,
): Kind<Name> {
  return {
    shape: "thing",
    groups: [group],
    share,
    suppliedBy,
    noun: "deletion",
    draw: ({ at, index }) => ({ at, index }) as never,
    samples: ({ at }) => [{ at, index: 0 } as never],
    phrase: (_, { place }) => `deletes ${thing}${place}`,
  };
}

/** Comments, notes, links, pictures, fields and content controls. */
export const objectKinds: Kinds<
  | Deletion
  | `insert-${"note" | "hyperlink" | "image" | "field" | "toc" | "control"}`
  | `${"add" | "reply" | "delete"}-comment`
> = {
  // A comment is not what gets accepted or rejected, so its noun is the redline.
  "add-comment": {
    shape: "range",
    groups: ["comment"],
    stories: "body",
    noun: "redline",
    draw: ({ range, line }) => ({ at: range(), text: line }),
    samples: ({ range, comment }) => [{ at: range, text: comment.text }],
    phrase: (_, { quote, place }) => `comments on ${quote}${place}`,
  },
  "reply-comment": {
    shape: "thing",
    groups: ["comment"],
    stories: "body",
    share: 1,
    suppliedBy: "add-comment",
    noun: "redline",
    draw: ({ at, index, comment, line }) => ({ at, index, comment: comment(), text: line }),
    samples: ({ at, comment }) => [{ at, index: 0, comment, text: "It is." }],
    phrase: (_, { place }) => `replies to a comment${place}`,
  },
  "delete-comment": {
    shape: "thing",
    groups: ["comment"],
    stories: "body",
    share: 2,
    suppliedBy: "add-comment",
    noun: "redline",
    draw: ({ at, index, comment }) => ({ at, index, comment: comment() }),
    samples: ({ at, comment }) => [{ at, index: 0, comment }],
    phrase: (_, { place }) => `deletes a comment${place}`,
  },
  "insert-note": {
    shape: "point",
    groups: ["object"],
    stories: "body",
    noun: "insertion",
    draw: ({ point, oneOf, line }) => ({
      ...point(),
      type: oneOf(["footnote", "footnote", "endnote"] as const),
      text: line,
    }),
    samples: ({ point }) =>
      (["footnote", "endnote"] as const).map((type) => ({ ...point, type, text: "Working days." })),
    phrase: ({ type }, { point, place }) => `inserts ${type === "endnote" ? "an" : "a"} ${type}${point}${place}`,
  },
  "delete-note": { ...deletionOf("a note", "object", 2, "insert-note"), stories: "body" },
  "insert-hyperlink": {
    shape: "point",
    groups: ["link"],
    noun: "insertion",
    draw: ({ point, oneOf, line }) => ({ ...point(), text: line, url: oneOf(fixtures.urls) }),
    samples: ({ point }) => [{ ...point, text: "the agreed ", url: "https://example.com/terms" }],
    phrase: (_, { point, place }) => `inserts a link${point}${place}`,
  },
  "delete-hyperlink": deletionOf("a link", "link", 4, "insert-hyperlink"),
  "insert-image": {
    shape: "point",
    groups: ["object"],
    noun: "insertion",
    draw: ({ point, oneOf }) => ({ ...point(), png: fixtures.png, width: oneOf([190500, 381000]), height: 190500 }),
    samples: ({ point }) => [{ ...point, png: dot, width: 127000, height: 127000 }],
    phrase: (_, { point, place }) => `inserts a picture${point}${place}`,
  },
  "delete-image": deletionOf("a picture", "object", 1, "insert-image"),
  "insert-field": {
    shape: "point",
    groups: ["link"],
    noun: "insertion",
    draw: ({ point, oneOf }) => ({
      ...point(),
      instruction: oneOf(fixtures.instructions),
      text: oneOf(["7", "12", "3"]),
    }),
    samples: ({ point }) => [{ ...point, instruction: " PAGE ", text: "1" }],
    phrase: (_, { point, place }) => `inserts a field${point}${place}`,
  },
  "insert-toc": {
    shape: "paragraph",
    groups: ["link"],
    stories: "body",
    noun: "insertion",
    draw: ({ at, line, side }) => ({
      at,
      instruction: fixtures.contents,
      entries: [`${line}\t1`, ...(side ? ["pursuant\t2"] : [])],
    }),
    samples: ({ at }) => [{ at, instruction: " TOC ", entries: ["Payment", "Delivery"] }],
    phrase: (_, { paragraph }) => `inserts a table of contents before ${paragraph}`,
  },
  "delete-field": { ...deletionOf("a field", "link", 1, "insert-field"), claims: "neighbours" },
  "insert-control": {
    shape: "point",
    groups: ["object"],
    noun: "insertion",
    draw: ({ point, oneOf, text }) => ({ ...point(), tag: oneOf(fixtures.tags), text }),
    samples: ({ point }) => [{ ...point, tag: "term", text: "about " }],
    phrase: (_, { point, place }) => `inserts a content control${point}${place}`,
  },
  "delete-control": deletionOf("a content control", "object", 3, "insert-control"),
};
