import { posix } from "node:path";
import JSZip from "jszip";
import { type Node, unescaped } from "./node.js";
import { decodeXml, parseXml, writeXml } from "./xml.js";

export interface PartName {
  /** The name of the zip entry. */
  readonly name: string;
  /** The last segment of the type of the relationship that leads to it. */
  readonly type: string;
}

const fixedDate = new Date(Date.UTC(2020, 0, 1));

function normalised(name: string): string {
  const path = name.replaceAll("\\", "/").replace(/^\/+/, "");
  return path
    .replace(/(%[\da-f]{2})+/gi, (encoded) => Buffer.from(encoded.replaceAll("%", ""), "hex").toString())
    .toLowerCase();
}

/** A package, opened for editing. Parts that nobody asks to edit are copied without being inflated. */
export class Archive {
  private readonly texts = new Map<string, Promise<string>>();
  private readonly edited = new Map<string, Node>();
  private readonly entries: Map<string, string>;

  private constructor(private readonly zip: JSZip) {
    this.entries = new Map(Object.keys(zip.files).map((name) => [normalised(name), name]));
  }

  static async open(bytes: Uint8Array): Promise<Archive> {
    return new Archive(await JSZip.loadAsync(bytes, { createFolders: false }));
  }

  async main(): Promise<PartName> {
    const main = (await this.related("")).find(({ type }) => type === "officeDocument");
    if (!main) throw new Error("the package has no main part");
    return main;
  }

  /** The parts that a part's relationships lead to. The package itself has the empty name. */
  async related(name: string): Promise<PartName[]> {
    const source = normalised(name);
    const folder = posix.dirname(`/${source}`);
    const list = this.entries.get(normalised(posix.join(folder, "_rels", `${posix.basename(source)}.rels`)));
    if (!list) return [];
    const found = new Map<string, PartName>();
    for (const { attributes } of parseXml(await this.text(list)).elements[0]?.elements ?? []) {
      const { Target = "", Type = "", TargetMode } = attributes;
      const entry = this.entries.get(normalised(posix.resolve(folder, unescaped(Target).replaceAll("\\", "/"))));
      if (entry && TargetMode !== "External") found.set(entry, { name: entry, type: posix.basename(Type) });
    }
    return [...found.values()];
  }

  /** The part as it was when the package was opened. */
  text(name: string): Promise<string> {
    let text = this.texts.get(name);
    if (!text) {
      text = (this.zip.files[name] as JSZip.JSZipObject).async("uint8array").then(decodeXml);
      this.texts.set(name, text);
    }
    return text;
  }

  /** The root element of a part, which is written back on saving. */
  async edit(name: string): Promise<Node> {
    if (!this.edited.has(name)) this.edited.set(name, parseXml(await this.text(name)));
    return this.edited.get(name)?.elements[0] as Node;
  }

  async save(): Promise<Uint8Array> {
    for (const [name, holder] of this.edited) {
      const xml = writeXml(holder);
      if (xml !== (await this.text(name)))
        this.zip.file(name, Buffer.from(xml), { date: fixedDate, createFolders: false });
    }
    return this.zip.generateAsync({ type: "nodebuffer", compression: "DEFLATE", compressionOptions: { level: 1 } });
  }
}

export function sameName(a: string, b: string): boolean {
  return normalised(a) === normalised(b);
}
