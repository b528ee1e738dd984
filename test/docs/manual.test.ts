import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, it } from "vitest";
import { referencePages } from "../../scripts/reference.js";
import { shipped } from "../../src/base/system/locations.js";
import { counterpartyExclusionNames } from "../../src/generators/programs/counterparty-eligibility.js";
import { exclusionNames } from "../../src/generators/programs/eligibility.js";
import { places } from "../../src/generators/programs/places.js";
import { lawIds } from "../../src/laws/laws.js";
import { loadBoundaries, savedByWord } from "../../src/oracles/boundaries/load.js";
import { loadLimitations } from "../../src/oracles/consumer/limitations.js";
import { switches, warningFor } from "../../src/oracles/model/policy.js";
import { severities } from "../../src/oracles/validity/defects.js";

const pages = [
  shipped("README.md"),
  ...readdirSync(shipped("docs"), { recursive: true })
    .filter((name) => name.endsWith(".md"))
    .map((name) => shipped("docs", name)),
];
const read = (path) => readFileSync(path, "utf8");
const anchorsOf = (path) =>
  [...read(path).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

const names = {
  "concepts/laws.md": lawIds,
  "concepts/lifecycle.md": places,
  "concepts/word.md": [...Object.keys(switches), ...Object.values(warningFor)],
  "concepts/libreoffice.md": loadLimitations().map(({ name }) => name),
  "guides/boundaries.md": loadBoundaries(savedByWord).flatMap(({ rules }) => rules.map(({ rule }) => rule)),
  "guides/counterparty.md": counterpartyExclusionNames,
  "reference/boundaries.md": loadBoundaries(savedByWord.slice(1)).map(({ name }) => name),
  "reference/defects.md": Object.keys(severities),
  "reference/eligibility.md": exclusionNames,
};

describe("the manual", () => {
  it.each(Object.entries(names))("names all that %s is about", (page, wanted) => {
    const text = read(shipped("docs", page));
    expect(wanted.filter((name) => !text.includes(`\`${name}\``) && !text.includes(`\`${name} `))).toEqual([]);
  });

  it("has the reference that npm run generate writes", async () => {
    const unpadded = (text) => text.replace(/ +/g, " ").replace(/-{3,}/g, "---");
    for (const [path, text] of await referencePages()) expect(unpadded(read(path))).toBe(unpadded(text));
  });

  it("has no link that leads nowhere", () => {
    const broken = pages.flatMap((page) =>
      [...read(page).matchAll(/\]\(([^)#:]*)(?:#([^)]*))?\)/g)].flatMap(([link, file, anchor]) => {
        const path = file ? join(dirname(page), file) : page;
        return existsSync(path) && (!anchor || anchorsOf(path).includes(anchor)) ? [] : [`${page} ${link}`];
      }),
    );
    expect(broken).toEqual([]);
  });

  it("has every page that the code names", () => {
    const sources = readdirSync(shipped("src"), { recursive: true }).filter((name) => name.endsWith(".ts"));
    const named = sources.flatMap((name) => read(shipped("src", name)).match(/docs\/[\w/-]+\.md/g) ?? []);
    expect(named.filter((page) => !existsSync(shipped(page)))).toEqual([]);
  });
});
