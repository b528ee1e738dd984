import fc from "fast-check";

const words = [
  "notwithstanding",
  "hereinafter",
  "indemnitor",
  "quarterly",
  "forthwith",
  "irrevocably",
  "subcontractor",
  "escrowed",
  "thereunder",
  "unreasonably",
  "sixtieth",
  "pursuant",
];

/** Text that engines are known to stumble on. */
const awkward = [
  "<&>",
  '"it\'s"',
  "&amp;",
  "]]>",
  "30\u00a0days",
  "𝒜𠮷",
  "e\u0301",
  "שלום",
  "عقد",
  "契約",
  "**not bold**",
  "_x_",
  "# 1.",
  "[a](b)",
  "$1 \\n",
  "  ",
];

const edge = fc.constantFrom("", "", " ");
const piece = fc.oneof(
  { weight: 3, arbitrary: fc.constantFrom(...words) },
  { weight: 2, arbitrary: fc.constantFrom(...awkward) },
);
const joint = fc.oneof(
  { weight: 6, arbitrary: fc.constant(" ") },
  { weight: 1, arbitrary: fc.constant("\t") },
  { weight: 1, arbitrary: fc.constant("\n") },
);

/** Every payload holds a word that is unlikely to be anywhere else, which the consumer law can look for. */
export const payload: fc.Arbitrary<string> = fc
  .tuple(
    edge,
    fc.constantFrom(...words),
    fc.integer({ min: 10, max: 99 }),
    fc.array(fc.tuple(joint, piece), { maxLength: 2 }),
    edge,
  )
  .map(([before, word, number, rest, after]) => before + word + number + rest.flat().join("") + after);

/** Whether a text is made of payloads or pieces of them, and so tells nothing of any document. */
export function isGenerated(text: string): boolean {
  const pieces = [...words, ...awkward];
  return text.split(/[ \t\n]/).every((word) => pieces.some((each) => each.includes(word.replace(/\d\d?$/, ""))));
}

/** The payloads that are not free text. The picture is one blue pixel. */
export const fixtures = {
  urls: ["https://example.com/terms", "https://example.org/a?b=1&c=%20d", "mailto:counsel@example.com"],
  instructions: [" PAGE ", "NUMPAGES \\* MERGEFORMAT", " SEQ Exhibit \\* ARABIC "],
  contents: ' TOC \\o "1-3" \\h ',
  tags: ["party", "R&D <fee>"],
  png: "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGOQ96sEAAF2AOe2j1NWAAAAAElFTkSuQmCC",
} as const;

export const authors = ["Buyer", "Seller", "Counsel <R&D>", "Réviseur d'entreprise", "法務部"] as const;
