import { packInline } from "../../generators/corpus/inline.js";

const png = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGM4AQAAygDJmcpdfgAAAABJRU5ErkJggg==";
const gif = "R0lGODlhAQABAIAAAMjIyAAAACwAAAAAAQABAAACAkQBADs=";

/** One grey pixel: a flat quantisation table, one code in each Huffman table, and a block of zeros. */
const jpeg = [
  `ffd8ffdb004300${"01".repeat(64)}`,
  "ffc0000b080001000101011100",
  ...["00", "10"].map((table) => `ffc40014${table}01${"00".repeat(16)}`),
  "ffda0008010100003f003fffd9",
].join("");

/** What takes the place of a part that is not markup. The ordinal keeps two pictures apart. */
export async function placeholderFor(name: string, ordinal: number): Promise<Uint8Array> {
  const picture = (bytes: Buffer): Buffer => Buffer.concat([bytes, Buffer.from(String(ordinal))]);
  const text = `placeholder ${ordinal}`;
  switch (name.slice(name.lastIndexOf(".") + 1).toLowerCase()) {
    // Readers go by a picture's first bytes, not by its name.
    case "png":
    case "bmp":
    case "tif":
    case "tiff":
    case "emf":
    case "wmf":
      return picture(Buffer.from(png, "base64"));
    case "gif":
      return picture(Buffer.from(gif, "base64"));
    case "jpg":
    case "jpeg":
      return picture(Buffer.from(jpeg, "hex"));
    case "svg":
      return Buffer.from(`<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"><desc>${text}</desc></svg>`);
    case "docx":
    case "docm":
      return packInline({ body: `<w:p><w:r><w:t>${text}</w:t></w:r></w:p>` });
    case "rtf":
      return Buffer.from(`{\\rtf1 ${text}}`);
    case "xml":
    case "htm":
    case "html":
    case "xhtml":
      return Buffer.from(`<html><body><p>${text}</p></body></html>`);
    default:
      return Buffer.from(text);
  }
}
