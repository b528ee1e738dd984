// Turns an edit that names its place by a phrase into the edits of the adapter protocol.
import { z } from "zod";
import { type Address, type Edit, editSchema } from "../../base/protocol/edits.js";
import { InputError } from "../../base/system/input-error.js";
import { addressOf } from "../../generators/programs/concrete.js";
import { thingsIn } from "../../oracles/view/things.js";
import type { View } from "../../oracles/view/view.js";
import { commentsIn } from "../audit/comments.js";
import { contains } from "../audit/gates/phrases.js";
import { type Named, paragraphNamed } from "./paragraphs.js";

const kinds = [
  "replace-text",
  "insert-text",
  "delete-text",
  "format-run",
  "add-comment",
  "reply-comment",
  "insert-note",
  "insert-field",
  "split-paragraph",
  "join-paragraphs",
  "insert-paragraph",
  "delete-paragraph",
  "format-paragraph",
  "set-style",
  "insert-row",
  "delete-row",
  "format-table",
  "format-cell",
  "insert-toc",
  "insert-image",
] as const;

export const wishSchema = z.object({
  kind: z.enum(kinds),
  in: z.string().describe("The paragraph: its id, or a phrase that no other has"),
  find: z
    .string()
    .optional()
    .describe("Words that stand once in it. An insertion follows them. Without: all of it, or its end"),
  text: z.string().optional().describe("The new text, comment, note or field result. For set-style, the style's name"),
  position: z.enum(["before", "after"]).optional().describe("Of a new paragraph or row. Default after"),
  cells: z
    .array(z.string())
    .optional()
    .describe("Of a new row, or the entries of a table of contents, which goes before the paragraph"),
  format: z
    .record(z.string(), z.union([z.boolean(), z.number(), z.string()]))
    .optional()
    .describe("bold, italic, underline, color, halfPoints; alignment, keepNext; shading"),
  instruction: z.string().optional().describe("A field's code"),
  comment: z.string().optional().describe("A phrase of the comment to answer"),
  image: z.string().optional().describe("A PNG file. It goes at the point"),
});
/** An edit as an agent asks for it. */
export type Wish = z.infer<typeof wishSchema>;

const atPoint = new Set<Wish["kind"]>([
  "insert-text",
  "insert-note",
  "insert-field",
  "split-paragraph",
  "insert-image",
]);
/** In EMU: a pixel at 96 to the inch, and five inches. */
const [pixel, widest] = [9525, 4_572_000];

function rangeOf({ id, paragraph: { text, length } }: Named, words: string | undefined): [number, number] {
  if (words === undefined) return [0, length];
  const [lead = "", ...rest] = text.split(words);
  if (rest.length !== 1)
    throw new InputError(
      `"${words}" stands ${rest.length} times in ${id}, and must stand once. Read it, and give more words.`,
    );
  return [[...lead].length, [...lead].length + [...words].length];
}

function answered(view: View, { id, section: { story }, paragraph }: Named, phrase: string | undefined): object {
  for (const { index, first } of thingsIn(story.tokens, paragraph, "reply-comment")) {
    const found = commentsIn(view).find((each) => story.tokens[first]?.link === `comment ${each.story.id}`);
    if (found && !found.parent && contains(found.text, phrase))
      return { index, comment: { id: found.story.id, author: found.author, text: found.text } };
  }
  throw new InputError(`${id} has no such comment. List them with revisions.`);
}

function pictureOf(name: string, bytes: Uint8Array): object {
  const png = Buffer.from(bytes);
  if (png.toString("latin1", 1, 4) !== "PNG" || png.length < 24)
    throw new InputError(`${name} is no PNG file. Give one that is.`);
  const [width, height] = [png.readUInt32BE(16), png.readUInt32BE(20)];
  const scale = Math.min(pixel, widest / width);
  return { png: png.toString("base64"), width: Math.round(width * scale), height: Math.round(height * scale) };
}

/** `fileNamed` reads a picture. */
export function editFor(view: View, wish: Wish, fileNamed: (name: string) => Uint8Array): Edit {
  const { kind, find, text, position = "after", cells, format, instruction, image = "" } = wish;
  const named = paragraphNamed(view, wish.in);
  const [start, end] = rangeOf(named, find);
  const at: Address = addressOf(named.section, named.paragraph, atPoint.has(kind) ? end : start, end);
  const parsed = editSchema.safeParse({
    ...{
      kind,
      at,
      text,
      position,
      cells,
      format,
      instruction,
      attach: "previous",
      type: "footnote",
      style: text,
      entries: cells,
    },
    ...(kind === "reply-comment" && answered(view, named, wish.comment)),
    ...(kind === "insert-image" && pictureOf(image, fileNamed(image))),
  });
  const lacking = parsed.error?.issues.map(({ path, message }) => `${path.join(".")}: ${message}`);
  if (!parsed.success) throw new InputError(`${kind} cannot be made so. ${lacking?.join("; ")}.`);
  const ignored = Object.keys(format ?? {}).filter((key) => "format" in parsed.data && !(key in parsed.data.format));
  if (ignored.length > 0) throw new InputError(`${kind} cannot set ${ignored.join(", ")}. Leave that out.`);
  return parsed.data;
}
