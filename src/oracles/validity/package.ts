import type { EntryContent, Package, PackagePart } from "../package/package.js";
import { type Defect, type DefectRule, severities } from "./defects.js";
import type { MarkupFacts } from "./markup.js";

type Scanned = EntryContent & { readonly facts: MarkupFacts | undefined };

type Source = PackagePart<Scanned>;
type Report = (part: string, rule: DefectRule, subject: string, message: string, extent?: number) => void;

const typed = new Set(["header", "footer", "footnotes", "endnotes", "comments", "styles", "numbering", "settings"]);

/** The defects of each part, and those between parts. `live` holds the parts that the document uses as its own. */
export function packageDefects(source: Package<Scanned>, live: ReadonlySet<Source>): Defect[] {
  const defects: Defect[] = [];
  const report: Report = (part, rule, subject, message, extent = 1) =>
    defects.push({ rule, severity: severities[rule], part, subject, message, extent });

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
    for (const { rule, subject, message, extent } of content.facts?.flaws ?? [])
      report(name, rule, subject, message, extent);
    for (const id of content.facts?.relationshipIds ?? []) {
      if (!relationships.some((each) => each.id === id))
        report(name, "dangling-relationship-id", id, `no relationship has the id ${id}`);
    }
    checkRelationships(name, relationships, report);
  }

  const ofMain = source.main.relationships.flatMap(({ type, part }) =>
    part && live.has(part) && typed.has(type) ? [part] : [],
  );
  checkIds([source.main, ...new Set(ofMain)], report);
  return defects;
}

function checkRelationships(name: string, relationships: Package<Scanned>["relationships"], report: Report): void {
  const seen = new Set<string>();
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

function checkIds(parts: Source[], report: Report): void {
  const seen = new Set<string>();
  const repeated = new Set<string>();
  for (const { name, content } of parts) {
    for (const id of content.facts?.annotationIds ?? []) {
      if (seen.has(id) && !repeated.has(id))
        report(name, "duplicate-id", id, `several revisions or bookmarks have the w:id ${id}`);
      (seen.has(id) ? repeated : seen).add(id);
    }
  }

  /** Reports each id of a `user` element that no `target` element has. */
  const requireTarget = (user: string, target: string, rule: DefectRule, problem: string): void => {
    for (const { name, content } of parts) {
      for (const id of content.facts?.ids.get(user) ?? []) {
        if (!parts.some((part) => part.content.facts?.ids.get(target)?.has(id)))
          report(name, rule, user, `${user} ${id} ${problem}`);
      }
    }
  };
  for (const note of ["w:footnote", "w:endnote"]) {
    requireTarget(`${note}Reference`, note, "missing-note", "refers to no note");
    requireTarget(note, `${note}Reference`, "unreferenced-note", "is not referred to");
  }
  requireTarget("w:commentReference", "w:comment", "missing-comment", "refers to no comment");
  requireTarget(
    "w:commentRangeStart",
    "w:commentReference",
    "comment-range-without-reference",
    "has no reference mark",
  );
}
