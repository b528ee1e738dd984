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

interface Listing {
  /** The name of each entry, by its normal form. */
  readonly entries: ReadonlyMap<string, string>;
  /** The parts that have been inflated and decoded so far. */
  readonly texts: Map<string, Promise<string>>;
}

/** What is known of recent packages, by their hash. One file gets many requests. */
const listings = new LRUCache<string, Listing>({ max: 16 });

function hashOf(bytes: Uint8Array): string {
  return createHash("sha1").update(bytes).digest("base64");
}

/** Given a Buffer, jszip copies it byte by byte. */
function plain(bytes: Uint8Array): Uint8Array {
  return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

function load(bytes: Uint8Array): Promise<JSZip> {
  return JSZip.loadAsync(plain(bytes), { createFolders: false });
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
  /** The parts that were added since it was opened, by the normal form of their names. */
  private readonly added = new Map<string, { name: string; content: string | Uint8Array }>();

  private constructor(
    private readonly bytes: Uint8Array,
    private readonly listing: Listing,
    private loaded: Promise<JSZip> | undefined,
  ) {}

  static async open(bytes: Uint8Array): Promise<Archive> {
    const hash = hashOf(bytes);
    const known = listings.get(hash);
    if (known) return new Archive(bytes, known, undefined);
    const loaded = load(bytes);
    const entries = new Map(Object.keys((await loaded).files).map((name) => [normalised(name), name]));
    const listing: Listing = { entries, texts: new Map() };
    listings.set(hash, listing);
    return new Archive(bytes, listing, loaded);
  }

  async main(): Promise<PartName> {
    const main = (await this.related("")).find(({ type }) => type === "officeDocument");
    if (!main) throw new Error("the package has no main part");
    return main;
  }

  /** The parts that a part's relationships lead to. The package itself has the empty name. */
  async related(name: string): Promise<PartName[]> {
    const folder = posix.dirname(`/${normalised(name)}`);
    const list = this.entry(relationshipsName(name));
    if (!list) return [];
    const found = new Map<string, PartName>();
    for (const { attributes } of (await this.read(list)).elements) {
      const { Id = "", Target = "", Type = "", TargetMode } = attributes;
      const entry = this.entry(posix.resolve(folder, unescaped(Target).replaceAll("\\", "/")));
      if (entry && TargetMode !== "External") found.set(entry, { name: entry, type: posix.basename(Type), id: Id });
    }
    return [...found.values()];
  }

  /** How the zip spells a name, if it has such an entry. */
  entry(name: string): string | undefined {
    return this.listing.entries.get(normalised(name)) ?? this.added.get(normalised(name))?.name;
  }

  add(name: string, content: string | Uint8Array): void {
    this.added.set(normalised(name), { name, content });
  }

  /** The part as it was when the package was opened, or when it was added. */
  text(name: string): Promise<string> {
    const added = this.added.get(normalised(name))?.content;
    if (typeof added === "string") return Promise.resolve(added);
    let text = this.listing.texts.get(name);
    if (!text) {
      text = this.zip()
        .then(({ files }) => (files[name] as JSZip.JSZipObject).async("uint8array"))
        .then(decodeXml);
      this.listing.texts.set(name, text);
    }
    return text;
  }

  /** The root element of a part as it is now. It must not be changed. */
  async read(name: string): Promise<Node> {
    return (this.edited.get(name) ?? parseXml(await this.text(name))).elements[0] as Node;
  }

  /** The root element of a part, which is written back on saving. */
  async edit(name: string): Promise<Node> {
    if (!this.edited.has(name)) this.edited.set(name, parseXml(await this.text(name)));
    return this.edited.get(name)?.elements[0] as Node;
  }

  /** A package in which no part changed is given back as it came. */
  async save(): Promise<Uint8Array> {
    const changed = new Map([...this.added.values()].map(({ name, content }) => [name, content]));
    for (const [name, holder] of this.edited) {
      const xml = writeXml(holder);
      if (xml !== (await this.text(name))) changed.set(name, xml);
    }
    if (changed.size === 0) return new Uint8Array(this.bytes);

    const zip = await this.zip();
    const texts = new Map(this.listing.texts);
    const entries = new Map(this.listing.entries);
    for (const [name, content] of changed) {
      zip.file(name, plain(Buffer.from(content)), { date: fixedDate, createFolders: false });
      entries.set(normalised(name), name);
      if (typeof content === "string") texts.set(name, Promise.resolve(content));
    }
    const bytes = await zip.generateAsync({
      type: "uint8array",
      compression: "DEFLATE",
      compressionOptions: { level: 1 },
    });
    listings.set(hashOf(bytes), { entries, texts });
    return bytes;
  }

  private zip(): Promise<JSZip> {
    this.loaded ??= load(this.bytes);
    return this.loaded;
  }
}

export function sameName(a: string, b: string): boolean {
  return normalised(a) === normalised(b);
}

export function relationshipsName(part: string): string {
  const path = part.replaceAll("\\", "/").replace(/^\/+/, "");
  return posix.join(posix.dirname(path), "_rels", `${posix.basename(path)}.rels`);
}
