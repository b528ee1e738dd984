import type { Address } from "docx-laws";
import { Declined } from "../templates/typescript/helpers.ts";

// The slice of stemma's view of a document that is used. Paragraphs in cells have a shape of their own.
type Status = "Normal" | { Inserted?: object; Deleted?: object; InsertedThenDeleted?: object };
interface BodySegment {
  Text?: { text: string; status: Status };
  Opaque?: Thing;
}
interface Thing {
  id: string;
  kind: string;
  text: string | null;
  status: Status;
  metadata?: { display_text?: string | null; reference_id?: string };
}
interface CellSegment {
  Unchanged?: { text: string };
  Inserted?: { text: string; rev_id: number };
  Opaque?: { segment_type: string; text: string | null };
}
export interface Block {
  id: string;
  role: string | object;
  role_token: string | null;
  guard: string;
  literal_prefix: string | null;
  segments: BodySegment[];
  cells: { row: number; col: number; paragraphs: { block_id: string; guard: string; segments: CellSegment[] }[] }[];
}

/** A match must lie in one stretch of text of one `region`. Links, controls and the like have none. */
export interface Piece {
  text: string;
  region?: string;
}
export interface Paragraph {
  id: string;
  /** A hash of its content, which some operations want back. */
  guard: string;
  pieces: Piece[];
  things: Thing[];
  /** Stemma's name for its format. */
  role?: string | null;
  cell?: { table: string; row: number; column: number };
}

const isLive = (status: Status): boolean => status === "Normal" || status.Inserted !== undefined;

function bodyPiece({ Text, Opaque }: BodySegment): Piece {
  if (Text && isLive(Text.status)) return { text: Text.text, region: JSON.stringify(Text.status) };
  if (!Opaque || !isLive(Opaque.status)) return { text: "" };
  return { text: Opaque.kind === "HardBreak" ? "\n" : (Opaque.text ?? Opaque.metadata?.display_text ?? "") };
}

function cellPiece({ Unchanged, Inserted, Opaque }: CellSegment): Piece {
  if (Unchanged) return { text: Unchanged.text, region: "unchanged" };
  if (Inserted) return { text: Inserted.text, region: `inserted ${Inserted.rev_id}` };
  return { text: Opaque && Opaque.segment_type !== "Delete" ? (Opaque.text ?? "") : "" };
}

function paragraphsOf(block: Block): Paragraph[] {
  if (block.role === "Opaque") return [];
  const { id, guard, segments, role_token: role } = block;
  const things = segments.flatMap(({ Opaque }) => (Opaque && isLive(Opaque.status) ? [Opaque] : []));
  if (block.role !== "Table") return [{ id, guard, pieces: segments.map(bodyPiece), things, role }];
  return block.cells.flatMap(({ row, col, paragraphs }) =>
    paragraphs.map((each) => ({
      id: each.block_id,
      guard: each.guard,
      pieces: each.segments.map(cellPiece),
      things: [],
      cell: { table: id, row, column: col },
    })),
  );
}

const textOf = ({ pieces }: Paragraph): string => pieces.map(({ text }) => text).join("");

/** Stemma keeps a typed label, such as "(a)" and its tab, apart from the text. This puts it back. */
function withLabel(paragraph: Paragraph, label: string | null, wanted: string): Paragraph {
  const text = textOf(paragraph);
  const lead = wanted.slice(0, wanted.length - text.length);
  const fits = label !== null && wanted.endsWith(text) && lead.trim() === label.trim();
  return fits ? { ...paragraph, pieces: [{ text: lead }, ...paragraph.pieces] } : paragraph;
}

/** Stemma numbers paragraphs in document order from p_1, but does not look inside a block control. */
export function paragraphAt(blocks: Block[], at: Address): Paragraph {
  const matches: (Paragraph & { countIsExact: boolean })[] = [];
  let countIsExact = true;
  for (const block of blocks) {
    if (block.role === "Opaque") countIsExact = false;
    for (const bare of paragraphsOf(block)) {
      const paragraph = withLabel(bare, block.literal_prefix, at.paragraphText);
      if (textOf(paragraph) !== at.paragraphText) continue;
      if (countIsExact && paragraph.id === `p_${at.paragraph + 1}`) return paragraph;
      matches.push({ ...paragraph, countIsExact });
    }
  }
  const [only, other] = matches;
  if (only && !other && !only.countIsExact) return only;
  if (only) throw new Declined("unsupported", "the paragraph cannot be told from another with the same text");
  throw new Declined("refused", "stemma shows no paragraph with that text");
}
