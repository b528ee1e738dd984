import { describe, expect, it } from "vitest";
import {
  bold,
  by,
  center,
  del,
  flag,
  footnote,
  inRun,
  ins,
  mark,
  noteReference,
  p,
  pack,
  pPr,
  r,
  seller,
  tbl,
  tr,
  trPr,
} from "../../support/build.js";
import { rezip } from "../../support/files.js";
import { agent, audited, loosely, problems } from "./support.js";

const allowed = { allowResolve: ["Seller"] };
const term = (...middle) => p("Pay in ", ...middle, " days.");
const offer = term(seller.del("thirty"), seller.ins("sixty"));
const decisions = async (...given) => {
  const { problems, resolved } = await audited(...given);
  expect(problems).toEqual([]);
  return resolved.map(({ decision, kind, deleted, inserted }) => `${decision} ${kind} ${deleted}>${inserted}`);
};

describe("new work", () => {
  it("is listed, with the letters of a word together", async () => {
    const result = await audited(term("thirty"), term(agent.del("thir"), agent.ins("six"), "ty"));
    expect(result).toMatchObject({ verdict: "passed", authors: ["Agent"] });
    expect(result.report).toContain("Agent replaces “thirty” with “sixty”");
  });

  it("is flagged if it is hidden", async () => {
    expect((await audited(p("Pay"), p("Pay", agent.ins(r(" twice", "<w:vanish/>"))))).report).toContain("HIDDEN TEXT");
  });

  it.each([
    ["a deletion nested in an earlier insertion", term(seller.del("thirty"), seller.ins("s", agent.del("ix"), "ty"))],
    [
      "an insertion that splits an earlier one",
      term(seller.del("thirty"), seller.ins("six"), agent.ins("-and-fif"), seller.ins("ty")),
    ],
    [
      "no date, and one id for all",
      term(seller.del("thirty"), seller.ins("sixty"), agent.ins(" net").replace(/ w:date="[^"]*"/, "")).replace(
        /w:id="\d+"/g,
        'w:id="0"',
      ),
    ],
  ])("may be %s", async (_, after) => {
    expect(await audited(offer, after)).toMatchObject({ problems: [], resolved: [], proposed: [{ author: "Agent" }] });
  });

  it.each([
    ["an earlier reviewer's name and date", seller.ins(" net")],
    ["that name with another date", by("Seller", 5).ins(" net")],
    ["a name that looks like it", by("S\u0435ller ", 5).ins(" net")],
  ])("fails under %s", async (_, forged) => {
    for (const options of [{}, allowed, loosely, { author: "Agent" }]) {
      expect(await problems(offer, term(seller.del("thirty"), seller.ins("sixty"), forged), options)).toEqual([
        expect.stringMatching(/^authorship @ body › paragraph 1: .*earlier reviewer\. +\| +net$/),
      ]);
    }
  });

  it("fails when slipped into an earlier reviewer's own wrapper", async () => {
    expect(await problems(p(seller.ins("shall pay")), p(seller.ins("shall not pay")), allowed)).toEqual([
      expect.stringMatching(/^authorship.* ?not/),
    ]);
  });

  it("fails under two names, or under one that was not asked for", async () => {
    const after = p(agent.ins("A"), "Pay", agent.ins("B")) + p(ins("C"));
    expect(await problems(p("Pay") + p(), after)).toEqual([expect.stringMatching(/paragraph 2: .*signed “Buyer”/)]);
    expect(await problems(p("Pay") + p(), after, { author: "Buyer" })).toHaveLength(2);
  });

  it("may be an earlier reviewer's, if that name is asked for", async () => {
    const after = term(seller.del("thirty"), seller.ins("sixty"), by("Seller", 5).ins(" net"));
    expect(await audited(offer, after, { author: "Seller" })).toMatchObject({
      problems: [],
      proposed: [{ inserted: " net" }],
    });
  });

  it("may reformat over a pending format change, but not just take it over", async () => {
    const before = p(r("Pay", bold + seller.change("rPr")));
    expect(await decisions(before, p(r("Pay", `${bold}<w:i/>${agent.change("rPr")}`)))).toEqual([
      "superseded formatting >",
    ]);
    expect(await problems(before, p(r("Pay", bold + agent.change("rPr"))))).toEqual([
      expect.stringContaining("now shown as Agent's"),
    ]);
    expect(await problems(before, p(r("Pay", `${bold}<w:i/>${seller.change("rPr")}`)))).toEqual([
      expect.stringMatching(/^formatting.*italic/),
    ]);
  });

  it("may copy the pending format change of its neighbour", async () => {
    const format = bold + seller.change("rPr");
    expect(await problems(p(r("Pay", format)), p(r("Pay", format), agent.ins(r(" now", format))))).toEqual([]);
  });
});

