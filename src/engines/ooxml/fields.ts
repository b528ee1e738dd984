import type { Node } from "./node.js";
import { contentOf } from "./runs.js";
import { inlineAncestors } from "./vocabulary.js";

export interface InsertedField {
  /** The `w:ins` around its begin. */
  readonly insertion: Node;
  /** The content of the runs from its begin up to its end. */
  readonly content: readonly Node[];
  /** Of that, what lies in no insertion. Word leaves a new field's result so, and counts it as inserted. */
  readonly unmarked: readonly Node[];
}

/** The fields of a paragraph whose two ends one author inserted, the inner ones first. */
export function insertedFields(paragraph: Node): InsertedField[] {
  const content = paragraph
    .descendants(({ name }) => name !== "w:r")
    .flatMap((node) => (node.name === "w:r" ? contentOf(node) : []))
    .filter(({ name }) => name !== "w:commentReference");
  const around = (node: Node | undefined, ...names: string[]): Node | undefined =>
    node && inlineAncestors(node).findLast(({ name }) => names.includes(name));
  const begins: number[] = [];
  const claimed = new Set<Node>();
  return content.flatMap((node, at) => {
    const type = node.name === "w:fldChar" && node.get("fldCharType");
    if (type === "begin") begins.push(at);
    const begin = type === "end" ? begins.pop() : undefined;
    const insertion = around(content[begin ?? -1], "w:ins");
    if (!insertion || insertion.get("author") !== around(node, "w:ins")?.get("author")) return [];
    const inside = content.slice(begin, at);
    const unmarked = inside.filter((each) => !around(each, "w:ins", "w:moveTo") && !claimed.has(each));
    for (const each of unmarked) claimed.add(each);
    return [{ insertion, content: inside, unmarked }];
  });
}
