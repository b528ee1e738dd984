import type { XmlElement } from "../package/nodes.js";
import { uniqueNames } from "./references.js";
import { token } from "./token.js";
import type { Tokenizer } from "./tokenize.js";
import type { Story } from "./view.js";

const wholeStories: Record<string, Story["kind"]> = {
  "w:document": "body",
  "w:hdr": "header",
  "w:ftr": "footer",
  "w:glossaryDocument": "other",
};
const notes: Record<string, Story["kind"]> = {
  "w:footnote": "footnote",
  "w:endnote": "endnote",
  "w:comment": "comment",
};
const collections = new Set(["w:footnotes", "w:endnotes", "w:comments", "w:styles", "w:numbering"]);
const definitionIds: Record<string, string> = {
  "w:style": "w:styleId",
  "w:abstractNum": "w:abstractNumId",
  "w:num": "w:numId",
};

/** Whether a part can hold revisions, so that it must be read token by token. */
function holdsStories(root: XmlElement): boolean {
  return Object.hasOwn(wholeStories, root.name) || collections.has(root.name);
}

/** Cuts a part into stories. `isMain` is false for the glossary's parts, whose notes no body refers to. */
export function storiesOf(root: XmlElement, tokenizer: Tokenizer, isMain: boolean): Story[] {
  const { canonical } = tokenizer;
  if (!holdsStories(root))
    return [{ kind: "other", id: "", tokens: [token("object", "block", canonical.element(root))] }];

  const whole = wholeStories[root.name];
  if (whole) return [{ kind: isMain ? whole : "other", id: "", tokens: tokenizer.story(root) }];

  const unique = uniqueNames();
  const stories = root.children.map((child): Story => {
    const { "w:id": id = "", "w:type": type = "normal" } = child.attributes;
    const note = notes[child.name];
    if (note && type === "normal" && isMain)
      return { kind: note, id: unique(id), tokens: tokenizer.story(child, "w:id") };
    if (note) return { kind: "other", id: unique(type), tokens: tokenizer.story(child, "w:id") };

    const idAttribute = definitionIds[child.name];
    const label = idAttribute && `${child.name.slice(2)} "${canonical.attributes(child)[idAttribute] ?? ""}"`;
    // Latent styles are many and hold no revisions.
    const tokens =
      child.name === "w:latentStyles" ? [token("object", "block", canonical.element(child))] : tokenizer.story(child);
    return { kind: label ? "definition" : "other", id: unique(label || child.name), tokens };
  });
  return [{ kind: "other", id: "", tokens: tokenizer.story({ ...root, children: [] }) }, ...stories];
}