describe("an earlier revision", () => {
  const row = tbl(tr("Rent"), tr(trPr(seller.flag("ins")), `<w:tc>${p(seller.ins("Fee"))}</w:tc>`)) + p();
  const split = p(mark(seller.flag("ins"), center), "One") + p("Two");
  const noted = { body: p("Rent", seller.ins(noteReference())), footnotes: footnote(1, p(seller.ins("Net"))) };
  it.each([
    ["accepted replacement thirty>sixty", offer, term("sixty")],
    ["rejected replacement thirty>sixty", offer, term("thirty")],
    ["rejected replacement thirty>sixty", offer, term(agent.del("thirty"), agent.ins("forty"))],
    ["accepted replacement thirty>sixty", offer, term(agent.del("sixty"), agent.ins("forty"))],
    ["accepted insertion >[table row]Fee¶", row, tbl(tr("Rent"), tr("Fee")) + p()],
    ["rejected insertion >[table row]Fee¶", row, tbl(tr("Rent")) + p()],
    ["rejected insertion >¶", split, p("OneTwo")],
    ["rejected insertion >¶", split, p(pPr(center), "OneTwo")],
    ["accepted deletion Two¶>", p("One") + p(mark(seller.flag("del")), seller.del("Two")), p("One") + p()],
    ["accepted deletion Two¶>", p("One") + p(mark(seller.flag("del")), seller.del("Two")), p("One")],
    ["rejected insertion >[note]Net¶", noted, p("Rent")],
    ["accepted formatting >", p(r("Pay", bold + seller.change("rPr"))), p(r("Pay", bold))],
    ["rejected formatting >", p(r("Pay", bold + seller.change("rPr"))), p("Pay")],
    ["accepted deletion ix>", p(ins("s", seller.del("ix"), "ty")), p(ins("sty"))],
  ])("%s needs leave, and is then listed", async (expected, before, after) => {
    expect(await decisions(before, after, allowed)).toContain(expected);
    for (const options of [{}, { allowResolve: ["Buyer"] }])
      expect(await problems(before, after, options)).toContainEqual(
        expect.stringMatching(`^earlier-work @ body.*Seller's .* ${expected.split(" ")[0]} without permission`),
      );
  });

  it("that is accepted in silence fails even where formatting is ignored", async () => {
    expect(await problems(offer, term("sixty"), loosely)).toEqual([
      expect.stringContaining("accepted without permission"),
    ]);
  });

  it("gives no cover to an untracked change when it is resolved", async () => {
    expect(await problems(offer, term("ninety"), allowed)).not.toEqual([]);
    expect(await problems(offer, p("Pay in sixty weeks."), allowed)).toEqual([
      expect.stringMatching(/^wording.*weeks/),
    ]);
  });

  it("cannot be resolved in part, except by its own author", async () => {
    const pair = [p(seller.ins("shall not pay")), p(seller.ins("shall pay"))];
    expect(await problems(...pair, allowed)).toEqual([expect.stringMatching(/altered.* shall not pay \| shall pay$/)]);
    expect(await problems(...pair, { ...allowed, author: "Seller" })).toEqual([]);
  });

  it("cannot be given to another author", async () => {
    expect(await problems(offer, term(agent.del("thirty"), agent.ins("sixty")))).toEqual([
      expect.stringContaining("now shown as Agent's"),
    ]);
    const swapped = await problems(
      p(seller.ins("A"), "x", del("B")) + p(mark(flag("ins"))) + p(),
      p(ins("A"), "x", seller.del("B")) + p(mark(flag("ins"))) + p(),
    );
    expect(swapped.filter((each) => each.includes("now shown as"))).toHaveLength(2);
  });

  it("keeps its date, but for seconds and time zone where formatting is ignored", async () => {
    const dated = (date) => offer.replaceAll("2024-01-02T10:00:00Z", date);
    const [before, shifted] = [dated("2024-01-02T10:07:31+05:30"), dated("2024-01-02T10:07:00Z")];
    expect(await problems(before, shifted)).toEqual(Array(2).fill(expect.stringContaining("another date")));
    expect(await problems(before, shifted, loosely)).toEqual([]);
    expect(await problems(before, dated("2024-01-02T10:06:00Z"), loosely)).toEqual([]);
    for (const other of ["2024-01-04T10:07:00Z", "2024-01-02T10:10:00Z"])
      expect(await problems(before, dated(other), loosely)).toHaveLength(2);
  });

  it("may lose its author's name only if the earlier file asks for that", async () => {
    const [settings, anonymous] = ["<w:removePersonalInformation/>", offer.replaceAll("Seller", "Author")];
    expect(await problems({ body: offer, settings }, { body: anonymous, settings })).toEqual([]);
    expect(await problems(offer, { body: anonymous, settings }, loosely)).toEqual([
      expect.stringContaining("now shown as Author's"),
    ]);
  });
});

