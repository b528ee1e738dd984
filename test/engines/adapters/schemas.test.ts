import { readdirSync, readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { jsonSchemas } from "../../../scripts/json-schemas.js";
import { capabilitiesSchema, habits } from "../../../src/base/protocol/capabilities.js";
import { shipped } from "../../../src/base/system/locations.js";
import { shippedAdapter, shippedNames } from "../../../src/engines/adapters/manifest.js";

const read = (...path) => readFileSync(shipped(...path), "utf8");

it("publishes current schemas (npm run generate writes them)", () => {
  const published = readdirSync(shipped("schemas")).map((name) => [name, JSON.parse(read("schemas", name))]);
  expect(Object.fromEntries(published)).toEqual(jsonSchemas());
});

it("has a guide that names every capability, habit and pinned engine", () => {
  const guide = read("docs", "guides", "adapters.md") + read("docs", "reference", "protocol.md");
  const names = [...Object.keys(capabilitiesSchema.shape), ...Object.keys(habits), ...shippedNames()];
  const pins = shippedNames().flatMap((name) => shippedAdapter(name).version ?? []);
  expect([...names.map((name) => `\`${name}\``), ...pins].filter((each) => !guide.includes(each))).toEqual([]);
});
