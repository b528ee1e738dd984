import { isOn } from "../view/element.js";
import { memoized } from "../view/memoized.js";
import { textSections } from "../view/sections.js";
import { childrenOf, opens, type Token } from "../view/token.js";
import { partWithRole, type Story, type View } from "../view/view.js";
import type { LostWord } from "./lost-text.js";

function traitsOf({ element, format, revisions, text }: Token): string[] {
  const properties = [format.tcPr, format.sectPr, format.pPr, format.tblPr].flatMap((list) => list ?? []);
  return [
    element.name,
    ...(element.name.endsWith("noteReference") ? ["note reference"] : []),
    ...(/[\u{10000}-\u{10ffff}]/u.test(text) ? ["surrogate pair"] : []),
    ...properties.map(
      ({ name, attributes }) => `${name}${attributes["w:val"] === undefined ? "" : `=${attributes["w:val"]}`}`,
    ),
    ...revisions.map(({ kind }) => `${element.name} ${kind}`),
  ];
}

/** What a limitation's trigger can ask of a whole document: `has X` and `setting X`. */
export const documentFeatures = memoized((view: View): ReadonlySet<string> => {
  const settings = partWithRole(view, "settings")?.stories[0]?.tokens[0]?.element.children ?? [];
  const features = new Set(settings.filter(({ name }) => isOn(settings, name)).map(({ name }) => `setting ${name}`));
  for (const { story } of textSections(view).values())
    for (const trait of story.tokens.flatMap(traitsOf)) features.add(`has ${trait}`);
  return features;
});

function holdersOf(tokens: readonly Token[], at: number): number[] {
  const holders: number[] = [];
  for (let index = 0; index < at; index++) {
    if (tokens[index]?.kind === "open") holders.push(index);
    else if (tokens[index]?.kind === "close") holders.pop();
  }
  return holders;
}

/** The kind of story and the blocks around a word, such as a control in a cell. Edits leave that alone. */
export function surroundingsOf({ story: { tokens }, at }: LostWord): string {
  const holders = holdersOf(tokens, at).map((index) => tokens[index] as Token);
  return holders.flatMap(({ level, element }) => (level === "block" ? [element.name] : [])).join();
}

/** The marks of the body's paragraphs that refer to a note. */
function marksReferringTo(view: View, { kind, id }: Story): Token[] {
  const tokens = textSections(view).get("body")?.story.tokens ?? [];
  return tokens.flatMap(({ link }, at) =>
    link === `${kind} ${id}` ? (tokens.find((each, index) => index > at && each.kind === "mark") ?? []) : [],
  );
}

/** And of a lost word: `story X`, `page X`, `in X`, `after X`, `before X`, `from X` and `starts a control`. */
export function wordFeatures(view: View, { label, story, at }: LostWord): ReadonlySet<string> {
  const { tokens } = story;
  const holders = holdersOf(tokens, at);
  const controlTraits = holders
    .flatMap((index) => (opens(tokens[index] as Token, "w:sdt") ? childrenOf(tokens, index) : []))
    .flatMap((index) => (opens(tokens[index] as Token, "w:sdtPr") ? childrenOf(tokens, index) : []));
  const mark = tokens.findIndex(({ kind }, index) => index > at && kind === "mark");
  const markBefore = (end: number): number => tokens.findLastIndex(({ kind }, index) => index < end && kind === "mark");
  const leadingUp = tokens.slice(markBefore(markBefore(at)) + 1, at + 1);
  const startsControl = holders.some(
    (index) => opens(tokens[index] as Token, "w:sdt") && tokens[index]?.level === "block" && index > markBefore(at),
  );
  return new Set([
    ...(startsControl ? ["starts a control"] : []),
    ...tokens
      .slice(at + 1, mark)
      .flatMap(traitsOf)
      .map((trait) => `before ${trait}`),
    ...marksReferringTo(view, story)
      .flatMap(traitsOf)
      .map((trait) => `from ${trait}`),
    ...leadingUp.flatMap(traitsOf).map((trait) => `after ${trait}`),
    ...documentFeatures(view),
    `story ${story.kind}`,
    ...(story.kind === "header" || story.kind === "footer" ? [`page ${label.split(" ")[0]}`] : []),
    ...[...holders, ...controlTraits, at, mark]
      .flatMap((index) => (tokens[index] ? traitsOf(tokens[index]) : []))
      .map((trait) => `in ${trait}`),
  ]);
}
