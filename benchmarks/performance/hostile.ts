import JSZip from "jszip";
import { redline } from "./redline.js";

async function withBody(change: (xml: string) => string): Promise<Buffer> {
  const zip = await JSZip.loadAsync(await redline(1));
  zip.file("word/document.xml", change(await (zip.file("word/document.xml") as JSZip.JSZipObject).async("string")));
  return zip.generateAsync({ type: "nodebuffer", compression: "DEFLATE" });
}

const entities = Array.from({ length: 10 }, (_, at) => `<!ENTITY e${at + 1} "${`&e${at};`.repeat(10)}">`).join("");

export const hostileFiles: Record<string, () => Promise<Buffer>> = {
  "a zip bomb": () => withBody((xml) => xml + " ".repeat(200 * 2 ** 20)),
  "a million nested elements": () =>
    withBody((xml) => xml.replace("<w:body>", `$&${"<w:sdt>".repeat(1e6)}${"</w:sdt>".repeat(1e6)}`)),
  "an entity bomb": () =>
    withBody((xml) =>
      xml.replace("<w:document", `<!DOCTYPE d [<!ENTITY e0 "a">${entities}]>$&`).replace("sixty", "&e10;"),
    ),
};
