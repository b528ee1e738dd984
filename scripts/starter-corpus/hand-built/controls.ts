import { inline, val } from "./text.js";

/** A content control around runs, blocks, a row or a cell: the markup is the same at every level. */
export function control(alias: string, content: string, type = ""): string {
  const names = val("alias", alias) + val("tag", alias.toLowerCase().replaceAll(" ", "-"));
  const properties = `<w:sdtPr>${names}${val("id", "{serial}")}${type}</w:sdtPr>`;
  return `<w:sdt>${properties}<w:sdtContent>${inline(content)}</w:sdtContent></w:sdt>`;
}

export const plainText = "<w:text/>";

export function datePicker(day: string): string {
  return `<w:date w:fullDate="${day}T00:00:00Z">${val("dateFormat", "d MMMM yyyy")}${val("lid", "en-GB")}</w:date>`;
}

export function dropDown(...choices: string[]): string {
  const items = choices.map((choice) => `<w:listItem w:displayText="${choice}" w:value="${choice}"/>`);
  return `<w:dropDownList>${items.join("")}</w:dropDownList>`;
}

export function smartTag(element: string, content: string): string {
  const uri = "urn:schemas-microsoft-com:office:smarttags";
  return `<w:smartTag w:uri="${uri}" w:element="${element}">${inline(content)}</w:smartTag>`;
}
