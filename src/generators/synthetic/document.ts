import fc from "fast-check";
import seedrandom from "seedrandom";
import { blocks, paragraph } from "./blocks.js";
import { seldom, xml } from "./markup.js";
import { type Plan, pack } from "./package.js";
import { conventionalSpelling, spellings } from "./spelling.js";

/** Raised whenever one seed and index would give another document. */
export const syntheticVersion = 1;

function plans(): fc.Arbitrary<Plan> {
  const aside = { anchors: false };
  const box = blocks(aside, 0, 0, 1);
  const inBody = { anchors: true, box };
  const sectionBreak = '<w:p><w:pPr><w:sectPr><w:type w:val="continuous"/></w:sectPr></w:pPr></w:p>';
  const page = fc.option(blocks({ anchors: false, box }, 1, 0, 1), { freq: 2, nil: undefined });
  return fc.record({
    body: xml`${blocks(inBody, 2, 1, 3)}${seldom(5, xml`${sectionBreak}${paragraph(inBody, true)}`)}`,
    header: page,
    footer: page,
    asides: fc.array(blocks(aside, 0, 0, 1), { minLength: 3, maxLength: 3 }),
    has: fc.record({ styles: fc.boolean(), numbering: fc.boolean(), settings: fc.boolean(), section: fc.boolean() }),
    spelling: spellings,
  });
}

let arbitrary: fc.Arbitrary<Plan> | undefined;

export function syntheticName(seed: number, index: number, isConventional = false): string {
  return `synthetic-${seed}-${index}${isConventional ? "-conventional" : ""}.docx`;
}

/** An engine that cannot open an unusual package would otherwise never meet what is in one. */
const conventional: Pick<Plan, "has" | "spelling"> = {
  has: { styles: true, numbering: true, settings: true, section: true },
  spelling: conventionalSpelling,
};

/** A small valid document that follows from the seed and the index, and from nothing else. */
export function syntheticDocument(seed: number, index: number, isConventional = false): Promise<Uint8Array> {
  arbitrary ??= plans();
  const random = seedrandom(`${syntheticVersion} ${seed} ${index} document`);
  const [plan] = fc.sample(arbitrary, { seed: random.int32(), numRuns: 1, unbiased: true });
  return pack({ ...(plan as Plan), ...(isConventional && conventional) });
}
