// Ids that must be unique across parts, and references from one part to another.
import type { EntryContent, PackagePart } from "../package/package.js";
import type { DefectRule, Flaw } from "./defects.js";
import { placeWhere } from "./flaws.js";
import { placeOfIdentifier } from "./identifiers.js";
import type { MarkupFacts } from "./markup.js";

export type Scanned = EntryContent & { readonly facts: MarkupFacts | undefined };
export type Source = PackagePart<Scanned>;
export type PartReport = (
  part: string,
  rule: DefectRule,
  subject: string,
  message: string,
  place?: Flaw["place"],
  more?: Partial<Pick<Flaw, "extent" | "cause">>,
) => void;

function placeOfId({ root }: Scanned, id: string, name?: string): Flaw["place"] {
  return () => placeWhere(root, (each) => each.attributes["w:id"] === id && (name ?? each.name) === each.name);
}

function hasId(parts: readonly Source[], name: string, id: string): boolean {
  return parts.some(({ content }) => content.facts?.ids.get(name)?.has(id));
}

export function checkIds(parts: readonly Source[], report: PartReport): void {
  const first = new Map<string, { part: string; isBookmark: boolean }>();
  const repeated = new Set<string>();
  for (const { name, content } of parts) {
    for (const { id, isBookmark } of content.facts?.annotationIds ?? []) {
      const other = first.get(id);
      if (!other) first.set(id, { part: name, isBookmark });
      else if (!repeated.has(id)) {
        repeated.add(id);
        const cause =
          other.isBookmark || isBookmark ? "with a bookmark" : other.part === name ? "in one part" : "in two parts";
        report(name, "duplicate-id", id, `several revisions or bookmarks have the w:id ${id}`, placeOfId(content, id), {
          cause,
        });
      }
    }
  }

  /** Reports each id of a `user` element that no `target` element has. */
  const requireTarget = (user: string, target: string, rule: DefectRule, problem: string): void => {
    for (const { name, content } of parts)
      for (const id of content.facts?.ids.get(user) ?? [])
        if (!hasId(parts, target, id))
          report(name, rule, user, `${user} ${id} ${problem}`, placeOfId(content, id, user));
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
  requireTarget("w:comment", "w:commentReference", "unreferenced-comment", "is not referred to");
}

export function checkIdentifiers(parts: readonly Source[], report: PartReport): void {
  const seen = new Set<string>();
  const wanted = new Map<string, Source>();
  const repeated = new Set<string>();
  for (const part of parts) {
    for (const each of part.content.facts?.identifiers ?? []) {
      if (each.startsWith("wants ")) wanted.set(each, part);
      else if (!seen.has(each)) seen.add(each);
      else if (!repeated.has(each)) {
        repeated.add(each);
        report(part.name, "repeated-identifier", each, `the ${each} is used more than once`, () =>
          placeOfIdentifier(part.content.root, each),
        );
      }
    }
  }
  for (const [each, { name, content }] of wanted) {
    const identifier = each.slice("wants ".length);
    if (!seen.has(identifier))
      report(name, "missing-definition", "list", `nothing has the ${identifier}`, () =>
        placeOfIdentifier(content.root, each),
      );
  }
}

/** The part that extends comments knows each by the id of a paragraph in it. */
export function checkThreads(main: Source, parts: readonly Source[], report: PartReport): void {
  const related = (wanted: string): Source | undefined => main.relationships.find(({ type }) => type === wanted)?.part;
  const [comments, threads] = [related("comments"), related("commentsExtended")];
  const entries = threads?.content.root?.children ?? [];
  if (!threads || entries.length === 0) return;
  const idOf = (paragraph: string): string | undefined => {
    const ordinal = comments?.content.facts?.commentParagraphs.get(paragraph)?.slice("comment ".length);
    return comments?.content.root?.children[Number(ordinal) - 1]?.attributes["w:id"];
  };
  for (const { attributes } of entries) {
    const { "w15:paraId": own = "", "w15:paraIdParent": parent } = attributes;
    const [id, parentId] = [idOf(own), parent ? idOf(parent) : ""];
    if (id === undefined || parentId === undefined)
      report(
        threads.name,
        "broken-thread",
        "w15:commentEx",
        `no comment has the paragraph ${id === undefined ? own : parent}`,
      );
    else if (
      comments &&
      parent &&
      hasId(parts, "w:commentReference", parentId) &&
      !hasId(parts, "w:commentReference", id)
    )
      report(
        comments.name,
        "reply-without-anchor",
        "w:comment",
        `the reply ${id} has no reference mark, so Word hides it and drops it on saving`,
        placeOfId(comments.content, id),
      );
  }
}
