/** Places that a source document has or lacks. */
export const documentPlaces = [
  "body",
  "table-cell",
  "header",
  "footer",
  "footnote",
  "endnote",
  "across-runs",
  "hyperlink",
  "content-control",
  "beside-field",
  "beside-drawing",
  "beside-equation",
  "beside-note-reference",
  "empty-paragraph",
  "last-paragraph",
] as const;

/** Places in a source document that few engines reach. */
export const extendedPlaces = ["comment", "text-box", "nested-table"] as const;

/** Places that earlier rounds make in any document. */
export const historyPlaces = [
  "own-insertion",
  "other-insertion",
  "beside-deletion",
  "pending-format",
  "revised-paragraph",
] as const;

export const basicPlaces = [...documentPlaces, ...historyPlaces] as const;
export const places = [...basicPlaces, ...extendedPlaces] as const;
export type Place = (typeof places)[number];
