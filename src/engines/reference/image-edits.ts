import type { EditOf } from "../../base/protocol/edits.js";
import { namespacesOf } from "../ooxml/namespaces.js";
import type { Node } from "../ooxml/node.js";
import { addPart } from "../ooxml/parts.js";
import { parseFragment } from "../ooxml/xml.js";
import { nthInline } from "./address.js";
import type { Editor } from "./editor.js";
import { newRun } from "./new-content.js";
import { Refusal } from "./refusal.js";
import type { Surroundings } from "./surroundings.js";
import { pointAt, put } from "./text-edits.js";

const pngSignature = "89504e470d0a1a0a";
/** Word reads an extent as a signed number of 32 bits. */
const largestExtent = 2 ** 31 - 1;
const pictures = new Set(["w:drawing", "w:pict", "w:object", "x:AlternateContent"]);

export async function insertImage(
  paragraph: Node,
  { at, attach, png, width, height }: EditOf<"insert-image">,
  editor: Editor,
  { archive, part }: Surroundings,
): Promise<void> {
  const content = Buffer.from(png, "base64");
  if (content.toString("hex", 0, 8) !== pngSignature) throw new Refusal("the picture is not a PNG");
  if (Math.max(width, height) > largestExtent) throw new Refusal("the picture is larger than a document can show");
  const { id } = await addPart(archive, part, {
    path: "media/picture.png",
    type: "image",
    contentType: "image/png",
    content,
  });

  const { wp, a, pic, r } = namespacesOf(paragraph);
  const size = `cx="${width}" cy="${height}"`;
  const inline = parseFragment(
    [
      `<wp:inline><wp:extent ${size}/><wp:docPr id="${editor.fresh.drawingId()}" name="Picture"/>`,
      `<a:graphic><a:graphicData uri="${pic}"><pic:pic>`,
      '<pic:nvPicPr><pic:cNvPr id="0" name="Picture"/><pic:cNvPicPr/></pic:nvPicPr>',
      `<pic:blipFill><a:blip r:embed="${id}"/><a:stretch><a:fillRect/></a:stretch></pic:blipFill>`,
      `<pic:spPr><a:xfrm><a:off x="0" y="0"/><a:ext ${size}/></a:xfrm>`,
      '<a:prstGeom prst="rect"><a:avLst/></a:prstGeom></pic:spPr>',
      "</pic:pic></a:graphicData></a:graphic></wp:inline>",
    ].join(""),
    { wp, a, pic, r },
  );
  const point = pointAt(paragraph, at.start, attach, editor);
  const { holder, properties } = point;
  put(point, editor.inserted([newRun(holder, properties, holder.create("drawing", {}, ...inline))]));
}

export function deleteImage(paragraph: Node, { index }: EditOf<"delete-image">, editor: Editor): void {
  const isPicture = ({ name, parent }: Node): boolean => pictures.has(name) && parent?.name === "w:r";
  editor.strikeRun(editor.isolate(nthInline(paragraph, index, "picture", isPicture)));
}
