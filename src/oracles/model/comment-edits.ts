import type { Edit } from "../../base/protocol/edits.js";
import type { ApplyRequest } from "../../base/protocol/requests.js";
import { element } from "../view/element.js";
import { isInsertion, noRevisions } from "../view/revision.js";
import { noFormat, type Token, token, wrapped } from "../view/token.js";
import { mapStories, type View } from "../view/view.js";
import type { RevisionWriter } from "./revision-writer.js";
import { type Line, pointsAround, type Variants } from "./text-edits.js";
import { threadFrom, threadsOf, withoutComments, withThreads } from "./threads.js";
import { withStory } from "./with-story.js";

export function isCommentEdit({ kind }: Pick<Edit, "kind">): boolean {
  return kind.endsWith("-comment");
}

function anchorsOf(id: string): [start: Token, end: Token, reference: Token] {
  const anchor = (kind: Token["kind"], level: Token["level"], name: string): Token =>
    token(kind, level, element(name), noFormat, noRevisions, "", `comment ${id}`);
  return [
    anchor("marker", "inline", "w:commentRangeStart"),
    anchor("marker", "inline", "w:commentRangeEnd"),
    anchor("object", "run", "w:commentReference"),
  ];
}

/** On pending text, each anchor may lie inside the insertion that it touches. */
export function* addComment(line: Line, writer: RevisionWriter): Variants {
  const [start, end, reference] = anchorsOf(writer.id);
  const ways = (anchor: Token, beside: number | undefined): Token[] => {
    const revisions = line.tokens[beside ?? -1]?.revisions.filter(isInsertion) ?? [];
    return revisions.length > 0 ? [anchor, { ...anchor, revisions }] : [anchor];
  };
  for (const from of ways(start, line.range[0]))
    for (const to of ways(end, line.range.at(-1)))
      for (const mark of ways(reference, line.range.at(-1))) yield* anchored(line, from, to, mark);
}

const isAnchor = (each: Token | undefined): boolean =>
  each?.kind === "marker" || each?.element.name === "w:commentReference";

/** The same comments, with their anchors moved past those of others as far as they can go towards their text. */
export function withTightAnchors(view: View, ids: readonly string[]): View {
  const links = new Set<string | undefined>(ids.map((id) => `comment ${id}`));
  return mapStories(view, (story) => {
    const own = story.kind === "other" ? [] : story.tokens.filter(({ link }) => links.has(link));
    if (own.length === 0) return story;
    const tokens = [...story.tokens];
    for (const anchor of own) {
      const step = anchor.element.name === "w:commentRangeStart" ? 1 : -1;
      let at = tokens.indexOf(anchor);
      for (; isAnchor(tokens[at + step]) && tokens[at + step]?.link !== anchor.link; at += step)
        tokens[at] = tokens[at + step] as Token;
      tokens[at] = anchor;
    }
    return { ...story, tokens };
  });
}

/**
 * Each end may lie anywhere between the two characters that it parts, and the reference may follow further on. Only
 * tight anchors are tried, since a phrase with forty comments would have a hundred thousand other ways.
 */
function* anchored(line: Line, start: Token, end: Token, reference: Token): Variants {
  const [first, last] = [line.range[0] as number, line.range.at(-1) as number];
  const starts = pointsAround({ ...line, next: first }).filter((at) => !isAnchor(line.tokens[at]));
  const later = pointsAround({ ...line, previous: last }).filter((at) => !isAnchor(line.tokens[at - 1]));
  const ends = new Set([last + 1, ...later]);
  for (const from of new Set([first, ...starts]))
    for (const to of ends)
      for (const mark of [...ends].filter((at) => at >= to))
        yield line.tokens.toSpliced(mark, 0, reference).toSpliced(to, 0, end).toSpliced(from, 0, start);
}

export function withReplyAnchors(view: View, parent: string, id: string): View {
  const [start, end, reference] = anchorsOf(id);
  const isParents = ({ link }: Token): boolean => link === `comment ${parent}`;
  return mapStories(view, (story) => {
    if (story.kind === "other" || !story.tokens.some(isParents)) return story;
    const hasRange = story.tokens.some((each) => isParents(each) && each.element.name === start.element.name);
    const tokens = story.tokens.flatMap((each): Token[] => {
      if (!isParents(each) || each.element.name === end.element.name) return [each];
      if (each.kind === "marker") return [each, { ...start, level: each.level }];
      return hasRange ? [each, end, reference] : [each, reference];
    });
    return { ...story, tokens };
  });
}

/** What comment edits do beyond the paragraph that they address. `view` is `before` with that much done. */
export function withCommentEdits(
  view: View,
  before: View,
  { author, date }: ApplyRequest,
  made: readonly { edit: Edit; writer: RevisionWriter }[],
): View {
  if (!made.some(({ edit }) => isCommentEdit(edit))) return view;
  const threads = new Map(threadsOf(before));
  let result = view;
  for (const { edit, writer } of made) {
    if (edit.kind === "delete-comment") result = withoutComments(result, threadFrom(threads, edit.comment.id));
    if (edit.kind !== "add-comment" && edit.kind !== "reply-comment") continue;
    const tokens = wrapped("block", element("w:comment", { "w:author": author, "w:date": date }), [
      token("object", "run", element("w:annotationRef")),
      ...writer.typed(edit.text, undefined).map((each) => ({ ...each, revisions: noRevisions })),
      token("mark", "block", element("w:p")),
    ]);
    result = withStory(result, "comments", { kind: "comment", id: writer.id, tokens });
    if (edit.kind === "add-comment") continue;
    threads.set(writer.id, { parent: edit.comment.id, done: false });
    result = withReplyAnchors(result, edit.comment.id, writer.id);
  }
  return withThreads(result, threads);
}
