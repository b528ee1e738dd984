// Forms of revision that Word is recorded to write, and that say less than most engines expect.
import { insertedFields } from "../ooxml/fields.js";
import type { Node } from "../ooxml/node.js";
import { contentOf, cutAt } from "../ooxml/runs.js";

const spelling = (node: Node, ...omitted: string[]): string =>
  Object.entries(node.attributes)
    .filter(([key]) => !omitted.includes(key.replace(/.*:/, "")))
    .sort()
    .join();

/** Leaves in a section's record only the members that changed. */
export function shortenSectionRecord(record: Node): void {
  for (const member of record.elements[0]?.elements ?? []) {
    const current = record.parent?.child(member.name);
    if (current && member.elements.length + current.elements.length === 0 && spelling(current) === spelling(member))
      member.remove();
  }
}

/** Takes the separator and the result of each inserted field out of their insertion. */
export function unmarkFieldResults(paragraph: Node): void {
  for (const { insertion, content } of insertedFields(paragraph)) {
    const characters = content.filter(({ name }) => name === "w:fldChar");
    const [, separator] = characters;
    if (characters.length !== 2 || !separator) continue;
    const result = content.slice(content.indexOf(separator));
    for (const run of new Set(result.map(({ parent }) => parent as Node))) {
      const wrapper = run.parent as Node;
      const isPlain =
        wrapper.name === "w:ins" &&
        wrapper.parent === paragraph &&
        contentOf(run).every((each) => result.includes(each));
      if (!isPlain || spelling(wrapper, "id") !== spelling(insertion, "id")) continue;
      if (run !== wrapper.elements.at(-1)) cutAt(wrapper, run.index + 1);
      run.remove();
      wrapper.after(run);
      if (wrapper.elements.length === 0) wrapper.remove();
    }
  }
}
