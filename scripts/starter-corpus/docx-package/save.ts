import { AlignmentType, Document, type ILevelsOptions, type IPropertiesOptions, LevelFormat, Packer } from "docx";
import seedrandom from "seedrandom";
import { withFixedDates } from "../archive.js";

function level(index: number, format: ILevelsOptions["format"], text: string): ILevelsOptions {
  const indent = { left: 720 * (index + 1), hanging: 720 };
  return { level: index, format, text, alignment: AlignmentType.START, style: { paragraph: { indent } } };
}

const levels = [level(0, LevelFormat.DECIMAL, "%1."), level(1, LevelFormat.LOWER_LETTER, "(%2)")];

export async function saveWithPackage(options: IPropertiesOptions): Promise<Uint8Array> {
  // The package draws its relationship ids from Math.random.
  seedrandom("starter-corpus", { global: true });
  const document = new Document({
    creator: "Example Ltd",
    lastModifiedBy: "Example Ltd",
    numbering: { config: [{ reference: "clauses", levels }] },
    ...options,
  });
  return withFixedDates(await Packer.toBuffer(document));
}
