import { type Placed, streamsOf } from "../../oracles/proposals/streams.js";
import { type Document, Reader } from "../../oracles/reader.js";
import type { Element } from "../../oracles/view/element.js";
import { isDeletion } from "../../oracles/view/revision.js";
import { closeOf, opens, textOf } from "../../oracles/view/token.js";
import { spotOf, whereIs } from "./places.js";
import type { Problem } from "./result.js";

const local = (name: string): string => name.replace(/^.*[}:]/, "");

/** The text of every element and attribute of the stored data and the document's properties, by local name. */
function storedValues({ bytes }: Document): Map<string, string[]> {
  const values = new Map<string, string[]>();
  const add = (name: string, value: string): void => {
    if (value.trim()) values.set(local(name), [...(values.get(local(name)) ?? []), value.trim()].sort());
  };
  const visit = ({ name, text, attributes, children }: Element): void => {
    add(name, text);
    for (const [key, value] of Object.entries(attributes)) add(key, value);
    children.forEach(visit);
  };
  // The audit's own boundaries hide the properties.
  for (const { role, stories } of new Reader([]).read(bytes).view.parts)
    if (/^(customXml( #\d+)?|\w+-?[pP]roperties)$/.test(role))
      for (const { element } of stories[0]?.tokens ?? []) visit(element);
  return values;
}

function shownText({ section: { story }, at }: Placed): string {
  const start = story.tokens.findLastIndex((each, index) => index < at && opens(each, "w:sdt"));
  const content = start < 0 ? [] : story.tokens.slice(start, closeOf(story.tokens, start));
  return content
    .map((each) => (each.revisions.some(isDeletion) ? "" : textOf(each)))
    .join("")
    .trim();
}

function bindingsIn({ view }: Document): Placed[] {
  const placed = [...streamsOf(view).values()].flat();
  return placed.filter(({ token }) => token.kind === "open" && local(token.element.name) === "dataBinding");
}

/** The last step of a binding's path. */
function nameOf({ token }: Placed): string {
  return /([^/:@[\]]+)(\[[^\]]*\])*$/.exec(token.element.attributes["w:xpath"] ?? "")?.[1] ?? "";
}

/** A content control that is bound to stored data is filled from that data when the file is opened. */
export function boundDataProblems(before: Document, after: Document): Problem[] {
  const bindings = bindingsIn(after);
  if (bindings.length === 0) return [];
  const [was, is, earlier] = [storedValues(before), storedValues(after), bindingsIn(before)];
  return [...new Set(bindings.map(nameOf))].flatMap((name): Problem[] => {
    const controls = bindings.filter((each) => nameOf(each) === name);
    const [old = [], now = []] = [was.get(name), is.get(name)];
    const shown = controls.map(shownText);
    const problem = (control: Placed | undefined, values: string[]): Problem[] => {
      if (!control) return [];
      const message = "This text is filled from stored data when the file is opened, and will now read differently.";
      return [
        {
          topic: "wording",
          message,
          ...whereIs(spotOf(after.view, control)),
          before: shownText(control),
          after: values.join(", "),
        },
      ];
    };
    const unexplained = now.filter((value) => !old.includes(value) && !shown.includes(value));
    const isEmptied = now.length < old.length && old.some((value) => !now.includes(value) && shown.includes(value));
    if (unexplained.length > 0 || isEmptied) return problem(controls[0], unexplained);
    const shownBefore = earlier.filter((each) => nameOf(each) === name).map(shownText);
    if (controls.length <= shownBefore.length || now.length === 0) return [];
    return problem(
      controls.find((each) => ![...now, ...shownBefore].includes(shownText(each))),
      now,
    );
  });
}
