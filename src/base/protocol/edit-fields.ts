import type { Address, Edit } from "./edits.js";

/** The edit with each text that it types changed. */
export function mapPayloads(edit: Edit, change: (text: string) => string): Edit {
  const each = (texts: readonly string[]): string[] => texts.map((text) => change(text));
  if ("cells" in edit) return { ...edit, cells: each(edit.cells) };
  if ("entries" in edit) return { ...edit, entries: each(edit.entries) };
  if ("rows" in edit) return { ...edit, rows: edit.rows.map(each) };
  return "text" in edit ? { ...edit, text: change(edit.text) } : edit;
}

export function addressesOf(edit: Edit): Address[] {
  return "to" in edit ? [edit.at, edit.to] : [edit.at];
}

export function mapAddresses(edit: Edit, change: (address: Address) => Address): Edit {
  return "to" in edit ? { ...edit, at: change(edit.at), to: change(edit.to) } : { ...edit, at: change(edit.at) };
}
