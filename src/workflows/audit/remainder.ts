import { differences } from "../../oracles/diff/diff.js";
import { absent, type Difference, type How } from "../../oracles/diff/difference.js";
import { plainName } from "../../oracles/diff/plain-names.js";
import { isText } from "../../oracles/view/sections.js";
import { slots } from "../../oracles/view/token.js";
import { mapStories, type View } from "../../oracles/view/view.js";
import { formatChanges, formatText } from "./formats.js";
import type { FormatChange, Problem } from "./result.js";
import { listText } from "./sentences.js";

/** Parts that say how the document looks or is edited, or that only repeat or store what it says. */
const looks =
  /^(styles|stylesWithEffects|numbering|settings|webSettings|fontTable|theme|glossaryDocument|footnotes|endnotes|customXml|thumbnail|keyMapCustomizations|webextensiontaskpanes|classificationlabels|intelligence)\b/;

const formats: Readonly<Record<string, string>> = {
  rPr: "The formatting of text",
  mathPr: "The formatting of an equation",
  pPr: "The formatting of a paragraph",
  sectPr: "The page layout",
  tblPr: "The formatting of a table",
  tblPrEx: "The formatting of a table",
  tblGrid: "The width of a table's columns",
  trPr: "The formatting of a table row",
  tcPr: "The formatting of a table cell",
};
const parts: Readonly<Record<string, string>> = {
  styles: "A style",
  numbering: "The definition of a list",
  settings: "A setting of the document",
  fontTable: "The list of fonts",
  theme: "The theme",
  customXml: "Data stored in the document",
  vbaProject: "The document's macro code",
};
const terms: Readonly<Record<string, string>> = {
  b: "bold",
  i: "italic",
  u: "underline",
  strike: "struck through",
  vanish: "hidden",
  sz: "size",
  color: "colour",
  rFonts: "font",
  jc: "alignment",
  ind: "indent",
  pStyle: "style",
  rStyle: "style",
  numPr: "numbering",
  sdt: "content control",
  bookmarkStart: "bookmark",
  bookmarkEnd: "bookmark",
  br: "break",
};

function plain(value: string): string {
  return value === absent
    ? ""
    : value.replace(/^\w+(?=\(|$)/, (name) => (Object.hasOwn(terms, name) ? (terms[name] as string) : name));
}

const verbs: Readonly<Record<How, string>> = {
  lost: "removed",
  added: "added",
  changed: "changed",
  moved: "moved",
  restamped: "changed",
};

/** Such as `Bold was removed without tracking.` It is undefined unless the difference is one of properties. */
function ofProperties({
  path,
  subject,
  how,
  tokens,
}: Difference): Pick<Problem, "message" | "place" | "before" | "after"> | undefined {
  const slot = slots.find((each) => each === subject && !how);
  const [x, y] = tokens?.() ?? [];
  const changes =
    slot && x && y ? formatChanges(x.format[slot], y.format[slot]).filter(({ from, to }) => from !== to) : [];
  if (!slot || changes.length === 0) return undefined;
  const isOff = (value: string): boolean => value === "" || value === "off";
  const done = ({ from, to }: FormatChange): string =>
    isOff(from) === isOff(to) ? "changed" : isOff(to) ? "removed" : "added";
  const clauses = [...new Set(changes.map(done))].map((verb) => {
    const names = changes.filter((each) => done(each) === verb).map(({ property }) => property);
    return `${listText(names)} ${names.length > 1 ? "were" : "was"} ${verb}`;
  });
  const shown = (side: "from" | "to"): string =>
    changes.map((each) => formatText(each.property, each[side])).join(", ");
  return {
    message: `${formats[slot]} was changed without tracking: ${listText(clauses)}.`,
    place: path.slice(0, path.includes(slot) ? path.lastIndexOf(slot) : undefined),
    before: shown("from"),
    after: shown("to"),
  };
}

export function inPlainWords(difference: Difference): Problem {
  const { path, subject, how, a, b } = difference;
  const place = path.filter((step) => step !== "val" && !Object.hasOwn(formats, step)).map(plain);
  const problem = (topic: Problem["topic"], message: string): Problem => ({
    topic,
    message,
    place,
    before: plain(a),
    after: plain(b),
  });

  const done = `was ${verbs[how ?? "changed"]} without tracking.`;
  const role = path[0]?.split(" ")[0] ?? "";
  if (subject === "revision" || subject.endsWith(" snapshot"))
    return problem("earlier-work", "An earlier tracked change was altered.");
  if (!how && formats[subject])
    return { ...problem("formatting", `${formats[subject]} ${done}`), ...ofProperties(difference) };
  if (parts[role] || looks.test(role) || subject === "part") {
    const topic = looks.test(role) && role !== "customXml" ? "formatting" : "structure";
    return problem(topic, `${parts[role] ?? "A part of the file"} ${done}`);
  }
  if (subject === "text") return problem("wording", `Text ${done}`);
  return problem("structure", `Something other than the wording (${plainName(subject)}) ${done}`);
}

/** Everything in which two views differ. Where formatting is ignored, only the parts that are not about looks. */
export function remainingDifferences(before: View, after: View, isLoose: boolean): Difference[] {
  const narrowed = (view: View): View =>
    mapStories(view, (story, { role }) =>
      role === "thumbnail" || (isLoose && (isText(story) || looks.test(role))) ? undefined : story,
    );
  return [...differences(narrowed(before), narrowed(after), "after-edit")];
}
