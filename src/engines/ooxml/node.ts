/** The namespace of each prefix in force. The default namespace has the empty prefix. */
export type Scope = Readonly<Record<string, string>>;

const families: Readonly<Record<string, string>> = {
  "http://schemas.openxmlformats.org/wordprocessingml/2006/main": "w",
  "http://purl.oclc.org/ooxml/wordprocessingml/main": "w",
  "http://schemas.openxmlformats.org/officeDocument/2006/math": "m",
  "http://purl.oclc.org/ooxml/officeDocument/math": "m",
};

function isWordNamespace(uri: string | undefined): boolean {
  return families[uri ?? ""] === "w";
}

export function nameIn(scope: Scope, tag: string): string {
  const colon = tag.indexOf(":");
  return `${families[scope[colon < 0 ? "" : tag.slice(0, colon)] ?? ""] ?? "x"}:${tag.slice(colon + 1)}`;
}

const entities: Readonly<Record<string, string>> = { lt: "<", gt: ">", amp: "&", quot: '"', apos: "'" };

export function unescaped(raw: string): string {
  if (!raw.includes("&")) return raw;
  return raw.replace(/&(?:#x([\da-f]+)|#(\d+)|(\w+));/gi, (whole, hex?: string, decimal?: string, name?: string) =>
    name ? (entities[name] ?? whole) : String.fromCodePoint(hex ? Number.parseInt(hex, 16) : Number(decimal)),
  );
}

export function escaped(text: string, unsafe = /[<>&\r]/g): string {
  return text.replace(
    unsafe,
    (character) => ({ "<": "&lt;", ">": "&gt;", "&": "&amp;" })[character] ?? `&#${character.charCodeAt(0)};`,
  );
}

export function escapedValue(text: string): string {
  return escaped(text, /[<>&"\t\r\n]/g);
}

const attribute = /\s+([^\s=/<>]+)\s*=\s*(?:"([^"]*)"|'([^']*)')/y;

export function attributesIn(xml: string): Record<string, string> {
  const attributes: Record<string, string> = {};
  attribute.lastIndex = 0;
  for (let found = attribute.exec(xml); found; found = attribute.exec(xml))
    attributes[found[1] as string] = (found[2] ?? found[3]) as string;
  return attributes;
}

/** An element, or with the name `#` any other XML. Text and attribute values stay as they were written. */
export class Node {
  parent: Node | undefined = undefined;
  /** Its content, where that has not been parsed yet. */
  unread: { readonly xml: string; readonly parse: (into: Node, xml: string) => void } | undefined = undefined;
  private parsed: Node[] = [];
  /** Set by an edit or a decision, and carried out by the sweep. On a paragraph, `mark` takes the mark alone. */
  doomed: "whole" | "mark" | undefined = undefined;

  constructor(
    /** `w:` or `m:` and the local name, whatever prefix the file uses, and `x:` for other namespaces. */
    public name: string,
    /** The name as written, or for `#` the XML itself. */
    public tag: string,
    /** As they were written, until they are asked for. */
    private own: Record<string, string> | string,
    public scope: Scope,
  ) {}

  get attributes(): Record<string, string> {
    if (typeof this.own === "string") this.own = attributesIn(this.own);
    return this.own;
  }

  set attributes(attributes: Record<string, string>) {
    this.own = attributes;
  }

  get attributesXml(): string {
    const { own } = this;
    if (typeof own === "string") return own;
    let xml = "";
    for (const key in own) {
      const value = own[key] as string;
      xml += ` ${key}="${value.includes('"') ? value.replaceAll('"', "&quot;") : value}"`;
    }
    return xml;
  }

  get children(): Node[] {
    const { unread } = this;
    this.unread = undefined;
    unread?.parse(this, unread.xml);
    return this.parsed;
  }

  set children(nodes: Node[]) {
    this.unread = undefined;
    this.parsed = nodes;
  }

  /** False only if its content is known not to match, so that a search can leave it unread. */
  mayHold(pattern: RegExp): boolean {
    return this.unread === undefined || pattern.test(this.unread.xml);
  }

  get elements(): Node[] {
    return this.children.filter((child) => child.name !== "#");
  }

  child(name: string): Node | undefined {
    return this.children.find((child) => child.name === name);
  }

  /** In document order. The children of a node for which `enter` is false are passed over. */
  descendants(enter: (node: Node) => boolean = () => true, found: Node[] = []): Node[] {
    for (const child of this.children) {
      if (child.name === "#") continue;
      found.push(child);
      if ((child.unread || child.parsed.length > 0) && enter(child)) child.descendants(enter, found);
    }
    return found;
  }

  ancestors(): Node[] {
    const found: Node[] = [];
    for (let node = this.parent; node; node = node.parent) found.push(node);
    return found;
  }

  /** The value of an attribute in the Word namespace. */
  get(local: string): string | undefined {
    const key = this.keyOf(local);
    return key === undefined ? undefined : unescaped(this.attributes[key] as string);
  }

  set(local: string, value: string): this {
    this.attributes[this.keyOf(local) ?? `${this.wordPrefix()}:${local}`] = escapedValue(value);
    return this;
  }

  unset(local: string): void {
    delete this.attributes[this.keyOf(local) ?? ""];
  }

  /** A new element of the Word namespace, to be put somewhere near this one. */
  create(local: string, attributes: Record<string, string> = {}, ...children: Node[]): Node {
    const created = new Node(`w:${local}`, `${this.wordPrefix()}:${local}`, {}, this.scope);
    for (const [name, value] of Object.entries(attributes)) created.set(name, value);
    return created.append(...children);
  }

  rename(local: string): void {
    this.name = `w:${local}`;
    this.tag = this.tag.slice(0, this.tag.indexOf(":") + 1) + local;
  }

  shallowCopy(): Node {
    return new Node(this.name, this.tag, { ...this.attributes }, this.scope);
  }

  copy(): Node {
    const copy = this.shallowCopy();
    for (const child of this.children) {
      const inner = child.copy();
      inner.parent = copy;
      copy.children.push(inner);
    }
    return copy;
  }

  get index(): number {
    return this.parent?.children.indexOf(this) ?? -1;
  }

  /** The nodes must have no parent, or be leaving one that is thrown away. */
  insert(index: number, nodes: readonly Node[]): this {
    for (const node of nodes) node.parent = this;
    this.children = this.children.slice(0, index).concat(nodes, this.children.slice(index));
    return this;
  }

  append(...nodes: Node[]): this {
    return this.insert(this.children.length, nodes);
  }

  before(...nodes: Node[]): void {
    this.parent?.insert(this.index, nodes);
  }

  after(...nodes: Node[]): void {
    this.parent?.insert(this.index + 1, nodes);
  }

  replaceWith(nodes: readonly Node[]): void {
    const { parent, index } = this;
    if (!parent || index < 0) return;
    parent.children.splice(index, 1);
    this.parent = undefined;
    if (nodes.length > 0) parent.insert(index, nodes);
  }

  remove(): void {
    this.replaceWith([]);
  }

  unwrap(): void {
    this.replaceWith(this.children.splice(0));
  }

  private keyOf(local: string): string | undefined {
    for (const key in this.attributes) {
      const prefixLength = key.length - local.length - 1;
      if (
        prefixLength > 0 &&
        key[prefixLength] === ":" &&
        key.endsWith(local) &&
        isWordNamespace(this.scope[key.slice(0, prefixLength)])
      )
        return key;
    }
    return undefined;
  }

  /** Attributes need a prefix even where the namespace is the default one. The writer declares what is new. */
  private wordPrefix(): string {
    if (isWordNamespace(this.scope.w)) return "w";
    const prefixes = Object.keys(this.scope).filter((prefix) => isWordNamespace(this.scope[prefix]));
    const named = prefixes.find(Boolean);
    if (named) return named;
    let fresh = "w";
    while (fresh in this.scope) fresh += "w";
    this.scope = { ...this.scope, [fresh]: this.scope[prefixes[0] ?? ""] as string };
    return fresh;
  }
}

export const noScope: Scope = {};

export function rawNode(xml: string): Node {
  return new Node("#", xml, "", noScope);
}
