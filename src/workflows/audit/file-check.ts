import { counted } from "../../base/text.js";
import type { Consumer } from "../../oracles/consumer/consumer.js";
import type { Document } from "../../oracles/reader.js";
import { defectsAdded } from "../../oracles/validity/defects.js";
import type { DocumentAudit, Findings } from "./result.js";

/** Whether the later file is as sound as the earlier. `consumer` is LibreOffice, or why there is none. */
export async function checkFile(
  before: Document,
  after: Document,
  consumer: Consumer | string,
  isStrict: boolean,
): Promise<Findings & Pick<DocumentAudit, "libreoffice">> {
  const found: Findings = { problems: [], notes: [] };
  const note = (message: string): void => void found.notes.push({ message, place: [] });
  const added = defectsAdded(before.defects, after.defects);
  for (const { rule, severity, part, message, place } of added) {
    if (isStrict || severity === "error")
      found.problems.push({
        topic: "validity",
        message: `The file has a new defect (${rule}): ${message}`,
        place: [part, ...place()],
      });
    else
      found.notes.push({
        message: `A new flaw that Word may or may not mind (${rule}): ${message}`,
        place: [part, ...place()],
      });
  }
  const inherited = after.defects.filter((each) => each.severity === "error" && !added.includes(each));
  if (inherited.length > 0)
    note(
      `The earlier file already had ${counted(inherited.length, "defect")} that this one has. laws validate lists them.`,
    );
  const unused = after.view.leftovers.filter(
    (each) => each.startsWith("part ") && !before.view.leftovers.includes(each),
  );
  if (unused.length > 0)
    note(`The file holds ${counted(unused.length, "new part")} that nothing in the document uses.`);

  if (typeof consumer === "string") {
    note(`The file was not opened in LibreOffice: ${consumer}`);
    return { ...found, libreoffice: "not-checked" };
  }
  const consumption = await consumer.consume(after, before);
  if (consumption.class === "unclassified") {
    const { path, signature, a, b } = consumption.difference;
    const message =
      signature === "does not load"
        ? `LibreOffice does not load the file: ${b}.`
        : `LibreOffice loads the file without the word “${a}”.`;
    found.problems.push({ topic: "validity", message, place: [...path] });
    return { ...found, libreoffice: "fails" };
  }
  if (consumption.class === "inherited") note("LibreOffice does not load all of the earlier file either.");
  if (consumption.class === "limitation")
    note(`LibreOffice does not load all of the file, by its known limitation ${consumption.name}.`);
  return { ...found, libreoffice: consumption.class === "loads" ? "loads" : "excused" };
}
