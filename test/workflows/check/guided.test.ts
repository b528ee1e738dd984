import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { capabilitiesSchema } from "../../../src/base/protocol/capabilities.js";
import { Guide } from "../../../src/generators/programs/guide.js";
import { repertoireOf } from "../../../src/generators/programs/repertoire.js";
import { lawIds } from "../../../src/laws/laws.js";
import { laws } from "../../support/cli.js";
import { scratch, starterFolder } from "../../support/files.js";
import { starterSources } from "../../support/play.js";

describe("the guide", () => {
  const edits = ["insert-text", "delete-text", "replace-text"];
  const [source] = starterSources;
  const subject = { name: "one", paragraphs: 10, share: 1 };

  /** The share of each kind in what is drawn after five rounds that went so. */
  function sharesAfter(lesson) {
    const guide = new Guide(1, repertoireOf(), capabilitiesSchema.parse({ verbs: ["save", "apply"], edits }));
    const places = source.reach["delete-text"];
    for (let round = 0; round < 5; round++) {
      const { status = "applied", faults = [] } = lesson(round);
      const tried = edits.map((kind) => ({ kind, places, status: kind === "delete-text" ? status : "applied" }));
      guide.learn(subject, source, [], [{ edits: tried, faults }]);
    }
    const kinds = Array.from({ length: 100 }, (_, index) => guide.plan(index, source, lawIds).program)
      .flatMap(({ rounds }) => rounds.flatMap((round) => round.edits))
      .map(({ kind }) => kind);
    return Object.fromEntries(
      [...new Set(kinds)].map((kind) => [kind, kinds.filter((each) => each === kind).length / kinds.length]),
    );
  }
  const fault = (id, isKnown) => ({
    status: "failed",
    faults: [{ id, law: "effect", isKnown, kinds: ["delete-text"] }],
  });

  it("keeps coming back to what stands for many documents", () => {
    const guide = new Guide(1, repertoireOf(), capabilitiesSchema.parse({ verbs: ["save"] }));
    const many = { name: "many", paragraphs: 10, share: 30 };
    const subjects = [many, ...Array.from({ length: 30 }, (_, at) => ({ ...subject, name: `file ${at}` }))];
    let turns = 0;
    for (let index = 0; index < 200; index++) {
      const chosen = guide.documents.choose(index, subjects);
      guide.learn(chosen, source, [], Array(6).fill({ edits: [], faults: [] }));
      turns += Number(chosen === many);
    }
    expect(turns).toBeGreaterThan(80);
    expect(turns).toBeLessThan(120);
  });

  /** The documents that get a first look in 60 lifecycles, if each look goes so. */
  function firstLooks(faultsAt, checked = lawIds) {
    const guide = new Guide(1, repertoireOf(), capabilitiesSchema.parse({ verbs: ["save"] }));
    const subjects = Array.from({ length: 25 }, (_, at) => ({ ...subject, name: `file ${at}` }));
    return Array.from({ length: 60 }, (_, index) => {
      const chosen = guide.documents.chooseUnopened(index, subjects, checked);
      if (chosen) guide.learn(undefined, source, [], [{ edits: [], faults: faultsAt(index) }]);
      return chosen?.name ?? [];
    }).flat();
  }
  const lostOnSaving = (index) => [{ id: `roundtrip-${index}`, law: "roundtrip", isKnown: false, kinds: [] }];

  it("looks at each document once while that finds faults, and seldom once it does not", () => {
    const looks = firstLooks(lostOnSaving);
    expect([looks.length, new Set(looks).size]).toEqual([25, 25]);
    expect(firstLooks(() => []).length).toBeLessThan(18);
    expect(firstLooks(lostOnSaving, ["effect"])).toEqual([]);
  });

  it("does not come back to a document for what its first save lost, but does for any other fault", () => {
    const turnsAfter = (law) => {
      const guide = new Guide(1, repertoireOf(), capabilitiesSchema.parse({ verbs: ["save"] }));
      guide.learn(subject, source, [], [{ edits: [], faults: [{ ...lostOnSaving(0)[0], law }] }]);
      const subjects = [subject, { ...subject, name: "other" }];
      return Array.from({ length: 100 }, (_, index) => guide.documents.choose(index, subjects)).filter(
        (each) => each === subject,
      ).length;
    };
    expect(turnsAfter("roundtrip")).toBeLessThan(55);
    expect(turnsAfter("effect")).toBeGreaterThan(75);
  });

  it("makes its impossible request in a round that is played, however short the lifecycle", () => {
    const guide = new Guide(1, repertoireOf(), capabilitiesSchema.parse({ verbs: ["save", "apply"], edits }));
    const programs = Array.from({ length: 40 }, (_, index) => guide.plan(index, source, lawIds).program);
    expect(new Set(programs.map(({ rounds }) => rounds.length))).toEqual(new Set([3, 5, 6, 7]));
    expect(programs.filter(({ rounds, refusal }) => !rounds[refusal.round])).toEqual([]);
  });

  it("draws only what the engine declares", () => {
    expect(Object.keys(sharesAfter(() => ({}))).sort()).toEqual(edits.toSorted());
  });

  it("draws less of what is declined or known to fail, and more of what found new faults", () => {
    const [plain, declined, known, fresh] = [
      () => ({}),
      () => ({ status: "refused" }),
      (round) => fault(`effect-${round}`, true),
      (round) => fault(`effect-${round}`, false),
    ].map((lesson) => sharesAfter(lesson)["delete-text"]);
    expect(declined).toBeLessThan(plain / 2);
    expect(known).toBeLessThan(plain * 0.8);
    expect(fresh).toBeGreaterThan(plain * 2);
  });
});

describe("a guided run", () => {
  const flags = [
    ...["--guided", "--engine", "careless", "--corpus", join(starterFolder, "offer-letter.docx")],
    ..."--seed 3 --lifecycles 26 --consumer none --no-shrink --json --law roundtrip --law effect".split(" "),
    ..."--edit insert-text --edit delete-text --edit replace-text".split(" "),
  ];

  it("has one digest with one worker, with two, and when it is resumed with gaps in its log", () => {
    const [one, two] = [join(scratch(), "run"), join(scratch(), "run")];
    const { digest, findings } = laws(["check", ...flags, "--workers", "1", "--out", one]).json();
    expect(findings).not.toEqual([]);
    expect(laws(["check", ...flags, "--workers", "2", "--out", two]).json().digest).toBe(digest);

    const [header, ...rows] = readFileSync(join(one, "log.jsonl"), "utf8").trim().split("\n");
    const kept = rows.slice(0, 22).filter((row) => JSON.parse(row).index !== 17);
    writeFileSync(join(one, "log.jsonl"), `${[header, ...kept].join("\n")}\n`);
    expect(laws(["check", "--resume", one, "--workers", "1", "--json"]).json().digest).toBe(digest);
    expect(laws(["compare", one, two])).toMatchObject({ status: 2, stderr: expect.stringContaining("guided") });
  });

  it("has no shards", () => {
    expect(laws(["check", ...flags, "--shard", "1/2"]).json().error).toContain("has no shards");
  });
});
