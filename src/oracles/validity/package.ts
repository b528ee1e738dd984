import type { Package } from "../package/package.js";
import { isRelationshipAttribute } from "../view/references.js";
import {
  checkIdentifiers,
  checkIds,
  checkThreads,
  type PartReport,
  type Scanned,
  type Source,
} from "./between-parts.js";
import { type Defect, severities } from "./defects.js";
import { placeWhere } from "./flaws.js";

const typed = new Set(["header", "footer", "footnotes", "endnotes", "comments", "styles", "numbering", "settings"]);

const single = /^(officeDocument|core-properties|styles|numbering|settings|footnotes|endnotes|comments|fontTable)$/;

/** The defects of each part, and those between parts. `live` holds the parts that the document uses as its own. */
export function packageDefects(source: Package<Scanned>, live: ReadonlySet<Source>): Defect[] {
  const defects: Defect[] = [];
  const report: PartReport = (part, rule, subject, message, place = () => [], more = {}) =>
    defects.push({ rule, severity: severities[rule], part, subject, message, extent: 1, place, ...more });

  for (const key of source.typedTwice)
    report("[Content_Types].xml", "duplicate-content-type", key, `${key} is given a type twice`);
  if (!/\.main\+xml$/.test(source.main.contentType ?? "")) {
    report(
      source.main.name,
      "wrong-content-type",
      "main",
      `the main part has the content type ${source.main.contentType}`,
    );
  }
  checkRelationships("_rels/.rels", source.relationships, report);
  // An embedded document is a zip, yet Word gives it the XML content type of a main part.
  const chunks = new Set(
    source.parts.flatMap(({ relationships }) =>
      relationships.filter(({ type }) => type === "aFChunk").map(({ part }) => part?.name),
    ),
  );
  for (const { name, contentType, content, relationships } of source.parts) {
    // Word leaves discarded entries in [trash], which are not parts.
    if (!contentType && !name.startsWith("[trash]/"))
      report(name, "no-content-type", name, "the part has no content type");
    if (content.malformed && !chunks.has(name)) report(name, "malformed-xml", name, content.malformed);
    for (const { rule, subject, message, place, extent } of content.facts?.flaws ?? [])
      report(name, rule, subject, message, place, { extent });
    const placeOfUse = (id: string) => (): string[] =>
      placeWhere(content.root, ({ attributes }) =>
        Object.entries(attributes).some(([key, value]) => value === id && isRelationshipAttribute(key)),
      );
    const typeOf = new Map(relationships.map(({ id, type }) => [id, type]));
    for (const id of content.facts?.relationshipIds ?? []) {
      if (!typeOf.has(id))
        report(name, "dangling-relationship-id", id, `no relationship has the id ${id}`, placeOfUse(id));
    }
    for (const [id = "", wanted = ""] of [...(content.facts?.typedUses ?? [])].map((each) => each.split(" "))) {
      if ((typeOf.get(id) ?? wanted) !== wanted)
        report(
          name,
          "wrong-relationship-type",
          wanted,
          `${id} is used for a ${wanted}, and is of the type ${typeOf.get(id)}`,
          placeOfUse(id),
        );
    }
    checkRelationships(name, relationships, report);
  }

  const ofMain = source.main.relationships.flatMap(({ type, part }) =>
    part && live.has(part) && typed.has(type) ? [part] : [],
  );
  const parts = [source.main, ...new Set(ofMain)];
  checkIds(parts, report);
  checkIdentifiers(parts, report);
  checkThreads(source.main, parts, report);
  for (const { name, content } of source.ownEntries) {
    const wanted = name.endsWith(".rels") ? "rel:Relationships" : "ct:Types";
    if (content.root?.name !== wanted)
      report(
        name,
        "invalid-package-entry",
        wanted,
        `the root is ${content.root?.name}, and not in the package's namespace`,
      );
    for (const { rule, subject, message, place, extent } of content.facts?.flaws ?? [])
      report(name, rule, subject, message, place, { extent });
  }
  return defects;
}

function checkRelationships(name: string, relationships: Package<Scanned>["relationships"], report: PartReport): void {
  const seen = new Set<string>();
  const types = [...new Map(relationships.map(({ id, type }) => [id, type])).values()].filter((type) =>
    single.test(type),
  );
  for (const type of new Set(types.filter((each, at) => types.indexOf(each) < at)))
    report(name, "wrong-relationship-type", type, `there are two relationships of the type ${type}`);
  for (const { id, type, target, external, part } of relationships) {
    if (seen.has(id)) report(name, "duplicate-relationship-id", id, `two relationships have the id ${id}`);
    seen.add(id);
    if (!external && !part)
      report(name, "missing-part", target, `relationship ${id} leads to ${target}, which is not there`);
    if (part?.contentType && typed.has(type) && !part.contentType.endsWith(`.${type}+xml`)) {
      report(part.name, "wrong-content-type", type, `a ${type} part has the content type ${part.contentType}`);
    }
  }
}
