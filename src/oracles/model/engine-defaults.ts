import type { Edit, EditOf } from "../../base/protocol/edits.js";
import type { ApplyRequest } from "../../base/protocol/requests.js";
import { type Element, element, replacing, without } from "../view/element.js";
import { isText } from "../view/sections.js";
import { childrenOf, closeOf, noFormat, opens, type Token, textOf, withSlot } from "../view/token.js";
import { mapStories, partWithRole, type Story, type View } from "../view/view.js";
import { isCommentEdit, withReplyAnchors } from "./comment-edits.js";
import { pictureOf } from "./inline-edits.js";
import { threadsOf, withoutAnchors, withThreads } from "./threads.js";

/**
 * A view less what an engine may choose for itself in the things that a request makes: the styles of a comment, the
 * borders of a table, the id of a control. The things are known by their payloads. All else stays as it is.
 */
export function withoutEngineDefaults(view: View, before: View, { edits }: ApplyRequest): View {
  const threaded = edits.some(isCommentEdit) ? withThreads(view, threadsOf(view)) : view;
  return edits.reduce((result, edit) => withoutDefaults(result, before, edit), threaded);
}

function withoutDefaults(view: View, before: View, edit: Edit): View {
  switch (edit.kind) {
    case "add-comment":
      return plainStories(view, "comment", edit.text).view;
    case "reply-comment":
      return plainReply(view, edit);
    case "insert-note":
      return withoutNewSeparators(plainStories(view, edit.type, edit.text).view, before);
    case "insert-hyperlink":
      return mapTokens(view, (each) => plainLink(each, edit));
    case "insert-field":
    case "insert-toc":
      return mapTokens(view, (each) => trimmedCode(each, edit.instruction));
    case "insert-image": {
      const { image = "" } = pictureOf(edit).attributes;
      return mapTokens(view, (each) => plainPicture(each, image));
    }
    case "insert-control":
      return mapContainers(view, "w:sdt", (control) => plainControl(control, edit.tag));
    case "insert-table":
      return mapContainers(view, "w:tbl", (table) =>
        wordsOf(table) === edit.rows.flat().join("").trim() ? table.map(unformatted) : table,
      );
    case "format-row":
      return mapTokens(view, (each) => plainHeight(each, String(edit.format.height)));
    default:
      return view;
  }
}

function wordsOf(tokens: readonly Token[]): string {
  return tokens.map(textOf).join("").trim();
}

function unformatted(each: Token): Token {
  return { ...each, format: noFormat };
}

function mapTokens(view: View, change: (each: Token) => Token): View {
  return mapStories(view, (story) => {
    const tokens = isText(story) ? story.tokens.map(change) : story.tokens;
    return tokens.every((each, at) => each === story.tokens[at]) ? story : { ...story, tokens };
  });
}

function mapContainers(view: View, name: string, change: (container: readonly Token[]) => readonly Token[]): View {
  return mapStories(view, (story) => {
    let { tokens } = story;
    for (let at = isText(story) ? tokens.length - 1 : -1; at >= 0; at--) {
      if (!opens(tokens[at] as Token, name)) continue;
      const container = tokens.slice(at, closeOf(tokens, at) + 1);
      const changed = change(container);
      if (changed !== container) tokens = tokens.slice(0, at).concat(changed, tokens.slice(at + container.length));
    }
    return tokens === story.tokens ? story : { ...story, tokens };
  });
}

/** The notes or comments with that text, without format, initials or the gap after their number. */
function plainStories(view: View, kind: Story["kind"], text: string): { view: View; ids: string[] } {
  const ids: string[] = [];
  const plain = mapStories(view, (story) => {
    if (story.kind !== kind || wordsOf(story.tokens) !== text.trim()) return story;
    ids.push(story.id);
    const words = story.tokens.findIndex((each) => textOf(each).trim() !== "");
    const tokens = story.tokens.flatMap((each, at): Token[] => {
      const { "w:initials": _, ...attributes } = each.element.attributes;
      if (at === 0) return [{ ...each, element: element(each.element.name, attributes) }];
      if (each.element.name === "w:annotationRef" || (at < words && textOf(each))) return [];
      return [{ ...unformatted(each), text: at === words ? each.text.trimStart() : each.text }];
    });
    return { ...story, tokens };
  });
  const links = ids.map((id): string | undefined => `${kind} ${id}`);
  return { view: mapTokens(plain, (each) => (links.includes(each.link) ? unformatted(each) : each)), ids };
}

