import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, describe, expect, it, vi } from "vitest";
import { takeCensus } from "../../../src/generators/corpus/census.js";
import { CensusCache } from "../../../src/generators/corpus/census-cache.js";
import { starterCorpus } from "../../../src/generators/corpus/find.js";
import { repertoireOf } from "../../../src/generators/programs/repertoire.js";
import { schedulerOf } from "../../../src/workflows/check/scheduler.js";
import { p, pack, reader } from "../../support/build.js";
import { scratch, starter, starterNames } from "../../support/files.js";
import { starterSources } from "../../support/play.js";

describe("the default corpus", () => {
  const corpus = starterCorpus();
  const templates = corpus.files.filter(({ isTemplate }) => isTemplate);

  it("has valid templates, which generator 2 does not see", () => {
    expect(templates.map(({ path }) => reader.read(readFileSync(path)).defects)).toEqual([[], [], [], [], []]);
    expect(starterCorpus(2).files.map(({ file }) => file)).toEqual(starterNames);
  });

  it.each([1, 2, 3])(
    "plays every template and a long agreement in the first 25 lifecycles of seed %i",
    async (seed) => {
      const sources = [...starterSources, ...templates.map((each) => takeCensus(each, reader))];
      const pool = { census: async ([file]) => ({ sources: [{ ...starterSources[0], ...file }] }) };
      const schedule = schedulerOf({ seed, corpus, repertoire: repertoireOf() }, sources, pool);
      const plans = await Promise.all(Array.from({ length: 25 }, (_, index) => schedule.plan(index)));
      expect(plans.map(({ source }) => source.file)).toEqual(
        expect.arrayContaining([...templates.map(({ file }) => file), "agreement-10-pages.docx"]),
      );
    },
  );
});

describe("the kept census", () => {
  afterEach(() => vi.unstubAllEnvs());

  it("is recalled for the same bytes and circumstances alone, and never from a damaged file", async () => {
    const cache = scratch();
    vi.stubEnv("LAWS_CACHE", cache);
    const file = { path: join(scratch(), "client.docx"), file: "client.docx" };
    writeFileSync(file.path, starter("mutual-nda.docx"));
    const source = takeCensus(file, reader);
    const recall = (circumstances = "same") => new CensusCache(circumstances).recall(file);
    new CensusCache("same").keep([source]);
    expect([recall(), recall("other")]).toEqual([source, undefined]);

    writeFileSync(file.path, await pack(p("Other")));
    expect(recall()).toBeUndefined();

    writeFileSync(file.path, starter("mutual-nda.docx"));
    const kept = join(
      cache,
      readdirSync(cache, { recursive: true }).find((name) => name.endsWith(".json")),
    );
    const text = readFileSync(kept, "utf8");
    expect(text).not.toContain("client");
    writeFileSync(kept, text.replace('"paragraphs":', '"paragraphs":1'));
    expect(recall()).toBeUndefined();
  });
});
