// Writes src/shrink/scrub/standard-names.ts: the names and the closed value types that OOXML defines.
// Usage: node scripts/standard-names.mjs DATA, where DATA is the data/ folder of the Open XML SDK.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const [data] = process.argv.slice(2);
const read = (...path) => JSON.parse(readFileSync(join(data, ...path), "utf8").replace(/^\ufeff/, ""));
const wanted = /^(w|w1\d\w*|wne|wp|wp1\d|wp[scg]|m|a|a14|a16|asvg|pic|c|c14|dgm|dsp|lc|v|o|ap|op|vt|ds|thm15)$/;
const uris = new Map(read("namespaces.json").map(({ Prefix, Uri }) => [Uri, Prefix]));
const schemas = readdirSync(join(data, "schemas"))
  .map((name) => read("schemas", name))
  .filter(({ TargetNamespace }) => wanted.test(uris.get(TargetNamespace) ?? ""));

const local = (name) => name.slice(name.indexOf(":") + 1);
const words = (list) => [...new Set(list)].sort().join(" ");
const isClosed = ({ Type, Validators = [] }) =>
  !/^(StringValue|Base64|DateTime|ListValue<StringValue)/.test(Type) ||
  Validators.some(({ Name, Type = "" }) => /^(Number|Enum)/.test(Name) || /Hex|Percent|Measure/.test(Type));

const namespaces = {};
for (const { TargetNamespace, Types = [] } of schemas) {
  const classes = new Map(Types.map((type) => [type.ClassName, type]));
  const attributesOf = (type) =>
    type ? [...(type.Attributes ?? []), ...attributesOf(classes.get(type.BaseClass))] : [];
  const elements = Types.map((type) => [local(type.Name.split("/")[1]), attributesOf(type)]).filter(([name]) => name);
  const uses = elements.flatMap(([element, list]) =>
    list.map((each) => ({ element, name: local(each.QName), closed: isClosed(each) })),
  );
  const open = new Set(uses.filter(({ closed }) => !closed).map(({ name }) => name));
  namespaces[TargetNamespace] = {
    prefix: uris.get(TargetNamespace),
    elements: words(elements.map(([name]) => name)),
    attributes: words(uses.map(({ name }) => name)),
    closed: words(
      uses.filter(({ closed }) => closed).map(({ element, name }) => (open.has(name) ? `${element}@${name}` : name)),
    ),
  };
}
const values = schemas.flatMap(({ Enums = [] }) => Enums.flatMap(({ Facets }) => Facets.map(({ Value }) => Value)));
const declare = (name, type, value) => `export const ${name}: ${type} = ${JSON.stringify(value, null, 2)};\n`;
writeFileSync(
  new URL("../src/shrink/scrub/standard-names.ts", import.meta.url),
  [
    "// Written by scripts/standard-names.mjs. `closed` lists the attributes that hold a number or one of `values`.\n",
    declare(
      "namespaces",
      'Record<string, Record<"prefix" | "elements" | "attributes" | "closed", string>>',
      namespaces,
    ),
    declare("values", "string", words(values.filter((value) => /^[a-z][\w-]*$/i.test(value)))),
  ].join("\n"),
);
