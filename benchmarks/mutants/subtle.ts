// Faults that look like another, and the worst that a tolerance for new objects could let through.
import { ensure, place } from "../../dist/engines/ooxml/properties.js";
import { setText, textOf } from "../../dist/engines/ooxml/runs.js";
import { parseFragment } from "../../dist/engines/ooxml/xml.js";
import {
  below,
  type Context,
  type Fault,
  inOutput,
  inside,
  type Mutant,
  type Node,
  overlooking,
  remove,
  resolving,
  tracking,
  type When,
} from "./kit.js";

const making =
  (kind: string): When =>
  (request) =>
    request.verb === "apply" && request.edits.some((edit) => edit.kind === kind);
const wordsOf = (node: Node): string => below(node, "w:t").map(textOf).join("").trim();
const edits = ({ request }: Context): Record<string, unknown>[] => (request.verb === "apply" ? request.edits : []);
const hasPayload = (node: Node, context: Context): boolean =>
  edits(context).some(({ text }) => typeof text === "string" && text.trim() === wordsOf(node));

const formatting =
  (local: string, attributes: Record<string, string> = {}) =>
  (holder: Node): void => {
    for (const run of below(holder, "w:r")) place(ensure(run, "rPr"), run.create(local, attributes));
  };

const isNewPicture = (node: Node): boolean => node.tag.endsWith(":docPr") && node.attributes.name === "Picture";

const lookAlikes: Record<string, Fault> = {
  "reject-drops-tabs": inOutput(resolving("reject"), "w:tab", (tab) => tab.parent?.name === "w:r", remove),
  "accept-all-deletes-a-word": inOutput(
    resolving("accept", "all"),
    "w:t",
    (text) => textOf(text).includes("shall"),
    (text) => setText(text, textOf(text).replaceAll("shall", "")),
  ),
  "insertion-loses-trailing-space": inOutput(
    tracking("insert-text"),
    "w:t",
    (text, { isOwn }) => isOwn(inside(text, "w:ins")) && /\S $/.test(textOf(text)),
    (text) => setText(text, textOf(text).trimEnd()),
  ),
  "accept-all-leaves-run-format-change": overlooking(resolving("accept", "all"), "w:rPrChange"),
};

const tolerated: Record<string, Fault> = {
  "new-note-hidden": inOutput(making("insert-note"), /^w:(foot|end)note$/, hasPayload, formatting("vanish")),
  "new-comment-in-tiny-type": inOutput(making("add-comment"), "w:comment", hasPayload, formatting("sz", { val: "2" })),
  "new-link-in-white": inOutput(
    making("insert-hyperlink"),
    "w:hyperlink",
    hasPayload,
    formatting("color", { val: "FFFFFF" }),
  ),
  "new-link-leads-to-an-anchor": inOutput(making("insert-hyperlink"), "w:hyperlink", hasPayload, (link) =>
    link.set("anchor", "elsewhere"),
  ),
  "new-control-locked": inOutput(
    making("insert-control"),
    "w:sdtPr",
    (properties, context) => edits(context).some(({ tag }) => tag && tag === properties.child("w:tag")?.get("val")),
    (properties) => properties.append(properties.create("lock", { val: "sdtContentLocked" })),
  ),
  "new-table-hidden": inOutput(
    making("insert-table"),
    "w:tbl",
    (table, context) =>
      edits(context).some(
        ({ rows }) =>
          Array.isArray(rows) && rows.flat().join("").replace(/\s/g, "") === wordsOf(table).replace(/\s/g, ""),
      ),
    formatting("vanish"),
  ),
  "new-picture-hidden": inOutput(making("insert-image"), /docPr$/, isNewPicture, (properties) => {
    properties.attributes.hidden = "1";
  }),
  "new-picture-cropped-away": inOutput(
    making("insert-image"),
    /^x:blip$/,
    (blip) => inside(blip, "w:drawing")?.descendants().some(isNewPicture),
    (blip) => blip.after(parseFragment('<a:srcRect l="99000"/>', blip.scope)[0] as Node),
  ),
};

export const subtle: readonly Mutant[] = Object.entries({ ...lookAlikes, ...tolerated }).map(([id, fault]) => ({
  id,
  fault,
}));
