import { memoized } from "./memoized.js";
import { type Section, textSections } from "./sections.js";
import { closeOf, opens, type Token } from "./token.js";
import type { Story, View } from "./view.js";

/** The text boxes of a story, cut out so that each can be addressed as one. */
const boxesIn = memoized((host: Story): Story[] => {
  const { tokens } = host;
  const boxes: Story[] = [];
  /** The box that the next one in a fallback is a copy of. */
  let [original, fallbackEnd] = [0, 0];
  for (let open = 0; open < tokens.length; open++) {
    const each = tokens[open] as Token;
    if (each.kind !== "open") continue;
    if (opens(each, "mc:AlternateContent") && open > fallbackEnd) original = boxes.length;
    else if (opens(each, "mc:Fallback")) fallbackEnd = Math.max(fallbackEnd, closeOf(tokens, open));
    else if (opens(each, "w:txbxContent")) {
      const close = closeOf(tokens, open);
      const box = { index: boxes.length, host, open, copies: [] };
      const story: Story = { kind: "text-box", id: "", tokens: tokens.slice(open, close + 1), box };
      if (open < fallbackEnd) boxes[original++]?.box?.copies.push(story);
      else boxes.push(story);
      open = close;
    }
  }
  return boxes;
});

/** The stories that an address can name. */
export const editableSections = memoized((view: View): Section[] => {
  const referenced = [...textSections(view)].filter(([label]) => !label.startsWith("unreferenced"));
  const sections = [...new Set(referenced.map(([, section]) => section))];
  const boxes = sections.flatMap(({ story, part }) =>
    story.id ? [] : boxesIn(story).map((box) => ({ story: box, part })),
  );
  return [...sections, ...boxes];
});

export function storyAt(
  view: View,
  at: { story: string; part: string; note?: string | undefined; box?: number | undefined },
): Section | undefined {
  const part = view.parts.find(({ name }) => name === at.part);
  const stories = at.story === "text-box" ? part?.stories.slice(0, 1).flatMap(boxesIn) : part?.stories;
  const story = stories?.find(
    ({ kind, id, box }) => kind === at.story && id === (at.note ?? "") && box?.index === at.box,
  );
  return part && story && { story, part };
}
