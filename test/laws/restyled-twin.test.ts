import { describe, expect, it } from "vitest";
import { referenceEngine } from "../../src/engines/reference/reference.js";
import { addressAt } from "../../src/runner/play/eligible.js";
import { playRespelledRound } from "../../src/runner/play/respelled-round.js";
import { Session } from "../../src/runner/play/session.js";
import { open, p, r, reader } from "../support/build.js";

const font = (name) => `<w:rFonts w:ascii="${name}"/>`;
const style = (name, format) =>
  `<w:style w:type="paragraph" w:styleId="${name}"><w:name w:val="${name}"/><w:rPr>${format}</w:rPr></w:style>`;
const styles =
  `<w:docDefaults><w:rPrDefault><w:rPr>${font("Calibri")}</w:rPr></w:rPrDefault></w:docDefaults>` +
  style("Serif", font("Cambria")) +
  style("Bold", "<w:b/>");

async function isCompared(name, written) {
  const [own, twin] = [await open({ styles, body: p("a") }), await open({ styles, body: p(r("a", font(written))) })];
  const at = addressAt(own.view, { story: "body", part: "word/document.xml", paragraph: 0, start: 0, end: 1 });
  const edits = [{ kind: "set-style", at, style: name }];
  const request = { verb: "apply", mode: "tracked", author: "Counsel", date: "2024-01-03T10:00:00Z", edits };
  const session = new Session(referenceEngine, reader, 60_000);
  const step = await session.call("tracking the edits", own, request);
  return !("absent" in (await playRespelledRound(session, [{ step }], twin, true)));
}

describe("a new style on two spellings of a font", () => {
  it("is not compared if it has a font of its own", async () => {
    expect(await isCompared("Serif", "Calibri")).toBe(false);
  });

  it("is compared if it has none, or if the two differed before", async () => {
    expect([await isCompared("Bold", "Calibri"), await isCompared("Serif", "Arial")]).toEqual([true, true]);
  });
});
