// The engine and the judge have zip and XML code of their own. Well-kept libraries say here whether it is right.
import fc from "fast-check";
import { XMLParser } from "fast-xml-parser";
import JSZip from "jszip";
import { describe, expect, it } from "vitest";
import { unescaped } from "../../src/engines/ooxml/node.js";
import { parseXml, writeXml } from "../../src/engines/ooxml/xml.js";
import { filesOf, packed, unpacked, zipOf } from "../../src/engines/ooxml/zip.js";
import { inflate, readZip } from "../../src/oracles/package/zip.js";

const seeded = { seed: 7, numRuns: 200 };
const pieces = ["fee", " ", "é", "𝒜", "&lt;", "&amp;", "&quot;", "&apos;", "&#65;", "&#x20AC;", ">", "/", "=", "w:p"];
const text = fc.array(fc.constantFrom(...pieces), { maxLength: 4 }).map((list) => list.join(""));
const attributes = fc
  .uniqueArray(
    fc.tuple(
      fc.constantFrom("w:val", "w:id", "xml:space", "o:x"),
      text,
      fc.constantFrom('"', "'"),
      fc.constantFrom("=", " = "),
    ),
    {
      selector: ([name]) => name,
    },
  )
  .map((list) => list.map(([name, value, quote, equals]) => ` ${name}${equals}${quote}${value}${quote}`).join(""));
const { element } = fc.letrec((tie) => ({
  element: fc
    .tuple(
      fc.constantFrom("w:p", "w:pPr", "w:tr", "w:r", "w:t", "o:p"),
      attributes,
      fc.constantFrom("", " ", "\n"),
      fc.array(tie("child"), { maxLength: 4 }),
    )
    .map(
      ([tag, list, gap, inside]) =>
        `<${tag}${list}${gap}${inside.length > 0 ? `>${inside.join("")}</${tag}${gap}>` : "/>"}`,
    ),
  child: fc.oneof(
    { maxDepth: 4 },
    { weight: 6, arbitrary: text },
    { weight: 12, arbitrary: tie("element") },
    { weight: 1, arbitrary: fc.constantFrom("<!-- </w:p> -->", "<![CDATA[</w:p>&amp;]]>") },
  ),
}));
const namespaces = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:o="urn:other"';
const documents = element.map((xml) => `<?xml version="1.0"?><w:body ${namespaces}>${xml}</w:body>`);

const library = new XMLParser({
  preserveOrder: true,
  ignoreAttributes: false,
  attributeNamePrefix: "",
  ignoreDeclaration: true,
  trimValues: false,
  parseTagValue: false,
  htmlEntities: true,
});

/** Adjacent texts as one, and no empty ones. */
function joined(nodes) {
  const all = [];
  for (const node of nodes.filter((each) => each !== ""))
    all.push(typeof node === "string" && typeof all.at(-1) === "string" ? all.pop() + node : node);
  return all;
}

const fromLibrary = (nodes) =>
  joined(
    nodes.map(({ ":@": given = {}, ...rest }) => {
      const [[tag, inside]] = Object.entries(rest);
      return tag === "#text" ? inside : { tag, attributes: given, children: fromLibrary(inside) };
    }),
  );

const fromOurs = (nodes) =>
  joined(
    nodes.map((node) => {
      if (node.name === "#")
        return node.tag.startsWith("<") ? (/^<!\[CDATA\[(.*)\]\]>$/s.exec(node.tag)?.[1] ?? "") : unescaped(node.tag);
      const values = Object.entries(node.attributes).map(([name, written]) => [name, unescaped(written)]);
      return { tag: node.tag, attributes: Object.fromEntries(values), children: fromOurs(node.children) };
    }),
  );

const rootOf = (xml) => fromLibrary(library.parse(xml)).filter((node) => typeof node !== "string");

describe.each(["whole", "lazily"])("the reference engine's XML, read %s", (how) => {
  it("is the tree that fast-xml-parser reads", () => {
    fc.assert(
      fc.property(documents, (xml) => void expect(fromOurs(parseXml(xml, how).children)).toEqual(rootOf(xml))),
      seeded,
    );
  });

  it("is written so that fast-xml-parser reads the same tree, with a new attribute as it was set", () => {
    const values = fc.constantFrom("a<b", '"q"', "R&D", "&amp;", "line\nbreak", "𝒜");
    fc.assert(
      fc.property(documents, values, (xml, value) => {
        const holder = parseXml(xml, how);
        holder.elements[0].set("author", value);
        const [root] = rootOf(xml);
        expect(rootOf(writeXml(holder))).toEqual([{ ...root, attributes: { ...root.attributes, "w:author": value } }]);
      }),
      seeded,
    );
  });
});

describe("zip archives", () => {
  const names = fc.constantFrom(
    "[Content_Types].xml",
    "word/document.xml",
    "word/media/bild ä.png",
    "契約/a.bin",
    "_rels/.rels",
  );
  const contents = fc.oneof(
    fc.uint8Array({ maxLength: 300 }),
    fc.nat(5000).map((length) => new Uint8Array(length).fill(120)),
  );
  const entries = fc.uniqueArray(fc.tuple(names, contents, fc.constantFrom("STORE", "DEFLATE")), {
    minLength: 1,
    selector: ([name]) => name,
  });
  const listed = (list) => list.map(([name, bytes]) => [name, Buffer.from(bytes).toString("hex")]);

  it("that jszip writes give both readers the same files", async () => {
    const options = fc.record({
      streamFiles: fc.boolean(),
      comment: fc.constantFrom("", "a comment"),
      platform: fc.constantFrom("DOS", "UNIX"),
    });
    await fc.assert(
      fc.asyncProperty(entries, options, async (list, chosen) => {
        const zip = new JSZip();
        for (const [name, bytes, compression] of list) zip.file(name, bytes, { compression, createFolders: false });
        const bytes = await zip.generateAsync({ type: "uint8array", ...chosen });
        expect(listed([...filesOf(bytes)].map(([name, file]) => [name, unpacked(file)]))).toEqual(listed(list));
        expect(listed(readZip(bytes).map((entry) => [entry.name, inflate(entry)]))).toEqual(listed(list));
      }),
      seeded,
    );
  });

  it("that the reference engine writes give jszip the same files", async () => {
    await fc.assert(
      fc.asyncProperty(entries, async (list) => {
        const zip = await JSZip.loadAsync(zipOf(new Map(list.map(([name, bytes]) => [name, packed(bytes)]))), {
          checkCRC32: true,
        });
        const read = await Promise.all(
          Object.values(zip.files).map(async (file) => [file.name, await file.async("uint8array")]),
        );
        expect(listed(read)).toEqual(listed(list));
      }),
      seeded,
    );
  });
});
