import { hash } from "node:crypto";
import { qualifier } from "./namespaces.js";
import { MalformedXml } from "./unreadable.js";

const strictTextBox = "{http://schemas.microsoft.com/office/word/2006/wordml}txbxContent";

/** The prefixes in force. Saxes resolves them too, at less than half the speed. */
export class Scope {
  private readonly elements = new Map<string, string>();
  private readonly attributes = new Map<string, string>();

  private summary: string | undefined;

  constructor(readonly qualifiers: ReadonlyMap<string, string>) {}

  get key(): string {
    this.summary ??= hash("sha1", JSON.stringify([...this.qualifiers]), "base64");
    return this.summary;
  }

  extendedBy(attributes: Record<string, string>): Scope {
    let extended: Map<string, string> | undefined;
    for (const name in attributes) {
      if (!isDeclaration(name)) continue;
      const uri = attributes[name] as string;
      if (uri === "" && name !== "xmlns") throw new MalformedXml(`${name} is declared empty`);
      extended ??= new Map(this.qualifiers);
      extended.set(name.slice(6), qualifier(uri));
    }
    return extended ? new Scope(extended) : this;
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
