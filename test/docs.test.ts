import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { editKinds } from "../src/base/protocol/edits.js";
import { shipped } from "../src/base/system/locations.js";
import { checkCommand } from "../src/cli/check.js";
import { counterpartyExclusionNames } from "../src/generators/programs/counterparty-eligibility.js";
import { exclusionNames } from "../src/generators/programs/eligibility.js";
import { places } from "../src/generators/programs/places.js";
import { lawIds } from "../src/laws/laws.js";
import { loadLimitations } from "../src/oracles/consumer/limitations.js";
import { switches } from "../src/oracles/model/policy.js";
import { severities } from "../src/oracles/validity/defects.js";
import { boundaries } from "./support/build.js";

const names = {
  "laws.md": [...lawIds, ...places, ...exclusionNames],
  "edits.md": [...editKinds],
  "model.md": [...Object.keys(switches), ...Object.keys(severities)],
  "boundaries.md": boundaries.flatMap(({ name, rules }) => [name, ...rules.map(({ rule }) => rule)]),
  "libreoffice.md": loadLimitations().map(({ name }) => name),
  "counterparty.md": counterpartyExclusionNames,
  "cli.md": checkCommand.options.map(({ long }) => long),
};

describe("the docs", () => {
  it.each(Object.entries(names))("name all that %s is about", (page, wanted) => {
    const text = readFileSync(shipped("docs", page), "utf8");
    expect(wanted.filter((name) => !text.includes(`\`${name}\``) && !text.includes(`\`${name} `))).toEqual([]);
  });
});
