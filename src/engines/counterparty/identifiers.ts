import type { Node } from "../ooxml/node.js";
import { rangeKey, revisionRanges, revisions } from "../ooxml/vocabulary.js";
import type { Dice } from "./dice.js";

const word2010 = "http://schemas.microsoft.com/office/word/2010/wordml";

/** The numbers that one save hands out across all parts. */
export class Identifiers {
  readonly session: string;
  private nextAnnotation: number;
  private nextDrawing: number;

  constructor(private readonly dice: Dice) {
    this.session = `00${dice.id().slice(2)}`;
    this.nextAnnotation = dice.below(2) * 100;
    this.nextDrawing = 1 + dice.below(50);
  }

  renew(root: Node): void {
    const ranges = new Map<string, string>();
    // Other parts refer to a comment's paragraphs by id.
    const prefix =
      root.name === "w:comments"
        ? undefined
        : Object.keys(root.scope).find((each) => each && root.scope[each] === word2010);
    for (const node of root.descendants()) {
      const { name, attributes } = node;
      if (revisionRanges.has(name) || name.startsWith("w:bookmark")) {
        const key = rangeKey(node);
        if (!ranges.has(key)) ranges.set(key, String(this.nextAnnotation++));
        node.set("id", ranges.get(key) as string);
      } else if (revisions.has(name)) node.set("id", String(this.nextAnnotation++));
      else if (name === "w:r" && this.dice.chance(0.3)) node.set("rsidR", this.session);
      else if (name === "w:p" && this.dice.chance(0.5)) {
        node.set("rsidR", this.session).set("rsidRDefault", this.session);
        if (prefix && node.scope[prefix] === word2010) attributes[`${prefix}:paraId`] = this.dice.id();
      } else if (name === "x:docPr") attributes.id = String(this.nextDrawing++);
      else if (name === "x:inline" || name === "x:anchor") {
        const anchorId = Object.keys(attributes).find((key) => key.endsWith(":anchorId") || key.endsWith(":editId"));
        if (anchorId) attributes[anchorId.replace(/:.*/, ":editId")] = this.dice.id();
      }
    }
  }
}

/** Word keeps one hidden bookmark at the place of the last edit. */
export function moveGoBack(body: Node, dice: Dice): void {
  const nodes = body.descendants();
  const open = new Set<string | undefined>();
  for (const node of nodes) {
    const starts = node.name === "w:bookmarkStart" && node.get("name") === "_GoBack";
    if (starts) open.add(node.get("id"));
    if (starts || (node.name === "w:bookmarkEnd" && open.delete(node.get("id")))) node.remove();
  }

  const paragraphs = body.elements.filter(({ name }) => name === "w:p");
  const id = "last edit";
  paragraphs[dice.below(paragraphs.length)]?.append(
    body.create("bookmarkStart", { id, name: "_GoBack" }),
    body.create("bookmarkEnd", { id }),
  );
}
