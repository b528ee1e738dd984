import { posix } from "node:path";
import { type Node, unescaped } from "../../engines/ooxml/node.js";
import { markers, rangeKey } from "../../engines/ooxml/vocabulary.js";
import { type EditablePackage, localName } from "./editable-package.js";

/** What a node provides, and what it cannot be without. */
interface Reference {
  readonly node: Node;
  readonly gives: string[];
  readonly needs: string[];
}

/** For each element that refers to a definition by its `w:val`, the kind of that definition. */
const references: Readonly<Record<string, string>> = {
  ...Object.fromEntries(
    "pStyle rStyle tblStyle basedOn next link numStyleLink styleLink"
      .split(" ")
      .map((name) => [`w:${name}`, "w:style"]),
  ),
  "w:numId": "w:num",
  "w:abstractNumId": "w:abstractNum",
};
const definitionIds: Readonly<Record<string, string>> = {
  "w:style": "styleId",
  "w:num": "numId",
  "w:abstractNum": "abstractNumId",
};

function partKey(name: string): string {
  const path = name.replaceAll("\\", "/").replace(/^\/+/, "");
  return path
    .replace(/(%[\da-f]{2})+/gi, (code) => Buffer.from(code.replaceAll("%", ""), "hex").toString())
    .toLowerCase();
}

/** What depends on what in a package, so that whatever is cut takes along all that would dangle. */
export class References {
  private readonly references: Reference[] = [];
  private readonly givers = new Map<string, Node[]>();

  constructor(private readonly editable: EditablePackage) {
    for (const part of editable.root.children) this.addPart(part);
    for (const { node, gives } of this.references)
      for (const key of gives) if (!this.givers.get(key)?.push(node)) this.givers.set(key, [node]);
  }

  /** Removes what has lost something that it needs. What dangled from the start is left as it was. */
  removeLoose(): boolean {
    const present = this.references.filter(({ node }) => this.editable.holds(node));
    const given = new Set(present.flatMap(({ gives }) => gives));
    const loose = present.filter(({ needs }) => needs.some((key) => this.givers.has(key) && !given.has(key)));
    this.editable.remove(loose.map(({ node }) => node));
    return loose.length > 0;
  }

  /** The nodes, what holds them, and one giver for each thing that those need. */
  supporting(nodes: readonly Node[]): Set<Node> {
    const kept = new Set(nodes);
    const referencesOf = new Map<Node, Reference[]>();
    for (const reference of this.references)
      if (!referencesOf.get(reference.node)?.push(reference)) referencesOf.set(reference.node, [reference]);
    for (const node of kept) {
      if (node.parent) kept.add(node.parent);
      for (const key of referencesOf.get(node)?.flatMap(({ needs }) => needs) ?? []) {
        const givers = this.givers.get(key)?.filter((giver) => this.editable.holds(giver)) ?? [];
        const giver = givers.at(-1);
        if (giver && !givers.some((each) => kept.has(each))) kept.add(giver);
      }
    }
    return kept;
  }

  private add(node: Node, gives: string[], needs: string[]): void {
    this.references.push({ node, gives, needs });
  }

  private addPart(part: Node): void {
    const name = partKey(part.tag);
    const [, folder, file] = /^(.*)_rels\/([^/]*)\.rels$/.exec(name) ?? [];
    const listed = part.elements[0]?.elements ?? [];
    if (folder !== undefined) {
      const owner = folder + file;
      this.add(part, [], [`part ${owner}`]);
      for (const node of listed) {
        const { Id, Target = "", TargetMode } = node.attributes;
        const path = posix.resolve(`/${folder}`, unescaped(Target).replaceAll("\\", "/"));
        const target = TargetMode === "External" ? "" : partKey(path);
        this.add(node, [`link ${owner} ${Id}`, `target ${target}`], [`use ${owner} ${Id}`, `part ${target}`]);
      }
    } else if (name === "[content_types].xml") {
      for (const node of listed) {
        const { PartName, Extension = "" } = node.attributes;
        this.add(node, [], [PartName ? `part ${partKey(PartName)}` : `ending .${Extension.toLowerCase()}`]);
      }
    } else {
      this.add(part, [`part ${name}`, `ending ${posix.extname(name)}`], [`target ${name}`]);
      this.addMarkup(part, name);
    }
  }

