import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { basicEditKinds } from "../../src/base/protocol/edits.js";
import { rangeExcludedBy } from "../../src/generators/programs/destinations.js";
import { excludedBy, exclusionNames } from "../../src/generators/programs/eligibility.js";
import { kindNamed } from "../../src/generators/programs/kinds/kinds.js";
import { placeEdits } from "../../src/generators/programs/place-edits.js";
import { basicPlaces, documentPlaces } from "../../src/generators/programs/places.js";
import { programSchema } from "../../src/generators/programs/program.js";
import { editableSections, sitesFor } from "../../src/generators/programs/sites.js";
import { survey } from "../../src/generators/programs/survey.js";
import { revisionKinds } from "../../src/oracles/view/revision.js";
import { isIndexed, thingsIn } from "../../src/oracles/view/things.js";
import {
  alternates,
  change,
  commented,
  del,
  end,
  field,
  flag,
  fldChar,
  inRun,
  ins,
  link,
  mark,
  open,
  p,
  pPr,
  reader,
  sdt,
  start,
  tbl,
  tc,
  tcPr,
  textBox,
  tr,
  trPr,
} from "../support/build.js";
import { starter, starterNames } from "../support/files.js";
import { drawerOf, play, starterSources } from "../support/play.js";

describe("a program", () => {
  it("is plain data, of 5 to 7 rounds by at least 3 authors, and the same each time", () => {
    fc.assert(
      fc.property(fc.nat(), fc.nat(10_000), (seed, index) => {
        const { program } = drawerOf(seed).draw(index);
        expect(programSchema.parse(JSON.parse(JSON.stringify(program)))).toEqual(program);
        expect([5, 6, 7]).toContain(program.rounds.length);
        expect(new Set(program.rounds.map(({ author }) => author)).size).toBeGreaterThanOrEqual(3);
        const other = drawerOf(seed);
        expect(other.draw(index + 1).program).not.toEqual(program);
        expect(other.draw(index).program).toEqual(program);
      }),
      { seed: 1, numRuns: 40 },
    );
  });

  it("visits every document within twice their number of lifecycles", () => {
    const drawer = drawerOf(3);
    const used = new Set(Array.from({ length: 2 * starterNames.length }, (_, index) => drawer.draw(index).source.file));
    expect(used.size).toBe(starterNames.length);
  });

  it("keeps to the edits and places that are asked for", () => {
    const drawer = drawerOf(1, { edits: ["delete-text"], places: ["footnote"] });
    const placed = Array.from({ length: 20 }, (_, index) => drawer.draw(index)).flatMap(({ source, program }) => {
      const [{ author, edits }] = program.rounds;
      return placeEdits(reader.read(starter(source.file)).view, author, edits).edits;
    });
    expect(new Set(placed.map(({ edit }) => `${edit.kind} ${edit.at.story}`))).toEqual(
      new Set(["delete-text footnote"]),
    );
  });

  it("reaches every default kind of edit and place in a short run, and no other", async () => {
    const edits = [];
    for (let index = 0; index < 60; index++) {
      const { row } = await play(index, { rules: { laws: ["totality"] } });
      edits.push(...row.rounds.flatMap((round) => round.edits));
    }
    expect(new Set(edits.map(({ status }) => status))).toEqual(new Set(["applied"]));
    expect(new Set(edits.map(({ kind }) => kind))).toEqual(new Set(basicEditKinds));
    expect(new Set(edits.flatMap((edit) => edit.places))).toEqual(new Set(basicPlaces));
  });
});

