// What resolving needs to know of other parts than the one that it works on.
import type { Archive } from "../ooxml/archive.js";
import type { Node } from "../ooxml/node.js";
import { findPart } from "../ooxml/parts.js";
import { textOf } from "../ooxml/runs.js";

export interface Definitions {
  /** The `w:ind` of a list's level. */
  indentOf(list: string, level: string): Node | undefined;
  /** The text of an entry of the glossary, and the id of the style that Word shows it in. */
  placeholder(name: string): { text: string; style: string | undefined };
}

const valueAt = (node: Node | undefined, ...path: string[]): string | undefined =>
  path.reduce((holder, local) => holder?.child(`w:${local}`), node)?.get("val");

export async function definitionsIn(archive: Archive): Promise<Definitions> {
  const [numbering, glossary, styles] = await Promise.all(
    ["numbering", "glossaryDocument", "styles"].map((type) => findPart(archive, type)),
  );
  const entries = (part: string | undefined): Node[] => (part ? archive.root(part).elements : []);
  return {
    indentOf(list, level) {
      const own = entries(numbering).find((each) => each.name === "w:num" && each.get("numId") === list);
      const shared = entries(numbering).find(
        (each) => each.name === "w:abstractNum" && each.get("abstractNumId") === valueAt(own, "abstractNumId"),
      );
      return [own, shared]
        .flatMap((each) => each?.descendants() ?? [])
        .find((each) => each.name === "w:lvl" && each.get("ilvl") === level)
        ?.child("w:pPr")
        ?.child("w:ind");
    },
    placeholder(name) {
      const entry = entries(glossary)
        .flatMap((each) => each.elements)
        .find((each) => valueAt(each, "docPartPr", "name") === name);
      const texts = entry?.descendants().filter((each) => each.name === "w:t") ?? [];
      const style = entries(styles).find((each) => valueAt(each, "name") === "Placeholder Text");
      return { text: texts.map(textOf).join(""), style: style?.get("styleId") };
    },
  };
}
