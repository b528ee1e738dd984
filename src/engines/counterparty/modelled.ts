import { Archive, type PartName } from "../ooxml/archive.js";
import { type Node, rawNode } from "../ooxml/node.js";
import { revisions, storyTypes } from "../ooxml/vocabulary.js";
import { Dice } from "./dice.js";
import { Identifiers, moveGoBack } from "./identifiers.js";
import { respellProperties, unchallengedDefaultFont } from "./properties.js";
import { respellRuns } from "./runs.js";
import { shortenSectionRecord, unmarkFieldResults } from "./word-forms.js";

/**
 * Saves a document as Word is understood to: the same document, spelled otherwise. It knows nothing of the
 * boundaries, so that it tests them. Programs of generator version 2 go without `wordForms`.
 */
export async function counterpartySave(input: Uint8Array, seed: string, wordForms = true): Promise<Uint8Array> {
  const writesWordForms = wordForms && new Dice(`${seed} forms`).chance(0.5);
  const dice = new Dice(seed);
  const archive = await Archive.open(input);
  const main = await archive.main();
  const related = [...(await archive.related("")), ...(await archive.related(main.name))];
  const ofType = (...types: string[]): PartName | undefined => related.find(({ type }) => types.includes(type));
  const edit = async (part: PartName | undefined): Promise<Node | undefined> => part && archive.edit(part.name);

  const stylesPart = ofType("styles");
  const styles = stylesPart && dice.chance(0.3) ? await archive.read(stylesPart.name) : undefined;
  const settings = await edit(ofType("settings"));
  const identifiers = new Identifiers(dice);
  const mainText = await archive.text(main.name);
  // A header that no section refers to is not part of the document that Word has open.
  const isInUse = ({ type, id }: PartName): boolean =>
    (type !== "header" && type !== "footer") || mainText.includes(`"${id}"`) || mainText.includes(`'${id}'`);
  for (const { name } of [main, ...related.filter((part) => storyTypes.has(part.type) && isInUse(part))]) {
    const root = await archive.edit(name);
    const nodes = root.descendants();
    const defaultFont = unchallengedDefaultFont(styles, nodes);
    for (const paragraph of nodes.filter((node) => node.name === "w:p")) {
      if (writesWordForms) unmarkFieldResults(paragraph);
      respellProperties(paragraph, defaultFont, dice);
      respellRuns(paragraph, dice);
    }
    if (writesWordForms) for (const node of nodes) if (node.name === "w:sectPrChange") shortenSectionRecord(node);
    const body = root.child("w:body");
    if (body) moveGoBack(body, dice);
    identifiers.renew(root);
    if (settings) anonymise(root, settings);
  }

  const sessions = settings?.child("w:rsids");
  sessions?.append(sessions.create("rsid", { val: identifiers.session }));
  for (const properties of [
    await edit(ofType("core-properties")),
    await edit(ofType("extended-properties", "extendedProperties")),
  ]) {
    for (const node of properties?.elements ?? []) {
      const value = saveMetadata[node.name]?.(dice);
      if (value) node.children = [rawNode(value)];
    }
  }
  return archive.save();
}

const saveMetadata: Record<string, (dice: Dice) => string> = {
  "x:modified": (dice) => `2026-0${1 + dice.below(9)}-15T10:00:00Z`,
  "x:lastModifiedBy": () => "Counterparty",
  "x:revision": (dice) => String(2 + dice.below(50)),
  "x:TotalTime": (dice) => String(dice.below(500)),
};

function anonymise(root: Node, settings: Node): void {
  const isSet = (local: string): boolean =>
    settings.elements.some(
      (each) => each.name === `w:${local}` && !["0", "false", "off"].includes(each.get("val") ?? ""),
    );
  const [noNames, noDates] = [isSet("removePersonalInformation"), isSet("removeDateAndTime")];
  for (const node of noNames || noDates ? root.descendants() : []) {
    if (!revisions.has(node.name) && node.name !== "w:comment") continue;
    if (noNames && node.get("author") !== undefined) node.set("author", "Author");
    if (noDates) node.unset("date");
  }
}
