// Word records only those members of a section that changed, and lays them over the section when it rejects.
import { type Element, inPropertyOrder } from "./element.js";

const defaultValues: Readonly<Record<string, string>> = {
  "w:type": "nextPage",
  "w:vAlign": "top",
  "w:textDirection": "lrTb",
  "w:titlePg": "0",
  "w:noEndnote": "0",
  "w:bidi": "0",
  "w:rtlGutter": "0",
};
const noneWhenEmpty = /^w:(pgNumType|lnNumType|pgBorders|paperSrc|cols|docGrid|(foot|end)notePr)$/;

/** Whether a member of a section says what leaving it out says. A record needs these to take a member away. */
function isDefault({ name, attributes, children }: Element): boolean {
  if (children.length > 0) return false;
  const given = Object.entries(attributes).filter(([, value]) => name !== "w:docGrid" || value !== "0");
  if (given.length === 0) return noneWhenEmpty.test(name);
  return given.length === 1 && name in defaultValues && attributes["w:val"] === defaultValues[name];
}

export function withoutSectionDefaults(members: readonly Element[]): Element[] {
  return members.filter((each) => !isDefault(each));
}

export function isPageStory({ name }: Element): boolean {
  return name === "w:headerReference" || name === "w:footerReference";
}

/** The whole earlier state of a section, less its headers and footers. */
export function sectionBefore(current: readonly Element[], recorded: readonly Element[]): Element[] {
  const unchanged = current.filter((each) => !recorded.some(({ name }) => name === each.name));
  return inPropertyOrder(withoutSectionDefaults([...unchanged, ...recorded]).filter((each) => !isPageStory(each)));
}