describe("a comment", () => {
  const on = (id, text) =>
    `<w:commentRangeStart w:id="${id}"/>${r(text)}<w:commentRangeEnd w:id="${id}"/>${inRun(`<w:commentReference w:id="${id}"/>`)}`;
  const says = (id, author, text) =>
    `<w:comment w:id="${id}" w:author="${author}">${p(text).replace("<w:p>", `<w:p w14:paraId="0000000${id}">`)}</w:comment>`;
  const before = { body: p("Pay ", on(1, "ten"), " or ten"), comments: says(1, "Seller", "Why?") };
  const added = (author) => ({
    body: p(on(1, "Pay"), " ", on(2, "ten"), " or ten"),
    comments: says(1, author, "When?") + says(2, "Seller", "Why?"),
  });

  it("that is new is listed, and must carry the right name", async () => {
    expect(await audited(before, added("Agent"))).toMatchObject({
      problems: [],
      proposed: [{ kind: "comment", inserted: "When?", about: "Pay" }],
    });
    expect(await problems(before, added("Seller"))).toEqual([expect.stringMatching(/^authorship.*When/)]);
  });

  it.each([
    ["re-attributed", { ...before, comments: says(1, "Agent", "Why?") }, "now shown as Agent's"],
    ["edited", { ...before, comments: says(1, "Seller", "Fine.") }, "Why? | Fine."],
    ["moved", { ...before, body: p("Pay ten or ", on(1, "ten")) }, "moved to other text"],
  ])("cannot be %s, even with permission", async (_, after, expected) => {
    for (const options of [allowed, loosely])
      expect(await problems(before, after, options)).toEqual([expect.stringContaining(expected)]);
  });

  const closed = async () =>
    rezip(
      await pack({
        ...before,
        foreignPart:
          '<commentsEx xmlns="http://schemas.microsoft.com/office/word/2012/wordml" xmlns:x="http://schemas.microsoft.com/office/word/2012/wordml"><commentEx x:paraId="00000001" x:done="1"/></commentsEx>',
      }),
      (entries) => {
        const name = "word/_rels/document.xml.rels";
        entries.set(
          name,
          entries
            .get(name)
            .toString()
            .replace("urn:example:foreign", "http://schemas.microsoft.com/office/2011/relationships/commentsExtended"),
        );
      },
    );
  it.each([
    ["removed", () => p("Pay ten or ten")],
    ["removed", () => ({ ...before, body: p("Pay ten or ten") })],
    ["closed", closed],
  ])("is %s only with permission", async (decision, make) => {
    expect(await problems(before, await make())).toEqual([expect.stringContaining(`${decision} without permission`)]);
    expect(await decisions(before, await make(), allowed)).toEqual([`${decision} comment >Why?`]);
  });

  it("may go with the text that a permitted decision removes", async () => {
    const doomed = { body: p("Pay", seller.ins(on(1, " ten"))), comments: says(1, "Buyer", "Why?") };
    expect(await decisions(doomed, p("Pay"), allowed)).toEqual(["rejected insertion > ten", "gone comment >Why?"]);
  });
});

describe("many decisions in one long paragraph", () => {
  it.each([
    ["distinct", (at) => `Invoice ${at} is due in `],
    ["repeated", () => "It is due in "],
  ])("are each traced among %s sentences, and so is one untracked word", async (_, lead) => {
    const paragraph = (site) => p(...Array.from({ length: 150 }, (_, at) => [lead(at), ...site(at), " days. "]).flat());
    const before = paragraph(() => [seller.del("thirty"), seller.ins("sixty")]);
    const decided = (at) => [at % 3 ? "sixty" : "thirty"];
    const { problems, resolved } = await audited(before, paragraph(decided), { allowResolve: ["Seller"] });
    expect([problems, resolved.map(({ decision }) => decision)]).toEqual([
      [],
      Array.from({ length: 150 }, (_, at) => (at % 3 ? "accepted" : "rejected")),
    ]);
    const forged = paragraph((at) => (at === 77 ? ["ten"] : decided(at)));
    expect((await audited(before, forged, { allowResolve: ["Seller"] })).verdict).toBe("failed");
  });
});
