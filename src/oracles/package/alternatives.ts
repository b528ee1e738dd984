import type { XmlElement } from "./nodes.js";

/** A namespace with a known prefix, or another of Microsoft's. */
const understood = /^(\w+:|\{http:\/\/schemas\.microsoft\.com\/office\/[^}]*\})$/;

/** The branch of an `mc:AlternateContent` that Word reads: the first whose namespaces it knows (Part 3, §10.2). */
export function branchRead({ children }: XmlElement): XmlElement | undefined {
  return children.find(
    ({ name, attributes: { Requires = "" } }) =>
      name === "mc:Fallback" || (name === "mc:Choice" && Requires.split(" ").every((each) => understood.test(each))),
  );
}

/** Word writes both branches of a drawing again, and only one of anything else. */
export function holdsDrawing({ name, children }: XmlElement): boolean {
  return name === "w:drawing" || name === "w:pict" || name === "w:object" || children.some(holdsDrawing);
}

export function textIn({ text, children }: XmlElement): string {
  return text + children.map(textIn).join("");
}
