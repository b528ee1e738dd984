import type { MarkupRules } from "../boundaries/markup-rules.js";
import { Trace } from "../boundaries/trace.js";
import { parseXml } from "../package/xml.js";
import { Canonical, type Lifted, slotOfElement } from "./canonical.js";
import { noAttributes } from "./element.js";
import type { References } from "./references.js";
import { type Format, format } from "./token.js";

const namespaces =
  'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:w14="http://schemas.microsoft.com/office/word/2010/wordml"';
const nothing = new Map<string, string>();
const noReferences = { relationships: nothing, stories: nothing, styles: nothing, lists: nothing, others: nothing };

/** Reads a `w:rPr`, `w:pPr` or the like as if it stood in a part with those references. */
export function readProperties(xml: string, rules: MarkupRules, references: References = noReferences): Format {
  const root = rules.apply(parseXml(Buffer.from(`<w:p ${namespaces}>${xml}</w:p>`)).root, new Trace());
  const lifted: Lifted = { slots: {}, revisions: [], attributes: noAttributes };
  for (const child of root.children) {
    const slot = slotOfElement.get(child.name);
    if (slot) new Canonical(references).lift(child, slot, lifted, "w:p");
  }
  return format(lifted.slots);
}
