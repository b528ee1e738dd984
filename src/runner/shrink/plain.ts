// The last steps of shrinking, which make a minimal case an ordinary one.
import { escaped, type Node } from "../../engines/ooxml/node.js";
import { textOf } from "../../engines/ooxml/runs.js";
import { DocumentReducer } from "./document-reducer.js";
import type { Search } from "./search.js";

const words = "Pay within thirty days after each delivery and keep all receipts safe".split(" ");

/** Each letter that is left becomes a word, so that "c l" reads "Pay within". Where it can, each is followed by a space. */
export async function makePlain(search: Search): Promise<void> {
  const reducer = new DocumentReducer(search);
  const { editable, anchors } = reducer;
  const texts = editable.root
    .descendants()
    .filter((node) => /^w:(t|delText)$/.test(node.name) && /[\p{L}\p{N}]/u.test(textOf(node)));
  if (texts.length === 0 || texts.some((node) => [...textOf(node)].length > 5)) return;
  const paragraphOf = (node: Node | undefined): Node | undefined =>
    node?.ancestors().find(({ name }) => name === "w:p");
  const reword = (some: readonly Node[], gap: string): void => {
    for (const node of some) {
      const number = texts.indexOf(node);
      const letters = [...textOf(node)];
      const earlier = anchors.offsets.get(node);
      const first = texts.slice(0, number).flatMap((each) => textOf(each).match(/\p{L}+|\p{N}/gu) ?? []).length;
      const isLast = paragraphOf(texts[number + 1]) !== paragraphOf(node);
      let used = 0;
      const pieces = letters.map((letter, at) => {
        const next = letters[at + 1] ?? (isLast ? " " : (textOf(texts[number + 1] as Node)[0] as string));
        return /[\p{L}\p{N}]/u.test(letter)
          ? words[(first + used++) % words.length] + (/\s/.test(next) ? "" : gap)
          : letter;
      });
      editable.setContent(node, escaped(pieces.join("")));
      if (/^\s|\s$/.test(pieces.join("")) && !/^\s|\s$/.test(letters.join("")))
        editable.setAttributes(node, { ...node.attributes, "xml:space": "preserve" });
      if (!earlier) continue;
      anchors.offsets.set(
        node,
        pieces.flatMap((piece, at) => [...piece].map(() => earlier[at] as number)),
      );
      editable.onUndo(() => anchors.offsets.set(node, earlier));
    }
  };
  if (!(await reducer.tryCut(() => reword(texts, " ")))) await reducer.cutMost(texts, (some) => reword(some, ""));
}
