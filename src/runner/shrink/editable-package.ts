import JSZip from "jszip";
import { decodeXml } from "../../base/decoding.js";
import { Node, rawNode } from "../../engines/ooxml/node.js";
import { parseXml, writeXml } from "../../engines/ooxml/xml.js";
import { inflate, readZip } from "../../oracles/package/zip.js";

const fixedDate = new Date(Date.UTC(2020, 0, 1));

/** Themes, images and custom data are kept or dropped whole. */
const editable = /wordprocessingml\/(2006\/)?main|package\/2006\/(relationships|content-types)|[pP]roperties"/;

/** A package as one tree, whose top nodes are the zip's entries. Changes can be taken back until they are kept. */
export class EditablePackage {
  readonly root = new Node("package", "", {}, {});
  private readonly originals = new Map<Node, { bytes: Uint8Array; xml: string | undefined }>();
  private undoings: (() => void)[] = [];

  constructor(bytes: Uint8Array) {
    for (const entry of readZip(bytes)) {
      const content = inflate(entry);
      const holder = /\.(xml|rels)$/i.test(entry.name) ? treeOf(content) : undefined;
      const part = new Node("part", entry.name, {}, {}).append(...(holder?.children ?? []));
      this.root.append(part);
      this.originals.set(part, { bytes: content, xml: holder && writeXml(part) });
    }
  }

  /** Whether a node is still in the package. */
  holds(node: Node): boolean {
    let top = node;
    while (top.parent) top = top.parent;
    return top === this.root;
  }

  setChildren(holder: Node, children: Node[]): void {
    const adopt = (next: Node[]): void => {
      for (const child of holder.children) if (child.parent === holder) child.parent = undefined;
      for (const child of next) child.parent = holder;
      holder.children = next;
    };
    const [earlier, parents] = [holder.children, children.map(({ parent }) => parent)];
    adopt(children);
    this.onUndo(() => {
      adopt(earlier);
      for (const [index, child] of children.entries()) child.parent = parents[index];
    });
  }

  setAttributes(node: Node, attributes: Record<string, string>): void {
    const earlier = node.attributes;
    node.attributes = attributes;
    this.onUndo(() => {
      node.attributes = earlier;
    });
  }

  setContent(node: Node, xml: string): void {
    this.setChildren(node, [rawNode(xml)]);
  }

  remove(nodes: readonly Node[]): void {
    const gone = new Set(nodes);
    for (const holder of new Set(nodes.flatMap(({ parent }) => parent ?? []))) {
      const children = holder.children.filter((child) => !gone.has(child));
      this.setChildren(holder, children);
    }
  }

  replace(node: Node, others: readonly Node[]): void {
    const { parent } = node;
    if (parent) this.setChildren(parent, parent.children.toSpliced(node.index, 1, ...others));
  }

  onUndo(undoing: () => void): void {
    this.undoings.push(undoing);
  }

  keep(): void {
    this.undoings = [];
  }

  undo(): void {
    for (const undoing of this.undoings.splice(0).reverse()) undoing();
  }

  /** A part that did not change keeps its bytes, since its encoding may be what an engine trips on. */
  pack(): Promise<Uint8Array> {
    const zip = new JSZip();
    for (const part of this.root.children) {
      const { bytes, xml } = this.originals.get(part) as { bytes: Uint8Array; xml: string | undefined };
      const written = xml === undefined ? xml : writeXml(part);
      const content = written === undefined || written === xml ? bytes : Buffer.from(written);
      zip.file(part.tag, new Uint8Array(content), { date: fixedDate, createFolders: false });
    }
    return zip.generateAsync({ type: "uint8array", compression: "DEFLATE", compressionOptions: { level: 1 } });
  }
}

function treeOf(content: Uint8Array): Node | undefined {
  try {
    const text = decodeXml(content);
    return editable.test(text.slice(0, 8000)) ? parseXml(text) : undefined;
  } catch {
    // A part that cannot be parsed can still be dropped whole.
    return undefined;
  }
}

export function localName({ tag }: Node): string {
  return tag.slice(tag.indexOf(":") + 1);
}