/** A reply is shown where its parent is, wherever its own anchors lie. */
function plainReply(view: View, { text }: EditOf<"reply-comment">): View {
  const plain = plainStories(view, "comment", text);
  return plain.ids.reduce((result, id) => {
    const parent = threadsOf(view).get(id)?.parent;
    return parent === undefined ? result : withReplyAnchors(withoutAnchors(result, new Set([id])), parent, id);
  }, plain.view);
}

/** A document's first note brings separators along, and settings that name them. */
function withoutNewSeparators(view: View, before: View): View {
  const lacked = ["footnote", "endnote"].filter(
    (type) => !partWithRole(before, `${type}s`)?.stories.some(({ id }) => id === "separator"),
  );
  return mapStories(view, (story, { role }) => {
    if (lacked.some((type) => role === `${type}s`)) return isText(story) ? story : undefined;
    const [settings] = story.tokens;
    if (role !== "settings" || !settings) return story;
    const { name, attributes, children } = settings.element;
    const others = without(children, ...lacked.map((type) => `w:${type}Pr`));
    return { ...story, tokens: [{ ...settings, element: element(name, attributes, others) }] };
  });
}

/** The request gives a height no rule, and a row that may grow is what it means. */
function plainHeight(each: Token, height: string): Token {
  const atLeast = element("w:trHeight", { "w:val": height, "w:hRule": "atLeast" });
  if (!each.format.trPr?.some(({ key }) => key === atLeast.key)) return each;
  return withSlot(each, "trPr", replacing(each.format.trPr, element("w:trHeight", { "w:val": height })));
}

function trimmedCode(each: Token, instruction: string): Token {
  const text = instruction.trim();
  return each.element.name === "w:instrText" && each.text.trim() === text ? { ...each, text } : each;
}

function plainLink(each: Token, { url, text }: EditOf<"insert-hyperlink">): Token {
  const target = `hyperlink ${url}`;
  if (each.element.attributes["r:id"] === target)
    return { ...each, element: element(each.element.name, { "r:id": target }) };
  if (each.text === text) return withSlot(each, "rPr", without(each.format.rPr, "w:rStyle", "w:color", "w:u"));
  return trimmedCode(each, `HYPERLINK "${url}"`);
}

function descendant({ children }: Element, name: string): Element | undefined {
  for (const child of children) {
    const found = child.name === name ? child : descendant(child, name);
    if (found) return found;
  }
  return undefined;
}

function plainPicture(each: Token, image: string): Token {
  const drawing = each.element;
  if (drawing.name !== "w:drawing") return each;
  if (drawing.attributes.image === image) return unformatted(each);
  const inline = descendant(drawing, "wp:inline");
  if (!inline || descendant(inline, "a:blip")?.attributes["r:embed"] !== image) return each;
  const size = descendant(inline, "wp:extent")?.attributes;
  return { ...unformatted(each), element: element("w:drawing", { image, ...size }) };
}

function plainControl(control: readonly Token[], tag: string): readonly Token[] {
  const [properties = 0, ...others] = childrenOf(control, 0);
  const content = others.find((at) => opens(control[at] as Token, "w:sdtContent"));
  const tagAt = control
    .slice(0, content ?? 0)
    .findIndex((each) => opens(each, "w:tag") && each.element.attributes["w:val"] === tag);
  if (tagAt < 0) return control;
  const kept = [0, properties, tagAt, tagAt + 1, closeOf(control, properties)];
  return [...kept.map((at) => unformatted(control[at] as Token)), ...control.slice(content)];
}
