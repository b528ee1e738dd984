// Respellings of a finished part.

const strictSpellings: [RegExp, string][] = [
  [/schemas\.openxmlformats\.org\/(wordprocessingml|drawingml|officeDocument)\/2006/g, "purl.oclc.org/ooxml/$1"],
  [/<w:document /, '<w:document w:conformance="strict" '],
  [/<w:ind w:left=/g, "<w:ind w:start="],
  [/<w:left /g, "<w:start "],
  [/<w:right /g, "<w:end "],
  [/w:val="left"/g, 'w:val="start"'],
  [/w:val="right"/g, 'w:val="end"'],
];

export function toStrict(xml: string): string {
  return strictSpellings.reduce((text, [pattern, spelling]) => text.replace(pattern, spelling), xml);
}

const rsids = ["00A41C07", "003B7E52", "00D915F8"];

export const rsidTable = `<w:rsids><w:rsidRoot w:val="${rsids[0]}"/>${rsids.map((id) => `<w:rsid w:val="${id}"/>`).join("")}</w:rsids>`;

/** Adds the save ids and paragraph ids that Word leaves on a document edited over several sittings. */
export function withSaveIds(xml: string): string {
  let count = 0;
  const rsid = (): string | undefined => rsids[count++ % rsids.length];
  const paraId = 'w14:paraId="{hex}" w14:textId="77777777"';
  return xml
    .replaceAll("<w:p>", () => `<w:p ${paraId} w:rsidR="${rsid()}" w:rsidRDefault="${rsid()}">`)
    .replaceAll("<w:tr>", () => `<w:tr w:rsidR="${rsid()}" ${paraId}>`)
    .replaceAll("<w:r>", () => (count++ % 2 ? "<w:r>" : `<w:r w:rsidR="${rsid()}">`));
}
