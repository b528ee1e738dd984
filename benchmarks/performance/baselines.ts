import { XMLBuilder, XMLParser } from "fast-xml-parser";
import JSZip from "jszip";
import libreoffice from "libreoffice-convert";
import type { Installation } from "../../dist/base/system/find-libreoffice.js";

const lossless = {
  preserveOrder: true,
  ignoreAttributes: false,
  trimValues: false,
  parseTagValue: false,
  processEntities: false,
  maxNestedTags: 1000,
};

/** The least that an engine on these two libraries does for one request. */
export async function openAndSave(bytes: Uint8Array, mainPart: string): Promise<Buffer> {
  const zip = await JSZip.loadAsync(bytes);
  const xml = await (zip.file(mainPart) as JSZip.JSZipObject).async("string");
  zip.file(mainPart, new XMLBuilder(lossless).build(new XMLParser(lossless).parse(xml)));
  return zip.generateAsync({ type: "nodebuffer", compression: "DEFLATE" });
}

/** One call of the package as it comes, to plain text, which is its cheapest format. A failure costs its time too. */
export function convertOnce({ soffice }: Installation, bytes: Buffer): Promise<void> {
  const options = { fileName: "document.docx", sofficeBinaryPaths: [soffice], asyncOptions: { times: 1 } };
  return new Promise((resolve) => libreoffice.convertWithOptions(bytes, "txt", undefined, options, () => resolve()));
}
