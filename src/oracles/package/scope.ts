import { hash } from "node:crypto";
import { qualifier } from "./namespaces.js";
import { MalformedXml } from "./unreadable.js";

const strictTextBox = "{http://schemas.microsoft.com/office/word/2006/wordml}txbxContent";

/** The prefixes in force. Saxes resolves them too, at less than half the speed. */
export class Scope {
  private readonly elements = new Map<string, string>();
  private readonly attributes = new Map<string, string>();
  /** Every drawing declares the same prefixes again. */
  private readonly inner = new Map<string, Scope>();

  private summary: string | undefined;

  /** `room` is how many more inner scopes a whole part may keep. */
  constructor(
    readonly qualifiers: ReadonlyMap<string, string>,
    private readonly room: { left: number } = { left: 100 },
  ) {}

  get key(): string {
    this.summary ??= hash("sha1", JSON.stringify([...this.qualifiers]), "base64");
    return this.summary;
  }

  extendedBy(attributes: readonly { name: string; value: string }[]): Scope {
    let declarations = "";
    for (const { name, value } of attributes) if (isDeclaration(name)) declarations += `${name}\0${value}\0`;
    if (declarations === "") return this;
    const known = this.inner.get(declarations);
    if (known) return known;

    const extended = new Map(this.qualifiers);
    for (const { name, value: uri } of attributes) {
      if (!isDeclaration(name)) continue;
      if (uri === "" && name !== "xmlns") throw new MalformedXml(`${name} is declared empty`);
      extended.set(detached(name.slice(6)), qualifier(detached(uri)));
    }
    const scope = new Scope(extended, this.room);
    if (this.room.left-- > 0) this.inner.set(detached(declarations), scope);
    return scope;
  }

  element(raw: string): string {
    return this.elements.get(raw) ?? this.learn(this.elements, raw, this.qualifiers.get("") ?? "");
  }

  attribute(raw: string): string {
    return this.attributes.get(raw) ?? this.learn(this.attributes, raw, "");
  }

  private learn(known: Map<string, string>, raw: string, unprefixed: string): string {
    const pieces = raw.split(":");
    if (pieces.length > 2 || pieces.includes("")) throw new MalformedXml(`${raw} is not a qualified name`);
    const start = pieces.length === 1 ? unprefixed : this.qualifiers.get(pieces[0] as string);
    if (start === undefined) throw new MalformedXml(`the prefix ${pieces[0]} is used but not declared`);
    const written = start + pieces.at(-1);
    const name = written === strictTextBox ? "w:txbxContent" : detached(written);
    known.set(detached(raw), name);
    return name;
  }
}

/** As a property name, a string no longer holds on to the text that it was cut from, and compares by identity. */
function detached(text: string): string {
  return Object.keys({ [text]: 0 })[0] as string;
}

export function isDeclaration(name: string): boolean {
  return name.startsWith("xmlns") && (name.length === 5 || name[5] === ":");
}
