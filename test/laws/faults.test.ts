import { describe, expect, it } from "vitest";
import { faultsIn } from "../../src/laws/faults.js";
import { differences } from "../../src/oracles/diff/diff.js";
import { narrowId } from "../../src/results/findings/ids.js";
import {
  bold,
  center,
  del,
  footnote,
  inRun,
  ins,
  link,
  noteReference,
  open,
  p,
  pPr,
  r,
  sdt,
  tbl,
  textBox,
  tr,
} from "../support/build.js";

const between = async (a, b) => [...differences((await open(a)).view, (await open(b)).view, "exact")];
const faultsBetween = async (a, b) =>
  faultsIn({ request: { verb: "save" } }, await between(a, b)).filter(({ isCause }) => isCause);
const tab = inRun("<w:tab/>");
const notes = (...ids) => ({
  body: p("Pay", ...ids.map((id) => noteReference(id))),
  footnotes: ids.map((id) => footnote(id, p(["", "First", "Second one"][id]))).join(""),
});

describe("a fault", () => {
  it.each([
    ["tab lost", p("a", tab, "b"), p("ab")],
    ["words lost", p("You shall pay", tab), p("You pay")],
    ["space lost", p("Pay ", ins("now ")), p("Pay ", ins("now"))],
    ["underline lost", p(r("a", '<w:u w:val="single"/>')), p("a")],
    ["colour added", p("a"), p(r("a", '<w:color w:val="FF0000"/>'))],
    ["alignment lost", p(pPr(center), "a"), p("a")],
    ["link lost", p(link("a")), p("a")],
    ["content control with its text lost", p("a", sdt("b")), p("a")],
    ["table lost", tbl(tr("a", "b")) + p("c"), p("a") + p("b") + p("c")],
    ["pending deletion added", p("Pay"), p("Pay", del(" now", tab))],
    ["pending deletion added", p("Pay"), p("Pay", del(" "))],
    ["words moved", p("Pay now") + p("x") + p("or"), p("Pay") + p("x") + p("or now")],
    ["note reference lost", notes(1, 2), notes(2)],
  ])("is named %s, and for nothing that came along", async (words, a, b) => {
    expect([...new Set((await faultsBetween(a, b)).map((each) => each.words))]).toEqual([words]);
  });

  it("is not hidden by a graver one elsewhere, or by another property", async () => {
    const faults = await faultsBetween(p("a", tab) + p(r("b", bold)), p("a") + p(r("b", "<w:i/>")));
    expect(faults.map(({ words }) => words)).toEqual(["tab lost", "bold lost", "italic added"]);
  });

  it("has one narrow id, whatever its place and wording", async () => {
    const idOf = async (a, b) => narrowId("roundtrip", (await faultsBetween(a, b))[0]);
    const ids = [
      await idOf(p("a", tab), p("a")),
      await idOf(tbl(tr(p(tab, "Fee", tab))) + p(), tbl(tr(p("Fee"))) + p()),
    ];
    // Users store these.
    expect(ids).toEqual(["roundtrip-3720ea.e9d2", "roundtrip-3720ea.e9d2"]);
    expect(await idOf(p("a b"), p("a "))).toMatch(/^roundtrip-3720ea\.(?!e9d2)/);
  });
});

describe("a difference", () => {
  it("says in which story and container it lies", async () => {
    const [found] = await between(p(textBox(p("a"))), p(textBox(p("b"))));
    expect(found).toMatchObject({ subject: "text", how: "changed", story: "body", container: "text-box" });
  });

  it("shows every property that differs, the gravest first", async () => {
    const [found] = await between(
      `${p()}<w:sectPr><w:pgSz w:w="9000"/><w:docGrid w:linePitch="300"/></w:sectPr>`,
      `${p()}<w:sectPr/>`,
    );
    expect([found.a, found.details()[0].what]).toEqual(["pgSz(w=9000), docGrid(linePitch=300)", "page size"]);
  });

  it("of style is not called one of font", async () => {
    const styles =
      '<w:style w:type="paragraph" w:styleId="Q"><w:name w:val="Quote"/><w:rPr><w:rFonts w:ascii="Arial"/></w:rPr></w:style>';
    const text = r("a", '<w:rFonts w:ascii="Arial"/>');
    const faults = await faultsBetween(
      { styles, body: p(text) },
      { styles, body: p(pPr('<w:pStyle w:val="Q"/>'), text) },
    );
    expect(faults.map(({ words }) => words)).toEqual(["paragraph style added"]);
  });
});
