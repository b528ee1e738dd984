import { createHash } from "node:crypto";
import { posix } from "node:path";
import JSZip from "jszip";
import { LRUCache } from "lru-cache";
import { type Node, unescaped } from "./node.js";
import { decodeXml, parseXml, writeXml } from "./xml.js";

export interface PartName {
  /** The name of the zip entry. */
  readonly name: string;
  /** The id of the relationship that leads to it, and the last segment of its type. */
  readonly id: string;
  readonly type: string;
}

const fixedDate = new Date(Date.UTC(2020, 0, 1));

type Texts = Map<string, Promise<string>>;

/** The parts of recent packages, inflated and decoded, by the hash of the package. One file gets many requests. */
const recentTexts = new LRUCache<string, Texts>({ max: 16 });

function hashOf(bytes: Uint8Array): string {
  return createHash("sha1").update(bytes).digest("base64");
}

function normalised(name: string): string {
  const path = name.replaceAll("\\", "/").replace(/^\/+/, "");
  return path
    .replace(/(%[\da-f]{2})+/gi, (encoded) => Buffer.from(encoded.replaceAll("%", ""), "hex").toString())
    .toLowerCase();
}

/** A package, opened for editing. Parts that nobody asks to edit are copied without being inflated. */
export class Archive {
  private readonly edited = new Map<string, Node>();
  private readonly entries: Map<string, string>;

  private constructor(
    private readonly zip: JSZip,
    private readonly texts: Texts,
  ) {
    this.entries = new Map(Object.keys(zip.files).map((name) => [normalised(name), name]));
  }

  static async open(bytes: Uint8Array): Promise<Archive> {
    const hash = hashOf(bytes);
    const texts = recentTexts.get(hash) ?? new Map();
    recentTexts.set(hash, texts);
    // Given a Buffer, jszip copies every entry byte by byte.
    const plain = new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength);
    return new Archive(await JSZip.loadAsync(plain, { createFolders: false }), texts);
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
      const { Id = "", Target = "", Type = "", TargetMode } = attributes;
      const entry = this.entries.get(normalised(posix.resolve(folder, unescaped(Target).replaceAll("\\", "/"))));
      if (entry && TargetMode !== "External") found.set(entry, { name: entry, type: posix.basename(Type), id: Id });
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
    const texts = new Map(this.texts);
    for (const [name, holder] of this.edited) {
      const xml = writeXml(holder);
      if (xml === (await this.text(name))) continue;
      this.zip.file(name, new TextEncoder().encode(xml), { date: fixedDate, createFolders: false });
      texts.set(name, Promise.resolve(xml));
    }
    const bytes = await this.zip.generateAsync({
      type: "uint8array",
      compression: "DEFLATE",
      compressionOptions: { level: 1 },
    });
    recentTexts.set(hashOf(bytes), texts);
    return bytes;
  }
}

export function sameName(a: string, b: string): boolean {
  return normalised(a) === normalised(b);
}
