// One mutant for each publicly reported bug that the protocol can express, under the id of its report.
import { send } from "../../dist/engines/engine.js";
import { Archive } from "../../dist/engines/ooxml/archive.js";
import { place } from "../../dist/engines/ooxml/properties.js";
import { cutAt, textOf } from "../../dist/engines/ooxml/runs.js";
import { revisions } from "../../dist/engines/ooxml/vocabulary.js";
import { referenceEngine } from "../../dist/engines/reference/reference.js";
import {
  always,
  below,
  type Context,
  cutInsertion,
  type Fault,
  hide,
  inInput,
  inOutput,
  inside,
  isEdited,
  type Mutant,
  markedParagraph,
  type Node,
  onSecondFormatChange,
  overlooking,
  remove,
  resolving,
  restamp,
  revive,
  saving,
  sibling,
  takesAway,
  throwing,
  tracking,
  trackingText,
  unwrap,
} from "./kit.js";

/** The reports that have no mutant, and why. */
export const inexpressible: Readonly<Record<string, string>> = {
  "header-part-pruned-only-when-tracked": "A part that an edit leaves unused is allowed by every law, on either route.",
  "template-loop-tag-inside-insertion": "The protocol renders no templates.",
  "paragraph-text-omits-insertions": "The protocol has no request that reads text.",
};

const holds = (node: Node | undefined, name: string): boolean => below(node, name).length > 0;
const fieldCharacters = (node: Node | undefined, type: string): Node[] =>
  below(node, "w:fldChar").filter((each) => each.get("fldCharType") === type);

function lowestIdBeside(nodes: readonly Node[], own: Node): string {
  const used = new Set(nodes.filter((each) => each !== own && revisions.has(each.name)).map((each) => each.get("id")));
  let id = 0;
  while (used.has(String(id))) id++;
  return String(id);
}

/** Numbers the revisions of each part apart, and then looks an id up in the body first. */
const ambiguousIds: Fault = async (call) => {
  const { input, request } = call;
  if (request.verb !== "resolve" || !("revisions" in request.select)) {
    const isFirstInHeader = (node: Node, { root, nodes, isOwn }: Context): boolean =>
      /^w:(hdr|ftr)$/.test(root.name) && nodes.find(isOwn) === node;
    const renumber = (node: Node, { nodes }: Context): void => void node.set("id", lowestIdBeside(nodes, node));
    return inOutput(trackingText, /^w:(ins|del)$/, isFirstInHeader, renumber)(call);
  }
  const archive = await Archive.open(input);
  const { name: part } = await archive.main();
  const inBody = (await archive.edit(part)).descendants().filter(({ name }) => revisions.has(name));
  const meant = request.select.revisions;
  const taken = meant.map((each) => {
    const twin = /^(header|footer)$/.test(each.story) && inBody.find((node) => node.get("id") === each.id);
    return twin ? { ...each, part, kind: twin.name.slice(2), author: twin.get("author") ?? "" } : each;
  });
  if (taken.every((each, at) => each === meant[at])) return undefined;
  return send(referenceEngine, input, { ...request, select: { revisions: taken } });
};

const styleNumberingLost: Fault = async (call) => {
  if (!resolving("reject")(call.request)) return undefined;
  const archive = await Archive.open(call.input);
  const part = (await archive.related((await archive.main()).name)).find(({ type }) => type === "styles");
  const styles = part ? (await archive.read(part.name)).elements : [];
  const numbered = styles.filter((style) => holds(style, "w:numPr")).map((style) => style.get("styleId"));
  return inInput(always, [
    "w:pPrChange",
    (record, { isOwn }) =>
      isOwn(record) &&
      !holds(record, "w:numPr") &&
      below(record, "w:pStyle").some((style) => numbered.includes(style.get("val"))),
    (record) => place(record.elements[0] as Node, record.create("numPr", {}, record.create("numId", { val: "0" }))),
  ])(call);
};

