import { rezip } from "./files.js";

// Written on strings, so that it shares nothing with the reader or the modelled counterparty.

const inTags = (xml, change) => xml.replace(/<[^!?][^>]*>/g, change);
const isXml = (name) => /\.(xml|rels)$/.test(name);
const stylesFor = (name, entries) => entries.get(name.replace(/[^/]*$/, "styles.xml"))?.toString() ?? "";
/** A style with no name is known by its id, so that one must stay. */
const isNamed = (id, styles) => /^[^>]*>\s*<w:name /.test(styles.split(`w:styleId="${id}"`)[1] ?? "");

const onText = {
  prefixes: (xml) =>
    inTags(xml, (tag) =>
      tag.replace(/(^<\/?|\s)(w|r):(?=\w+(?:[\s/>]|=["']))/g, "$1$2x:").replace(/xmlns:(w|r)=/g, "xmlns:$1x="),
    ),
  "attribute order": (xml) =>
    inTags(xml, (tag) => tag.replace(/^(<[\w:]+)(\s[\w:]+="[^"]*")((?:\s[\w:]+="[^"]*")+)/, "$1$3$2")),
  "switches and empty properties": (xml) =>
    xml.replace(/<w:(b|i)\/>/g, '<w:$1 w:val="true"/>').replaceAll("<w:r><w:t", "<w:r><w:rPr/><w:t"),
  "run splits": (xml) =>
    xml.replace(
      /<w:r>((?:<w:rPr>(?:<[^>]+\/>)*<\/w:rPr>)?)<w:t(?: xml:space="preserve")?>(\w+ )([^<]*\w)<\/w:t><\/w:r>/g,
      '<w:r>$1<w:t xml:space="preserve">$2</w:t></w:r><w:r>$1<w:t xml:space="preserve">$3</w:t></w:r>',
    ),
  "annotation, note and list ids": (xml) =>
    inTags(xml, (tag) =>
      tag.replace(
        /((?<!<w:div|<w:eastAsianLayout[^>]*)\sw:(?:id|numId|abstractNumId)|^<w:(?:numId(?! w:val="0")|abstractNumId) w:val)="(-?\d+)"/g,
        (_, name, id) => `${name}="${Number(id) + 40}"`,
      ),
    ),
  "style ids": (xml, styles) =>
    xml.replace(
      /(\sw:styleId|<w:(?:pStyle|rStyle|tblStyle|basedOn|next|link|styleLink|numStyleLink|clickAndTypeStyle|defaultTableStyle) w:val)="([^"]*)"/g,
      (whole, name, id) => (isNamed(id, styles) ? `${name}="S${id}"` : whole),
    ),
  "relationship ids": (xml) => inTags(xml, (tag) => tag.replace(/="rId(\d+)"/g, '="link$1"')),
};

export const respellings = {
  ...Object.fromEntries(
    Object.entries(onText).map(([name, change]) => [
      name,
      (bytes) =>
        rezip(bytes, (entries) =>
          [...entries].map(([entry, content]) => [
            entry,
            isXml(entry) ? change(content.toString(), stylesFor(entry, entries)) : content,
          ]),
        ),
    ]),
  ),
  "UTF-16": (bytes) =>
    rezip(bytes, (entries) =>
      [...entries].map(([name, content]) => {
        const text = content
          .toString()
          .replace(/^\ufeff/, "")
          .replace(/encoding=.utf-8./i, 'encoding="UTF-16"');
        return [name, isXml(name) ? Buffer.from(`\ufeff${text}`, "utf16le") : content];
      }),
    ),
  "part names": (bytes) =>
    rezip(bytes, (entries) => {
      const rename = (text) => text.replace(/\b(header|footer|image)(\d+)\./g, "$1-$2.");
      return [...entries].map(([name, content]) => [
        rename(name),
        /\.rels$|Content_Types/.test(name) ? rename(content.toString()) : content,
      ]);
    }),
  "zip order": (bytes) => rezip(bytes, (entries) => [...entries].reverse()),
};

export async function respellEveryWay(bytes) {
  const { prefixes, "UTF-16": utf16, "attribute order": order, ...others } = respellings;
  let result = bytes;
  for (const respell of [...Object.values(others), order, prefixes, utf16]) result = await respell(result);
  return result;
}