  private addMarkup(part: Node, partName: string): void {
    const fields: Node[][] = [];
    const moves = new Map<string, Node>();
    const paragraphs = (node: Node): string[] =>
      Object.entries(node.attributes).flatMap(([key, value]) =>
        key.endsWith(":paraId") ? [`paragraph ${value}`] : [],
      );
    for (const node of part.descendants()) {
      const { name, attributes, scope } = node;
      for (const key in attributes) {
        if (!scope[key.slice(0, key.indexOf(":"))]?.endsWith("/relationships") && key !== "o:relid") continue;
        const link = `${partName} ${attributes[key]}`;
        this.add(wholeObject(node), [`use ${link}`], [`link ${link}`]);
      }
      const definition = definitionIds[name];
      if (definition) this.add(node, [`${name} ${node.get(definition)}`], []);
      else if (references[name]) {
        const holder = name === "w:numId" || name === "w:abstractNumId" ? node.parent : node;
        this.add(holder ?? node, [], [`${references[name]} ${node.get("val")}`]);
      } else if (/^w:(footnote|endnote|comment)$/.test(name)) {
        const key = `${name} ${node.get("id")}`;
        if (part.elements[0]?.name === "w:settings") this.add(node, [], [key]);
        else this.add(node, [key, ...node.elements.flatMap(paragraphs)], [`reference ${key}`]);
      } else if (/^w:(footnote|endnote|comment)Reference$/.test(name)) {
        const key = `${name.replace("Reference", "")} ${node.get("id")}`;
        this.add(node, [`reference ${key}`], [key]);
      } else if (/^comment(Ex|Id)$/.test(localName(node))) this.add(node, [], paragraphs(node));
      else if (markers.has(name)) this.addMarker(node, moves);
      else if (name === "w:moveFrom" || name === "w:moveTo") {
        const range = moves.get(`${name}Range`);
        const isContent = node.parent?.name !== "w:rPr" && range;
        this.add(node, isContent ? [`in ${rangeKey(range)}`] : [], [isContent ? `Start ${rangeKey(range)}` : name]);
      } else if (name === "w:fldChar" || /^w:(delI|i)nstrText$/.test(name)) {
        if (node.get("fldCharType") === "begin") fields.push([]);
        fields.at(-1)?.push(node);
        if (node.get("fldCharType") === "end") this.tieTogether(fields.pop() ?? []);
      }
    }
  }

  /** A range needs both its ends, and a move both its halves. */
  private addMarker(node: Node, moves: Map<string, Node>): void {
    const [key, family] = [rangeKey(node), node.name.replace(/(Start|End)$/, "")];
    const isStart = node.name.endsWith("Start");
    this.add(node, [`${isStart ? "Start" : "End"} ${key}`], [`${isStart ? "End" : "Start"} ${key}`]);
    if (family === "w:commentRange") this.add(node, [], [`reference w:comment ${node.get("id")}`]);
    if (!family.startsWith("w:move")) return;
    if (!isStart) return void moves.delete(family);
    moves.set(family, node);
    const [own, other] = family === "w:moveToRange" ? ["w:moveTo", "w:moveFrom"] : ["w:moveFrom", "w:moveTo"];
    this.add(node, [own, `${own} ${node.get("name")}`], [`${other} ${node.get("name")}`, `in ${key}`]);
  }

  private tieTogether(nodes: readonly Node[]): void {
    const keys = nodes.map((_, index) => `field ${this.references.length} ${index}`);
    for (const [index, node] of nodes.entries()) this.add(node, [keys[index] as string], keys);
  }
}

/** A picture is no picture without its image. */
function wholeObject(node: Node): Node {
  let whole = node;
  while (!whole.name.startsWith("w:") && whole.parent?.parent?.parent) whole = whole.parent;
  return whole;
}