function addedProperties(record: Node): Node[] {
  const [old] = record.elements;
  return (record.parent?.elements ?? []).filter(
    ({ name }) => !/^w:(rPr|sectPr|pPrChange)$/.test(name) && !old?.child(name),
  );
}

function commentsAround(revision: Node): (string | undefined)[] {
  const ids = (name: string, nodes: Node[]): (string | undefined)[] =>
    nodes.filter((each) => each.name === name).map((each) => each.get("id"));
  const all = revision.parent?.children ?? [];
  const ends = ids("w:commentRangeEnd", all.slice(revision.index));
  return ids("w:commentRangeStart", all.slice(0, revision.index)).filter((id) => ends.includes(id));
}

function isUnused(prefix: string, nodes: readonly Node[]): boolean {
  return !nodes.some(({ tag, attributes }) =>
    [tag, ...Object.keys(attributes), `${attributes.Requires}:`].some((name) => name.startsWith(`${prefix}:`)),
  );
}

const ignorable = (root: Node): string[] => root.attributes["mc:Ignorable"]?.split(" ") ?? [];

const faults: Record<string, Fault> = {
  "block-delete-omits-paragraph-mark": inOutput(
    tracking("delete-paragraph"),
    "w:del",
    (flag, { isOwn }) =>
      isOwn(flag) &&
      markedParagraph(flag)?.elements.some(isOwn) &&
      !inside(flag, "w:tr")?.child("w:trPr")?.child("w:del"),
    remove,
  ),
  "redline-drops-hyperlink-wrapper": inOutput(
    trackingText,
    "w:hyperlink",
    (link, context) => isEdited(link, context) && below(sibling(link, 1), "w:t").map(textOf)[0]?.startsWith("."),
    unwrap,
  ),
  // Reported of a comparison. Here the moved text is reworded by an edit.
  "edited-move-leaves-old-word": inOutput(
    trackingText,
    "w:del",
    (deletion, { isOwn }) => isOwn(deletion) && deletion.parent?.name === "w:moveTo",
    (deletion) => {
      const move = deletion.parent as Node;
      cutAt(move, deletion.index + 1).set("id", `9${deletion.get("id")}000`);
      deletion.remove();
      move.after(deletion);
    },
  ),
  "end-of-body-insert-loses-style": inOutput(
    tracking("insert-paragraph"),
    "w:p",
    (last, { isOwn }) =>
      sibling(last, 1)?.name === "w:sectPr" &&
      last.elements.some(isOwn) &&
      below(sibling(last, -1)?.child("w:pPr"), "w:ins").some(isOwn) &&
      last.child("w:pPr")?.child("w:pStyle"),
    (last) => last.child("w:pPr")?.child("w:pStyle")?.remove(),
  ),
  // Reported of a control inside a deleted range, which is not an eligible site. Here the control itself is deleted.
  "block-content-control-removed-untracked": inOutput(
    tracking("delete-control"),
    "w:sdt",
    (control, { isOwn }) => sibling(control, -1)?.name === "w:customXmlDelRangeStart" && isOwn(sibling(control, -1)),
    (control, { nodes, isOwn }) => {
      const ids = nodes
        .filter((each) => each.name === "w:customXmlDelRangeStart" && isOwn(each))
        .map((each) => each.get("id"));
      for (const each of nodes)
        if (each.name.startsWith("w:customXmlDelRange") && ids.includes(each.get("id"))) each.remove();
      control.remove();
    },
  ),
  "footnote-inserted-untracked": inOutput(
    tracking("insert-note"),
    "w:ins",
    (insertion, { isOwn }) => isOwn(insertion) && insertion.descendants().some(({ name }) => /noteRef/.test(name)),
    unwrap,
  ),
  "pprchange-reject-keeps-added-property": inInput(resolving("reject"), [
    "w:pPrChange",
    (record, { isOwn }) => isOwn(record) && addedProperties(record).length > 0,
    (record) => {
      for (const each of addedProperties(record)) place(record.elements[0] as Node, each.copy());
    },
  ]),
  "second-format-change-forgets-baseline": onSecondFormatChange((record, earlier) =>
    record.elements[0]?.replaceWith([record.create("rPr", {}, ...earlier.elements)]),
  ),
  "deleted-text-loses-spaces": inOutput(
    trackingText,
    "w:delText",
    (text, { isOwn }) => isOwn(inside(text, "w:del")) && /^ | $/.test(textOf(text)),
    (text) => delete text.attributes["xml:space"],
  ),
  "noop-save-drops-breaks": inOutput(saving, "w:br", () => true, remove),
  "tracked-deletion-written-as-live-text": inOutput(
    saving,
    "w:del",
    (deletion) => holds(deletion, "w:delText"),
    (deletion) => {
      revive(deletion);
      deletion.unwrap();
    },
  ),
  "deleted-field-code-loses-wrapper": inOutput(
    saving,
    "w:del",
    (deletion) => holds(deletion, "w:delInstrText"),
    (deletion) => {
      revive(deletion);
      deletion.unwrap();
    },
  ),
  "nested-deletion-erases-outer-insertion": inOutput(saving, "w:ins", (insertion) => insertion.child("w:del"), unwrap),
  "reject-all-leaves-insertion-in-cell": inInput(
    resolving("reject", "all"),
    [
      "w:del",
      (deletion) => inside(deletion, "w:tc") && holds(deletion, "w:delText") && sibling(deletion, 1)?.name === "w:ins",
      hide,
    ],
    [
      "w:hiddendel",
      () => true,
      (deletion) => {
        revive(deletion);
        deletion.rename("ins");
      },
    ],
  ),
  "move-markup-survives-resolution": overlooking(resolving(undefined, "all"), /^w:move/),
  "accept-all-skips-footnote-part": overlooking(resolving("accept", "all"), "w:ins", (insertion) =>
    holds(insertion, "w:footnoteRef"),
  ),
  "same-id-in-header-and-body": ambiguousIds,
  "edit-credited-to-other-author": inOutput(trackingText, "w:ins", cutInsertion, (insertion) => {
    restamp(insertion, sibling(insertion, -1) as Node);
  }),
  "accept-removes-comment-reference": inInput(resolving("accept", "all"), [
    "w:commentReference",
    (reference) =>
      below(inside(reference, "w:p"), "w:del").some((each) => commentsAround(each).includes(reference.get("id"))),
    remove,
  ]),
  // Reported of a comparison. Here the text box is edited.
  "text-box-revision-unreadable": inOutput(
    trackingText,
    "w:pict",
    (picture, { isOwn }) => picture.descendants().some(isOwn),
    (picture, { request }) => {
      const stamp: Record<string, string> =
        request.verb === "apply" ? { id: "99999", author: request.author, date: request.date } : {};
      const insertion = picture.create("ins", stamp);
      picture.replaceWith([insertion]);
      insertion.append(picture);
    },
  ),
  "ignorable-prefix-undeclared": inOutput(
    saving,
    "w:document",
    (root, { nodes }) => ignorable(root).some((prefix) => isUnused(prefix, nodes)),
    (root, { nodes }) => {
      const unused = ignorable(root).filter((prefix) => isUnused(prefix, nodes));
      const scope = Object.fromEntries(Object.entries(root.scope).filter(([prefix]) => !unused.includes(prefix)));
      for (const prefix of unused) delete root.attributes[`xmlns:${prefix}`];
      for (const node of nodes.filter((each) => each.scope === root.scope)) node.scope = scope;
    },
  ),
  "paragraph-join-drops-first-half": inInput(resolving("accept"), [
    "w:del",
    (flag, { isOwn }) => isOwn(flag) && markedParagraph(flag)?.child("w:r")?.child("w:t"),
    (flag) =>
      markedParagraph(flag)
        ?.elements.filter((each) => each.child("w:t"))
        .forEach(remove),
  ]),
  "row-marker-stripped-row-kept": inInput(resolving(), [
    /^w:(ins|del)$/,
    (flag, context) => flag.parent?.name === "w:trPr" && context.isOwn(flag) && takesAway(flag, context),
    remove,
  ]),
  "tracked-paragraph-breaks-ignored": inInput(resolving(), [
    /^w:(ins|del)$/,
    (flag, context) => markedParagraph(flag)?.child("w:r") && context.isOwn(flag) && takesAway(flag, context),
    remove,
  ]),
  "reject-loses-style-numbering": styleNumberingLost,
  // A selection always holds both. This one resolves the reference, and leaves the note.
  "note-reference-and-body-resolve-apart": overlooking(resolving("accept", "revisions"), "w:ins", (insertion) =>
    holds(insertion, "w:footnoteRef"),
  ),
  "selective-reject-strands-deltext": inInput(
    resolving("reject", "revisions"),
    ["w:delText", (text, { isOwn }) => isOwn(text.parent?.parent) && sibling(text.parent, -1)?.name === "w:r", hide],
    ["w:hiddendelText", () => true, (text) => text.rename("delText")],
  ),
  // The protocol has no sessions. The revisions that came with the starter documents are dated 2024.
  "accept-reports-success-does-nothing": overlooking(resolving("accept", "revisions"), /^w:(ins|del)$/, (revision) =>
    revision.get("date")?.startsWith("2024"),
  ),
  "accept-deletes-surrounding-comment": inInput(resolving("accept", "authors", "revisions"), [
    /^w:(ins|del)$/,
    (revision, { isOwn }) => isOwn(revision) && commentsAround(revision).length > 0,
    (revision, { nodes }) => {
      const ids = commentsAround(revision);
      nodes.filter((each) => each.name.startsWith("w:comment") && ids.includes(each.get("id"))).forEach(remove);
    },
  ]),
  "failed-edit-keeps-partial-changes": async ({ request, reply }) =>
    reply.status === "refused" && JSON.stringify(request).includes("\\u0000")
      ? { ...reply, inputChanged: true }
      : undefined,
  "failed-batch-half-applied": async ({ input, request, reply }) => {
    if (reply.status !== "refused" || request.verb !== "apply" || request.edits.length < 2) return undefined;
    const earlier = await send(referenceEngine, input, { ...request, edits: request.edits.slice(0, -1) });
    return earlier.status === "ok" ? { ...reply, leftOutput: true } : undefined;
  },
  "deleted-content-control-crashes-resolver": throwing(
    resolving(),
    "Sequence contains no elements",
    "w:customXmlDelRangeStart",
  ),
  "deleted-field-across-paragraphs-breaks-import": throwing(
    always,
    "a field ends that never began",
    "w:del",
    (deletion) => {
      const paragraph = inside(deletion, "w:p");
      return (
        fieldCharacters(deletion, "end").length > 0 &&
        fieldCharacters(paragraph, "end").length > fieldCharacters(paragraph, "begin").length
      );
    },
  ),
};

const warnings: Record<string, Fault> = {
  "multi-run-delete-repeats-id": inOutput(
    tracking("replace-text"),
    "w:del",
    (deletion, { isOwn }) =>
      isOwn(deletion) && new Set(deletion.elements.map((run) => run.child("w:rPr")?.elements.length)).size > 1,
    (deletion) => cutAt(deletion, 1),
  ),
  "revision-id-collides-with-bookmark": inOutput(
    tracking(),
    /^w:(ins|del)$/,
    (revision, { nodes, isOwn }) =>
      nodes.find(isOwn) === revision &&
      nodes.some((each) => each.name === "w:bookmarkStart" && each.get("id") === lowestIdBeside(nodes, revision)),
    (revision, { nodes }) => revision.set("id", lowestIdBeside(nodes, revision)),
  ),
};

export const reported: readonly Mutant[] = [
  ...Object.entries(faults).map(([id, fault]) => ({ id, fault })),
  ...Object.entries(warnings).map(([id, fault]) => ({ id, fault, strict: true as const })),
];
