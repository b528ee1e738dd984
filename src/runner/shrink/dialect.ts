import { decodeXml, encodeXml } from "../../base/decoding.js";
import { filesOf, packed, unpacked, zipOf } from "../../engines/ooxml/zip.js";
import type { Search } from "./search.js";

const strict =
  /http:\/\/purl\.oclc\.org\/ooxml\/(\w+)\/(?:relationships\/(extended|custom)Properties|(extended|custom)Properties|([\w/]+))/g;

function transitional(xml: string): string {
  return xml.replace(/ \w+:conformance="strict"/, "").replace(strict, (_, family, relation, properties, rest) => {
    const tail = relation ? `relationships/${relation}-properties` : properties ? `${properties}-properties` : rest;
    return `http://schemas.openxmlformats.org/${family}/2006/${tail}`;
  });
}

/** Whether the fault needs the document to be Strict. If it does not, the case becomes Transitional, as most files are. */
export async function needsStrict(search: Search): Promise<boolean> {
  const { scenario } = search;
  const files = filesOf(scenario.source);
  const texts = [...files].flatMap(([name, file]) => {
    try {
      return /\.(xml|rels)$/i.test(name) ? [[name, decodeXml(unpacked(file))] as const] : [];
    } catch {
      // A damaged part may be what the case is about.
      return [];
    }
  });
  const inStrict = texts.filter(([, xml]) => xml.includes("http://purl.oclc.org/ooxml/"));
  if (!inStrict.some(([, xml]) => xml.includes("/ooxml/wordprocessingml/main"))) return false;
  for (const [name, xml] of inStrict) files.set(name, packed(encodeXml(transitional(xml))));
  const candidate = { ...scenario, source: zipOf(files) };
  return !(await search.offer(candidate)) && !(await search.attempt(candidate));
}
