import { posix } from "node:path";
import { LRUCache } from "lru-cache";
import { decodeXml } from "../../base/decoding.js";
import { type Node, unescaped } from "./node.js";
import { revisionTag } from "./vocabulary.js";
import { parseXml, writeXml } from "./xml.js";
import { filesOf, type Packed, packed, unpacked, zipOf } from "./zip.js";

export interface PartName {
  /** The name of the zip entry. */
  readonly name: string;
  /** The id of the relationship that leads to it, and the last segment of its type. */
  readonly id: string;
  readonly type: string;
}

interface Decoded {
  readonly data: Buffer;
  readonly text: string;
  /** For reading only. */
  root?: Node;
  hasRevisions?: boolean;
}

/** Decoded parts, with their packed bytes. Most are the same in every request of a lifecycle. */
const known = new LRUCache<string, Decoded>({
  maxSize: 4 * 2 ** 20,
  // However long the main part is, a few versions of it are kept.
  sizeCalculation: ({ text }) => Math.min(text.length + 200, 2 ** 20),
});

function keyOf({ checksum, size, isDeflated }: Packed): string {
  return `${isDeflated} ${checksum} ${size}`;
}

function remembered(file: Packed, text: string): Decoded {
  const decoded = { data: Buffer.from(file.data), text };
  known.set(keyOf(file), decoded);
  return decoded;
}

function normalised(name: string): string {
  if (!/^\/|[\\%]/.test(name)) return name.toLowerCase();
  const path = name.replaceAll("\\", "/").replace(/^\/+/, "");
  return path
    .replace(/(%[\da-f]{2})+/gi, (encoded) => Buffer.from(encoded.replaceAll("%", ""), "hex").toString())
    .toLowerCase();
}

const knownLinks = new WeakMap<Node, { folder: string; targets: PartName[] }>();

function targetsIn(relationships: Node, folder: string): PartName[] {
  return relationships.elements.flatMap(({ attributes: { Id = "", Target = "", Type = "", TargetMode } }) => {
    if (TargetMode === "External") return [];
    const name = posix.resolve(folder, unescaped(Target).replaceAll("\\", "/")).slice(1);
    return { name, type: posix.basename(Type), id: Id };
  });
}

/** A package, opened for editing. Parts that nobody asks to edit are copied without being inflated. */
export class Archive {
  private readonly edited = new Map<string, Node>();
  /** The parts that were added since it was opened, by the normal form of their names. */
  private readonly added = new Map<string, { name: string; content: string | Uint8Array }>();

  private readonly removed = new Set<string>();
  private readonly files: Map<string, Packed>;
  /** The name of each entry, by its normal form. */
  private readonly entries: ReadonlyMap<string, string>;
  private readonly decoded = new Map<string, Decoded>();

  private constructor(private readonly bytes: Uint8Array) {
    this.files = filesOf(bytes);
    this.entries = new Map([...this.files.keys()].map((name) => [normalised(name), name]));
  }

  static async open(bytes: Uint8Array): Promise<Archive> {
    return new Archive(bytes);
  }

  async main(): Promise<PartName> {
    const main = (await this.related("")).find(({ type }) => type === "officeDocument");
    if (!main) throw new Error("the package has no main part");
    return main;
  }

  /** The parts that a part's relationships lead to. The package itself has the empty name. */
  async related(name: string): Promise<PartName[]> {
    const list = this.entry(relationshipsName(name));
    if (!list) return [];
    const isAsOpened = !this.edited.has(list);
    const [root, folder] = [this.root(list), posix.dirname(`/${normalised(name)}`)];
    let links = isAsOpened ? knownLinks.get(root) : undefined;
    if (links?.folder !== folder) links = { folder, targets: targetsIn(root, folder) };
    if (isAsOpened) knownLinks.set(root, links);
    const found = new Map<string, PartName>();
    for (const target of links.targets) {
      const entry = this.entry(target.name);
      if (entry) found.set(entry, { ...target, name: entry });
    }
    return [...found.values()];
  }

  /** How the zip spells a name, if it has such an entry. */
  entry(name: string): string | undefined {
    return this.entries.get(normalised(name)) ?? this.added.get(normalised(name))?.name;
  }

  add(name: string, content: string | Uint8Array): void {
    this.added.set(normalised(name), { name, content });
  }

  remove(name: string): void {
    this.removed.add(name);
  }

  /** The names of all entries that were there when the package was opened, and still are. */
  names(): string[] {
    return [...this.files.keys()].filter((name) => !this.removed.has(name));
  }

  /** The part as it was when the package was opened, or when it was added. */
  async text(name: string): Promise<string> {
    return this.opened(name).text;
  }

  /** Whether both packages had that entry when they were opened, with the same content. */
  hasSame(name: string, other: Archive): boolean {
    const [ours, theirs] = [this.files.get(name), other.files.get(name)];
    if (!ours || !theirs) return false;
    return Buffer.compare(ours.data, theirs.data) === 0 || Buffer.compare(unpacked(ours), unpacked(theirs)) === 0;
  }

  /** False only if the part had no revision when the package was opened. */
  mayHaveRevisions(name: string): boolean {
    const part = this.opened(name);
    part.hasRevisions ??= revisionTag.test(part.text);
    return part.hasRevisions;
  }

  /** The root element of a part as it is now. It must not be changed. */
  async read(name: string): Promise<Node> {
    return this.root(name);
  }

  /** The same, for a caller that cannot wait. */
  root(name: string): Node {
    const edited = this.edited.get(name);
    if (edited) return edited.elements[0] as Node;
    const part = this.opened(name);
    part.root ??= parseXml(part.text, "lazily").elements[0] as Node;
    return part.root;
  }

  /** The root element of a part, which is written back on saving. */
  async edit(name: string): Promise<Node> {
    if (!this.edited.has(name)) this.edited.set(name, parseXml(await this.text(name), "lazily"));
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

    const files = new Map(this.files);
    for (const [name, content] of changed) {
      const file = packed(content);
      files.set(name, file);
      if (typeof content === "string") remembered(file, content);
    }
    for (const name of this.removed) files.delete(name);
    return zipOf(files);
  }

  private opened(name: string): Omit<Decoded, "data"> {
    const added = this.added.get(normalised(name))?.content;
    if (typeof added === "string") return { text: added };
    let part = this.decoded.get(name);
    if (!part) {
      const file = this.files.get(name) as Packed;
      const earlier = known.get(keyOf(file));
      part = earlier?.data.equals(file.data) ? earlier : remembered(file, decodeXml(unpacked(file)));
      this.decoded.set(name, part);
    }
    return part;
  }
}

export function sameName(a: string, b: string): boolean {
  return normalised(a) === normalised(b);
}

export function relationshipsName(part: string): string {
  const path = part.replaceAll("\\", "/").replace(/^\/+/, "");
  return posix.join(posix.dirname(path), "_rels", `${posix.basename(path)}.rels`);
}
