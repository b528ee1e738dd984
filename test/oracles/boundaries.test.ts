import { describe, expect, it } from "vitest";
import { referenceEngine } from "../../src/engines/reference/reference.js";
import { boundarySchema } from "../../src/oracles/boundaries/schema.js";
import { applyEdits } from "../../src/oracles/model/apply.js";
import { policyOf } from "../../src/oracles/model/policy.js";
import { Reader } from "../../src/oracles/reader.js";
import { exampleProblems } from "../../src/workflows/boundaries/boundary-examples.js";
import { boundaries, center, diff, lines, p, pack, pPr, r, tbl, tc, tr } from "../support/build.js";
import { applying } from "../support/requests.js";

const withRules = (...rules) => ({ ...boundaries[0], name: "own", rules });

describe("a boundary", () => {
  it.each(boundaries.map((each) => [each.name, each]))(
    "%s equates its pair and keeps its near miss apart",
    async (_, boundary) => {
      expect(await exampleProblems(boundary, boundaries)).toEqual([]);
    },
  );

  it("that swallows another's near miss is caught", async () => {
    const tooWide = withRules({ rule: "drop-element", elements: ["w:tabs"] });
    const victim = boundaries.find(({ name }) => name === "num-tab-stop");
    expect(await exampleProblems(victim, [...boundaries, tooWide])).toContainEqual(expect.stringContaining("too wide"));
  });

  it("cannot drop text", () => {
    expect(boundarySchema.safeParse(withRules({ rule: "drop-element", elements: ["w:t"] })).error.message).toContain(
      "hide the document's text",
    );
  });

  it("can rewrite a value", async () => {
    const own = new Reader([
      ...boundaries,
      withRules({ rule: "rewrite-value", on: ["w:jc"], attribute: "w:val", from: "start", to: "left" }),
    ]);
    const aligned = async (value) => own.read(await pack(p(pPr(`<w:jc w:val="${value}"/>`)))).view;
    expect(lines(await aligned("left"), await aligned("start"))).toEqual([]);
    expect(lines(await aligned("left"), await aligned("end"))).toHaveLength(1);
  });

  it("that hides a property hides it from the model too", async () => {
    const own = new Reader([...boundaries, withRules({ rule: "drop-element", elements: ["w:jc"] })]);
    const { bytes, view } = own.read(await pack(p("a")));
    const request = applying(view, { kind: "format-paragraph", format: { alignment: "center", keepNext: true } });
    const { output } = await referenceEngine.apply(bytes, request);
    expect(lines(applyEdits(view, request, policyOf()), own.read(output).view)).toEqual([]);
    expect(lines(view, own.read(await pack(p(pPr(center), "a"))).view)).toEqual([]);
  });

  it("on fonts does not take a table style's font for the default", async () => {
    const fonts = (name) => `<w:rFonts w:ascii="${name}"/>`;
    const styles = `<w:docDefaults><w:rPrDefault><w:rPr>${fonts("Arial")}</w:rPr></w:rPrDefault></w:docDefaults><w:style w:type="table" w:styleId="Grid"><w:rPr>${fonts("Georgia")}</w:rPr></w:style>`;
    const inTable = (format) => ({
      styles,
      body: tbl('<w:tblPr><w:tblStyle w:val="Grid"/></w:tblPr>', tr(tc(p(r("a", format))))),
    });
    expect(await diff(inTable(""), inTable(fonts("Arial")))).toHaveLength(1);
  });
});
