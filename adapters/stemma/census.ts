import type { ResolveRequest } from "docx-laws";
import { Declined } from "../templates/typescript/helpers.ts";

type RevisionReference = Extract<ResolveRequest["select"], { revisions: unknown }>["revisions"][number];

/** One pending change as stemma lists it. Its id is made from the content, and is not the `w:id`. */
export interface Pending {
  revision_id: number;
  kind: string;
  author?: string;
  excerpt: string;
}

const kinds: Record<string, string> = {
  ins: "insert",
  del: "delete",
  rPrChange: "format_run",
  pPrChange: "format_paragraph",
  tblPrChange: "format_table",
  trPrChange: "format_row",
  tcPrChange: "format_cell",
  sectPrChange: "format_section",
};

function excerptOf(text: string): string {
  const flat = [...text.replace(/\p{White_Space}+/gu, " ").replace(/^ | $/g, "")];
  return flat.length > 100 ? `${flat.slice(0, 100).join("")}…` : flat.join("");
}

function describes({ kind, excerpt }: Pending, { text }: RevisionReference): boolean {
  if (kind === "format_run") return excerpt === excerptOf(`run formatting: ${text}`);
  if (kind.startsWith("format_")) return true;
  return text.trim() !== "" && (excerpt === excerptOf(text) || excerpt === excerptOf(`hyperlink: ${text}`));
}

/** Each revision element must be one change of the census, and no two the same. */
export function idsOf(census: Pending[], revisions: RevisionReference[]): number[] {
  const ids = revisions.map((revision) => {
    const authored = census.filter(({ author }) => (author ?? "") === revision.author);
    if (authored.length === 0) throw new Declined("refused", "stemma lists no change by that author");
    const [only, other] = authored.filter((row) => row.kind === kinds[revision.kind] && describes(row, revision));
    if (!only || other) throw new Declined("unsupported", "a revision is not exactly one of stemma's changes");
    return only.revision_id;
  });
  if (new Set(ids).size < ids.length) throw new Declined("unsupported", "two revisions look like one change");
  return ids;
}
