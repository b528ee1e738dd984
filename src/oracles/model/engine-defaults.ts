import type { Edit, EditOf } from "../../base/protocol/edits.js";
import type { ApplyRequest } from "../../base/protocol/requests.js";
import { type Element, element, replacing } from "../view/element.js";
import { isText } from "../view/sections.js";
import { childrenOf, closeOf, fieldCharacter, joined, opens, type Token, textOf, withSlot } from "../view/token.js";
import { mapStories, partWithRole, type Story, type View } from "../view/view.js";
import { isCommentEdit, withReplyAnchors, withTightAnchors } from "./comment-edits.js";
import { pictureOf } from "./inline-edits.js";
import { controlProperties, isPlainDrawing, linkAttributes, linkProperties, withoutChoices } from "./may-vary.js";
import { threadsOf, withoutAnchors, withThreads } from "./threads.js";

/**
 * A view less what an engine may choose for itself in the things that a request makes: the styles of a comment, the
 * borders of a table, the id of a control. The things are known by their payloads. All else stays as it is.
 */
export function withoutEngineDefaults(view: View, before: View, { edits }: ApplyRequest): View {
  const threaded = edits.some(isCommentEdit) ? withThreads(view, threadsOf(view)) : view;
  return edits.reduce((result, edit) => withoutDefaults(result, before, edit), threaded);
}

type Plain = (each: Token) => Token;

function withoutDefaults(view: View, before: View, edit: Edit): View {
  const plain: Plain = (each) => {
    strip ??= withoutChoices(view, before, edit.at);
    return strip(each);
  };
  let strip: Plain | undefined;
  switch (edit.kind) {
    case "add-comment": {
      const made = plainStories(view, "comment", edit.text, plain);
      return withTightAnchors(made.view, made.ids);
    }
    case "reply-comment":
      return plainReply(view, edit, plain);
    case "insert-note":
      return withoutNewSeparators(plainStories(view, edit.type, edit.text, plain).view, before);
    case "insert-hyperlink":
      return plainLinks(
        trimmedCodes(view, `HYPERLINK "${edit.url}"`),
        edit,
        withoutChoices(view, before, edit.at, { rPr: linkProperties }),
      );
    case "insert-field":
    case "insert-toc":
      return trimmedCodes(view, edit.instruction);
    case "insert-image": {
      const { image = "" } = pictureOf(edit).attributes;
      return mapTokens(view, (each) => plainPicture(each, image, plain));
    }
    case "insert-control":
      return mapContainers(view, "w:sdt", (control) => plainControl(control, edit.tag, plain));
    case "insert-table":
      return mapContainers(view, "w:tbl", (table) =>
        wordsOf(table) === edit.rows.flat().join("").trim() ? table.map(plain) : table,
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

/** The notes or comments with that text, without the engine's choice of format, initials and the gap after their number. */
function plainStories(
  view: View,
  kind: Story["kind"],
  text: string,
  unformatted: Plain,
): { view: View; ids: string[] } {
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
function plainReply(view: View, { text }: EditOf<"reply-comment">, unformatted: Plain): View {
  const plain = plainStories(view, "comment", text, unformatted);
  return plain.ids.reduce((result, id) => {
    const parent = threadsOf(view).get(id)?.parent;
    return parent === undefined ? result : withReplyAnchors(withoutAnchors(result, new Set([id])), parent, id);
  }, plain.view);
}

/** The name of a separator, or the numbering that such notes have anyway. */
function isUsual({ name, attributes }: Element, type: string): boolean {
  return (
    name === `w:${type}` ||
    (name === "w:numFmt" && attributes["w:val"] === (type === "footnote" ? "decimal" : "lowerRoman"))
  );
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
    const others = children.filter(
      (each) => !lacked.some((type) => each.name === `w:${type}Pr` && each.children.every((one) => isUsual(one, type))),
    );
    return { ...story, tokens: [{ ...settings, element: element(name, attributes, others) }] };
  });
}

/** The request gives a height no rule, and a row that may grow is what it means. */
function plainHeight(each: Token, height: string): Token {
  const atLeast = element("w:trHeight", { "w:val": height, "w:hRule": "atLeast" });
  if (!each.format.trPr?.some(({ key }) => key === atLeast.key)) return each;
  return withSlot(each, "trPr", replacing(each.format.trPr, element("w:trHeight", { "w:val": height })));
}

/** The code may be written in several runs. */
function trimmedCodes(view: View, instruction: string): View {
  const text = instruction.trim();
  return mapStories(view, (story) => {
    if (!isText(story) || !story.tokens.some(({ element }) => element.name === "w:instrText")) return story;
    const tokens = joined(story.tokens).map((each) =>
      each.element.name === "w:instrText" && each.text.trim() === text ? { ...each, text } : each,
    );
    return { ...story, tokens };
  });
}

/** A link's text is known by the link or field around it, wherever its runs are split. */
function plainLinks(view: View, { url }: EditOf<"insert-hyperlink">, unformatted: Plain): View {
  const [target, code] = [`hyperlink ${url}`, `HYPERLINK "${url}"`];
  const linked = mapContainers(view, "w:hyperlink", (link) => {
    const [open, ...content] = link as [Token, ...Token[]];
    if (open.element.attributes["r:id"] !== target) return link;
    const attributes = Object.entries(open.element.attributes).filter(([name]) => !linkAttributes.has(name));
    return [
      { ...open, element: element(open.element.name, Object.fromEntries(attributes)) },
      ...content.map(unformatted),
    ];
  });
  let isInField = false;
  return mapTokens(linked, (each) => {
    isInField = each.element.name === "w:instrText" ? each.text === code : isInField && fieldCharacter(each) !== "end";
    return isInField && textOf(each) ? unformatted(each) : each;
  });
}

function descendant({ children }: Element, name: string): Element | undefined {
  for (const child of children) {
    const found = child.name === name ? child : descendant(child, name);
    if (found) return found;
  }
  return undefined;
}

function plainPicture(each: Token, image: string, unformatted: Plain): Token {
  const drawing = each.element;
  if (drawing.name !== "w:drawing") return each;
  if (drawing.attributes.image === image) return unformatted(each);
  const inline = descendant(drawing, "wp:inline");
  if (!inline || !isPlainDrawing(inline) || descendant(inline, "a:blip")?.attributes["r:embed"] !== image) return each;
  const size = descendant(inline, "wp:extent")?.attributes;
  return { ...unformatted(each), element: element("w:drawing", { image, ...size }) };
}

function plainControl(control: readonly Token[], tag: string, unformatted: Plain): readonly Token[] {
  const [properties = 0, ...others] = childrenOf(control, 0);
  const content = others.find((at) => opens(control[at] as Token, "w:sdtContent"));
  const tagAt = control
    .slice(0, content ?? 0)
    .findIndex((each) => opens(each, "w:tag") && each.element.attributes["w:val"] === tag);
  if (tagAt < 0) return control;
  const own = childrenOf(control, properties)
    .filter((at) => !controlProperties.has((control[at] as Token).element.name))
    .flatMap((at) =>
      (control[at] as Token).kind === "open"
        ? Array.from({ length: closeOf(control, at) - at + 1 }, (_, step) => at + step)
        : [at],
    );
  const kept = [0, properties, ...own, closeOf(control, properties)];
  return [...kept.map((at) => unformatted(control[at] as Token)), ...control.slice(content)];
}
