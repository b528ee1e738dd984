import { element } from "../view/element.js";
import { closeOf, format, opens, type Token, textOf, token, wrapped } from "../view/token.js";
import { partWithRole, type View } from "../view/view.js";

const style = "Placeholder Text";

/** The text of the glossary's entry of that name. */
function entryText(view: View, name: string): string {
  const tokens = partWithRole(view, "glossaryDocument")?.stories[0]?.tokens ?? [];
  const named = tokens.findIndex((each) => opens(each, "w:name") && each.element.attributes["w:val"] === name);
  const body = named < 0 ? -1 : tokens.findIndex((each, at) => at > named && opens(each, "w:docPartBody"));
  if (body < 0) return "";
  return tokens
    .slice(body, closeOf(tokens, body))
    .map((each) => (each.kind === "text" ? textOf(each) : ""))
    .join("");
}

/** An empty control as it shows its placeholder, if it names one that the document has. */
export function showingPlaceholder(control: readonly Token[], view: View): Token[] | undefined {
  const holder = control.findIndex((each) => opens(each, "w:placeholder"));
  const name = holder < 0 ? undefined : control[holder + 1]?.element.attributes["w:val"];
  const text = name === undefined ? "" : entryText(view, name);
  const end = control.findLastIndex((each) => each.element.name === "w:sdtContent");
  if (text === "" || end < 0) return undefined;

  const hasStyle = partWithRole(view, "styles")?.stories.some(({ id }) => id === `style "${style}"`);
  const look = format({ rPr: hasStyle ? [element("w:rStyle", { "w:val": style })] : [] });
  const filled = control.toSpliced(end, 0, token("text", "run", element("w:t"), look, [], text));
  if (control.some((each) => opens(each, "w:showingPlcHdr"))) return filled;
  const flag = control.findLastIndex(({ element: { name } }) => name === "w:placeholder" || name === "w:temporary") + 1;
  return filled.toSpliced(flag, 0, ...wrapped("inline", element("w:showingPlcHdr"), []));
}
