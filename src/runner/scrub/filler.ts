import seedrandom from "seedrandom";

const words = `lorem ipsum dolor amet consectetur adipiscing elit eiusmod tempor incididunt labore dolore magna aliqua
  enim minim veniam quis nostrud ullamco laboris nisi aliquip commodo consequat duis aute irure voluptate velit esse
  cillum fugiat nulla pariatur sint occaecat cupidatat proident sunt culpa officia deserunt mollit anim`.split(/\s+/);

/** Text that depends on its ordinal and its length, and on nothing that it replaces. Without a length, one word. */
export function filler(ordinal: number, length?: number): string {
  if (length === undefined) return words[(ordinal - 1) % words.length] as string;
  const random = seedrandom.alea(String(ordinal));
  let text = "";
  while (text.length < length) text += `${words[Math.floor(random() * words.length)]} `;
  return text.slice(0, length).replace(/ $/, "s");
}

/** One character stands for each class that software tells apart. The first class that fits is taken. */
const classes: readonly (readonly [RegExp, string])[] = [
  [/[^\p{L}\p{N}\p{M}]/u, ""],
  [/[\u{10000}-\u{10ffff}]/u, "𝒳"],
  [/\p{M}/u, "\u0301"],
  [/\p{N}/u, "0"],
  [/[a-z]/, "x"],
  [/[A-Z]/, "X"],
  [/[\p{sc=Hebrew}\p{sc=Arabic}]/u, "א"],
  [/[\u0800-\uffff]/, "字"],
  [/\p{Lu}/u, "É"],
  [/./, "é"],
];

/** The form of a text without its wording: spaces and punctuation stay, and each letter or digit becomes its class. */
export function formOf(text: string): string {
  return [...text].map((each) => classes.find(([pattern]) => pattern.test(each))?.[1] || each).join("");
}