describe("eligibility", () => {
  const two = (first) => first + p("z");
  const merge = (value) => tcPr(`<w:vMerge${value}/>`);
  const gridded = (columns, ...rows) => tbl(`<w:tblGrid>${"<w:gridCol/>".repeat(columns)}</w:tblGrid>`, ...rows);
  const numbered = (inside) => pPr(`<w:numPr><w:numId w:val="1"/>${inside}</w:numPr>`);
  const spanning = (blocks) => p(fldChar("begin"), fldChar("separate")) + blocks + p(fldChar("end"));

  // rule: [edit, a document whose first paragraph it rules out, a near miss that it lets through]
  const rules = {
    "deleted-row-or-cell": ["format-paragraph", tbl(tr(trPr(flag("del")), "a")), tbl(tr(trPr(flag("ins")), "a"))],
    "merged-away-cell": ["insert-text", tbl(tr(tc(merge(""), "a"))), tbl(tr(tc(merge(' w:val="restart"'), "a")))],
    "restricted-control": [
      "delete-text",
      p(sdt("a", '<w:lock w:val="contentLocked"/>')),
      p(sdt("a", '<w:lock w:val="sdtLocked"/>')),
    ],
    "plain-text-control": ["split-paragraph", sdt(p("a"), "<w:text/>"), sdt(p("a"))],
    "inside-field": ["delete-text", p(field("PAGE", "3")), p("a", field("PAGE", "3"))],
    "container-inside-revision": ["insert-text", p(ins(sdt("a"))), p(sdt(ins("a")))],
    "split-inside-container": ["split-paragraph", p(link("a")), p("a", link("b"))],
    "deleted-mark": ["join-paragraphs", two(p(mark(flag("del")))), two(p(mark(flag("ins"))))],
    "section-break": ["join-paragraphs", two(p(pPr("<w:sectPr/>"))), two(p())],
    "note-number": ["delete-paragraph", two(p(inRun("<w:footnoteRef/>"))), two(p(inRun("<w:tab/>")))],
    "no-paragraph-follows": ["delete-paragraph", p("a"), p("a") + tbl(tr("b"))],
    "not-emptied-before-table": ["delete-paragraph", p(commented("a")) + tbl(tr("b")), two(p(commented("a")))],
    "holds-control-or-equation": [
      "delete-paragraph",
      two(p(sdt("a"))),
      two(p(link(del("a")), fldChar("begin"), fldChar("end"))),
    ],
    "row-in-control": ["insert-row", tbl(sdt(tr("a"))), sdt(tbl(tr("a")))],
    "vertical-merge": [
      "delete-row",
      tbl(tr(tc(merge(' w:val="restart"'), "a"))),
      tbl(tr("a"), tr(tc(merge(' w:val="restart"'), "b"))),
    ],
    "pending-table-change": ["insert-row", tbl(tr(trPr(change("trPr")), "a")), tbl(tr(tc(p(ins("a")))))],
    "deleted-text-box": ["insert-text", p(del(textBox(p("a")))), p(ins(textBox(p("a"))))],
    "text-box-copies-differ": ["insert-text", alternates("a", "b"), alternates("a", "a")],
    "field-across-blocks": ["delete-field", spanning(tbl(tr("b"))), spanning(p("b"))],
    "nests-in-container": ["insert-hyperlink", p(link("a")), p("a", link("b"))],
    "moves-more-than-text": ["move-paragraph", two(p(start(), "a", end())), two(p(sdt("a"), "b"))],
    "already-deleted": ["delete-hyperlink", p(link(del("a"))), p(link(del("a"), "b"))],
    "marked-control": ["delete-control", p(flag("customXmlInsRangeStart"), sdt("a")), p(start(), sdt("a"))],
    "anchor-in-revision": ["reply-comment", p(ins(commented("a"))), p(commented(ins("a")))],
    "pending-numbering": ["set-numbering", p(numbered(flag("ins"))), p(numbered(""))],
    "tables-would-meet": ["insert-table", tbl() + p("a"), p("a") + tbl(tr("b"))],
    "tables-meet": ["delete-table", tbl(tr("a")) + tbl(tr("b")), tbl(tr("a")) + p() + tbl(tr("b"))],
    "irregular-table": ["insert-column", gridded(2, tr(tc(tcPr('<w:gridSpan w:val="2"/>'), "a"))), gridded(1, tr("a"))],
    "only-column": ["delete-column", gridded(1, tr("a")), gridded(2, tr("a", "b"))],
    "no-cell-below": ["merge-cells", gridded(1, tr("a")), gridded(1, tr("a"), tr("b"))],
  };

  const ruleFor = async (kind, body, version = undefined) => {
    const [first] = survey(editableSections((await open(body)).view).at(-1).story);
    const span = ["point", "range"].includes(kindNamed(kind).shape) ? first.spans[0] : undefined;
    return excludedBy(
      kind,
      first,
      span,
      isIndexed(kind) ? thingsIn(first.storyTokens, first.paragraph, kind)[0] : undefined,
      version,
    );
  };

  it.each(exclusionNames)("%s rules out its site, and not the near miss", async (name) => {
    const [kind, excluded, nearMiss] = rules[name];
    const version = name === "not-emptied-before-table" ? 2 : undefined;
    expect([await ruleFor(kind, excluded, version), await ruleFor(kind, nearMiss, version)]).toEqual([name, undefined]);
  });

  it("no longer avoids a paragraph before a table, since Word's answer is known", async () => {
    expect(await ruleFor(...rules["not-emptied-before-table"].slice(0, 2))).toBeUndefined();
  });

  it.each([
    ["inside-field", p(fldChar("begin")), p(field("PAGE", "3"))],
    ["holds-control-or-equation", sdt(p("a")), tbl(tr(tc(p(sdt("a")))))],
    ["row-in-control", tbl(sdt(tr("a"))), tbl(tr(tc(sdt(p("a")))))],
    ["pending-table-change", tbl(tr(trPr(flag("ins")), "a")), tbl(tr(tc(p(ins("a")))))],
  ])("%s keeps a range from taking in its blocks, and not the near miss", async (name, ...bodies) => {
    const found = [];
    for (const body of bodies)
      found.push(rangeExcludedBy((await open(body)).view.parts[0].stories[0].tokens.slice(2, -2)));
    expect(found).toEqual([name, undefined]);
  });

  it("counts what it rules out", async () => {
    const excluded = {};
    expect(sitesFor((await open(p("a") + p("b") + p("c"))).view, "join-paragraphs", "Buyer", excluded)).toHaveLength(2);
    expect(excluded).toEqual({ "no-paragraph-follows": 1 });
  });
});

describe("the starter corpus", () => {
  it("has at least 24 documents, all free of defects", () => {
    expect(starterNames.length).toBeGreaterThanOrEqual(24);
    for (const name of starterNames) expect(reader.read(starter(name)).defects, name).toEqual([]);
  });

  it("holds every place, and every kind of revision that Word writes for an edit", () => {
    expect(new Set(starterSources.flatMap(({ reach }) => Object.values(reach).flat()))).toEqual(
      new Set(documentPlaces),
    );
    const kinds = [...revisionKinds.filter((kind) => !kind.startsWith("customXmlMove")), "numPr/ins"];
    expect(new Set(starterSources.flatMap(({ revisions }) => Object.keys(revisions)))).toEqual(new Set(kinds));
  });
});
