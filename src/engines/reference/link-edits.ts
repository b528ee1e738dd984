import type { EditOf } from "../../base/protocol/edits.js";
import { prefixOn } from "../ooxml/namespaces.js";
import type { Node } from "../ooxml/node.js";
import { relate } from "../ooxml/parts.js";
import { inlineAncestors } from "../ooxml/vocabulary.js";
import { nthInline } from "./address.js";
import type { Editor } from "./editor.js";
import { requireWritable } from "./new-content.js";
import { Refusal } from "./refusal.js";
import { strikeAll } from "./strike.js";
import type { Surroundings } from "./surroundings.js";
import { pointAt, put } from "./text-edits.js";

export async function insertHyperlink(
  paragraph: Node,
  { at, attach, text, url }: EditOf<"insert-hyperlink">,
  editor: Editor,
  { archive, part }: Surroundings,
): Promise<void> {
  if (text === "" || url === "") throw new Refusal("a link needs a text and a URL");
  const point = pointAt(paragraph, at.start, attach, editor);
  const link = point.holder.create("hyperlink", {}, ...editor.type(point.holder, text, point.properties));
  put(point, [link]);
  if (inlineAncestors(link).some(({ name }) => name === "w:hyperlink")) throw new Refusal("the place is inside a link");
  const target = { Target: requireWritable(url, "the URL"), TargetMode: "External" } as const;
  link.attributes[`${prefixOn(link, "r")}:id`] = await relate(archive, part, "hyperlink", target);
}

export function deleteHyperlink(paragraph: Node, { index }: EditOf<"delete-hyperlink">, editor: Editor): void {
  strikeAll(
    nthInline(paragraph, index, "link", ({ name }) => name === "w:hyperlink"),
    editor,
  );
}
