import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import seedrandom from "seedrandom";
import { beforeAll, describe, expect, it } from "vitest";
import { decodeXml } from "../../src/base/decoding.js";
import { rawNode } from "../../src/engines/ooxml/node.js";
import { parseXml as parseNodes, writeXml } from "../../src/engines/ooxml/xml.js";
import { filesOf, unpacked } from "../../src/engines/ooxml/zip.js";
import { parseXml } from "../../src/oracles/package/xml.js";
import { checkGrammar } from "../../src/oracles/validity/conformance.js";
import { severities } from "../../src/oracles/validity/defects.js";
import { Flaws } from "../../src/oracles/validity/flaws.js";
import { reader } from "../support/build.js";
import { documents, lacksDocuments } from "../support/documents.js";
import { lacksSchemas, schemaValidator } from "../support/schemas.js";

/** The schema validator takes a second over some of them, so the whole measurement is made on request. */
const count = Number(process.env.LAWS_MUTATIONS ?? 100);
const checked = /^word\/(document|header|footer|footnotes|endnotes|comments|styles|numbering|settings)\d*\.xml$/;
const filesIn = (folder) =>
  readdirSync(join(documents, folder))
    .filter((name) => name.endsWith(".docx"))
    .map((name) => ({ name, bytes: readFileSync(join(documents, folder, name)) }));

/** A part as the schemas can take it: with no extension, and with each fallback in the place of its alternatives. */
function withoutExtensions(xml) {
  const holder = parseNodes(xml);
  const isForeign = (name, { scope }) =>
    /schemas\.microsoft\.com|markup-compat|schemaLibrary/.test(scope[name.split(":")[0]] ?? "");
  for (const node of holder.descendants()) {
    for (const key of Object.keys(node.attributes)) if (isForeign(key, node)) delete node.attributes[key];
    if (node.name === "x:AlternateContent" || node.name === "x:Fallback") node.unwrap();
    else if (isForeign(node.tag, node)) node.remove();
  }
  return writeXml(holder).replace(/^.*?\?>/s, "");
}

function breachesOf(xml) {
  const flaws = new Flaws();
  checkGrammar(parseXml(Buffer.from(xml)).root, flaws);
  return flaws.found.map(({ message }) => message);
}

const ownAttributes = (node) => Object.keys(node.attributes).filter((key) => !key.startsWith("xml"));
const mutations = {
  removed: (node) => node.remove(),
  unwrapped: (node) => node.unwrap(),
  doubled: (node) => node.after(node.copy()),
  "put first": (node) => {
    const { parent } = node;
    node.remove();
    parent.insert(0, [node]);
  },
  "given a stranger": (node, other) => node.append(other.copy()),
  "given text": (node) => node.append(rawNode("text")),
  "given a stranger's attributes": (node, other) => {
    for (const key of ownAttributes(other)) node.attributes[key] = other.attributes[key];
  },
  "without an attribute": (node, _, pick) => delete node.attributes[pick(ownAttributes(node))],
  "with another value": (node, _, pick) => {
    const key = pick(ownAttributes(node));
    if (key)
      node.attributes[key] = pick([
        "",
        "sideways",
        "-1",
        "0",
        "1.5",
        "12pt",
        "50%",
        "true",
        "FF00FF",
        "70000",
        "99999999999",
      ]);
  },
};

describe.skipIf(lacksDocuments() || lacksSchemas())("the grammar", () => {
  let [schemaErrors, parts] = [undefined, []];
  beforeAll(() => {
    schemaErrors = schemaValidator();
    const texts = filesIn("wild").flatMap(({ bytes }) =>
      [...filesOf(bytes)].flatMap(([name, file]) => (checked.test(name) ? decodeXml(unpacked(file)) : [])),
    );
    // There are no Strict schemas here.
    parts = [...new Set(texts)]
      .filter((xml) => !xml.includes("purl.oclc.org"))
      .map(withoutExtensions)
      .map((xml) => ({ xml, theirs: schemaErrors(xml), ours: breachesOf(xml) }));
  });

  it("agrees with the schemas on the public documents, but where its comments say that it departs", () => {
    const departures =
      /'hint'.*'cs'|uiCompat97To2003|'date' is required|Element 'shape': Missing child|Element '(ins|del)'|No matching global element/;
    const disputed = parts.filter(
      ({ theirs, ours }) => theirs.every((each) => departures.test(each)) !== (ours.length === 0),
    );
    expect(parts.length).toBeGreaterThan(1000);
    expect(disputed.flatMap(({ theirs, ours }) => [...new Set([...theirs, ...ours])])).toEqual([
      "a bookmark's name has over 40 characters, and Word cuts it short",
    ]);
  });

  it(`agrees with them on at least 99% of ${count} mutations`, { timeout: count * 600 }, () => {
    const random = seedrandom("grammar");
    const pick = (list) => list[Math.floor(random() * list.length)];
    const sound = parts.filter(({ xml, theirs, ours }) => theirs.length + ours.length === 0 && xml.length < 30_000);
    const verdicts = [];
    while (verdicts.length < count) {
      const { xml } = pick(sound);
      const holder = parseNodes(xml);
      const nodes = holder.elements[0].descendants();
      if (nodes.length === 0) continue;
      // By name first, so that a rare element is mutated as often as a run.
      const name = pick([...new Set(nodes.map(({ tag }) => tag))]);
      const [mutation, mutate] = pick(Object.entries(mutations));
      mutate(pick(nodes.filter(({ tag }) => tag === name)), pick(nodes), pick);
      const mutated = writeXml(holder);
      if (mutated.endsWith(xml.trim()) || !isWellFormed(mutated)) continue;
      verdicts.push({ what: `${name} ${mutation}`, theirs: schemaErrors(mutated)[0], ours: breachesOf(mutated)[0] });
    }
    const disputed = verdicts.filter(({ theirs, ours }) => !theirs !== !ours);
    const refused = verdicts.filter(({ theirs }) => theirs).length;
    process.stderr.write(
      `The schemas refuse ${refused} of ${count} mutations, and the grammar disagrees on ${disputed.length}.\n`,
    );
    expect(refused).toBeGreaterThan(count * 0.4);
    expect(disputed.length, JSON.stringify(disputed)).toBeLessThanOrEqual(count / 100);
  });

  it("finds no error in a file that Word saved", () => {
    // Word's own zip writer sets these two flags, and dates each entry to 1980.
    const isWords = ({ bytes }) => bytes.readUInt16LE(6) === 6 && bytes.readUInt16LE(12) === 33;
    const files = ["wild", "resolved", "word"].flatMap(filesIn).filter(isWords);
    const errors = files.flatMap(({ name, bytes }) =>
      reader.read(bytes).defects.flatMap(({ rule }) => (severities[rule] === "error" ? `${name} ${rule}` : [])),
    );
    expect(files.length).toBeGreaterThan(250);
    // Programs changed these two after Word, and kept its zip.
    expect([...new Set(errors)]).toEqual([
      "open-xml-sdk--Comment040.docx comment-range-without-reference",
      "RP051-Arabic-Rejected.docx empty-table",
    ]);
  });
});

/** A copied element may use a prefix that was declared around its old place. */
function isWellFormed(xml) {
  try {
    parseXml(Buffer.from(xml));
    return true;
  } catch {
    return false;
  }
}
