import { describe, expect, it } from "vitest";
import { wordFeatures } from "../../../src/oracles/consumer/features.js";
import { isTriggered, loadLimitations } from "../../../src/oracles/consumer/limitations.js";
import { lostWords } from "../../../src/oracles/consumer/lost-text.js";
import { open } from "../../support/build.js";

/** For each limitation: the word that it loses, and changes to its example after which that loss has no excuse. */
const nearMisses = {
  "comment-in-block-control": ["Before", ["<w:sdtContent>", "<w:sdtContent><w:p/>"], [/<w:commentReference[^>]*>/, ""]],
  "note-in-block-control": ["Before", ["<w:sdtContent>", "<w:sdtContent><w:p/>"], [/<w:footnoteReference[^>]*>/, ""]],
  "note-in-frame": ["Noted", [/<w:framePr[^>]*>/, ""]],
  "footnote-beside-comment": ["Latter", [/<w:commentReference[^>]*>/, ""]],
  "endnote-beside-comment": ["Latter", [/<w:commentReference[^>]*>/, ""]],
  "surrogate-pair-in-plain-control": ["Limited", ["𠮷𠮷", "ab"], ["<w:text/>", ""]],
  "merged-away-cell": [undefined, [/<w:vMerge\/>/, "<w:vMerge w:val='restart'/>"]],
  "unshown-even-page": [undefined, [/'even'|"even"/, "'default'"]],
};

describe.each(loadLimitations().map((each) => [each.name, each]))("the limitation %s", (name, limitation) => {
  const [word, ...changes] = nearMisses[name];
  const excuses = async (example) => {
    const { view } = await open(example);
    const words = lostWords(view, "").filter((each) => word === undefined || each.word === word);
    expect(words).not.toEqual([]);
    return words.some((each) => isTriggered(limitation, wordFeatures(view, each)));
  };

  it("excuses its own example, and none of its near misses", async () => {
    const { example } = limitation;
    expect(await excuses(example)).toBe(true);
    for (const [from, to] of changes)
      expect(await excuses({ ...example, body: example.body.replace(from, to) })).toBe(false);
  });
});
