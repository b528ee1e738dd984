// Mutants after faults that were confirmed in real engines. Each is named for its case under reports/findings.
import { place } from "../../dist/engines/ooxml/properties.js";
import { setText } from "../../dist/engines/ooxml/runs.js";
import {
  below,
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
  saving,
  sibling,
  tracking,
  trackingText,
  unwrap,
} from "./kit.js";

const faults: Record<string, Fault> = {
  "adeu/undeclared-w14-prefix": inOutput(
    saving,
    "w:tc",
    (cell) => !cell.scope.w14,
    (cell) => {
      for (const paragraph of below(cell, "w:p")) paragraph.attributes["w14:paraId"] = "0A1B2C3D";
    },
  ),
  "adeu/edit-turns-tab-into-space": inOutput(
    trackingText,
    "w:tab",
    (tab, { isOwn }) => tab.parent?.name === "w:r" && [-1, 1].some((step) => isOwn(sibling(tab.parent, step))),
    (tab) => tab.replaceWith([setText(tab.create("t"), " ")]),
  ),
  "adeu/split-marks-wrong-paragraph": inOutput(
    tracking("split-paragraph"),
    "w:ins",
    (flag, { isOwn }) =>
      isOwn(flag) &&
      markedParagraph(flag)?.child("w:r") &&
      sibling(markedParagraph(flag), 1)
        ?.child("w:pPr")
        ?.elements.every(({ name }) => name !== "w:rPr"),
    (flag) => {
      const next = sibling(markedParagraph(flag), 1)?.child("w:pPr") as Node;
      flag.remove();
      place(next, flag.create("rPr", {}, flag));
    },
  ),
  "adeu/split-leaves-hyperlink-behind": inOutput(
    tracking("split-paragraph"),
    "w:hyperlink",
    (link, { isOwn }) =>
      sibling(link, -1)?.name === "w:r" && below(sibling(link.parent, -1)?.child("w:pPr"), "w:ins").some(isOwn),
    (link) => {
      const first = sibling(link.parent, -1);
      link.remove();
      first?.append(link);
    },
  ),
  "adeu/table-changes-stay-pending": overlooking(resolving("accept", "all"), /^w:(tblPr|trPr|tcPr)Change$/),
  "adeu/deleted-field-code-after-reject": inInput(
    resolving("reject"),
    ["w:delInstrText", (code, { isOwn }) => isOwn(inside(code, "w:del")), hide],
    ["w:hiddendelInstrText", () => true, (code) => code.rename("delInstrText")],
  ),
  "docx-editor/split-insertion-gets-new-date": inOutput(trackingText, "w:ins", cutInsertion, (insertion) =>
    sibling(insertion, 1)?.set("date", insertion.get("date") ?? ""),
  ),
  "docx-redline-js/smart-tag-text-dropped": inOutput(trackingText, "w:smartTag", isEdited, remove),
  "docx-redline-js/note-reference-dropped": inOutput(
    trackingText,
    /^w:(foot|end)noteReference$/,
    (reference, { isOwn }) => isOwn(sibling(reference.parent, -1)),
    remove,
  ),
  "docxmlater/content-control-dropped-on-save": inOutput(
    saving,
    "w:sdt",
    (control) => control.parent?.name === "w:p",
    remove,
  ),
  "docxmlater/headers-swapped-on-save": inOutput(
    saving,
    "w:sectPr",
    (section) => below(section, "w:headerReference").length > 1,
    (section) => {
      const [first, second] = below(section, "w:headerReference") as [Node, Node];
      const type = first.get("type") ?? "";
      first.set("type", second.get("type") ?? "");
      second.set("type", type);
    },
  ),
  "docxmlater/hyperlink-edit-untracked": inOutput(
    trackingText,
    "w:ins",
    (insertion, { isOwn }) => isOwn(insertion) && insertion.parent?.name === "w:hyperlink",
    unwrap,
  ),
  "docxodus/format-credited-to-earlier-author": onSecondFormatChange(restamp),
  "docxodus/insertion-nested-in-insertion": inOutput(trackingText, "w:ins", cutInsertion, (insertion) => {
    const [first, second] = [sibling(insertion, -1), sibling(insertion, 1)] as [Node, Node];
    for (const each of [insertion, second]) each.remove();
    first.append(insertion, ...second.children);
  }),
  "docxodus/null-character-throws-on-save": async ({ request }) =>
    JSON.stringify(request).includes("\\u0000")
      ? { status: "error", reason: "an invalid character was found" }
      : undefined,
  "libreoffice/joiner-in-inserted-row": inOutput(
    tracking("insert-row"),
    "w:trPr",
    (row, { isOwn }) => isOwn(row.child("w:ins")),
    (row) => below(row.parent, "w:r")[0]?.append(setText(row.create("t"), "\u200d")),
  ),
  "stemma/equation-inside-run": inOutput(
    trackingText,
    "m:oMath",
    (equation, context) => equation.parent?.name === "w:p" && isEdited(equation, context),
    (equation) => {
      const run = (equation.parent as Node).create("r");
      equation.replaceWith([run]);
      run.append(equation);
    },
  ),
  "stemma/rejected-table-alignment-stays": inInput(resolving("reject"), [
    "w:tblPrChange",
    (record, { isOwn }) => isOwn(record) && record.parent?.child("w:jc") && below(record, "w:jc").length === 0,
    (record) => place(record.elements[0] as Node, record.parent?.child("w:jc")?.copy() as Node),
  ]),
  "stemma/row-control-dropped": inOutput(
    trackingText,
    "w:sdt",
    (control, { isOwn }) => control.parent?.name === "w:tbl" && control.parent.descendants().some(isOwn),
    (control) => control.replaceWith(control.child("w:sdtContent")?.children ?? []),
  ),
};

export const confirmed: readonly Mutant[] = Object.entries(faults).map(([id, fault]) => ({ id, fault }));
