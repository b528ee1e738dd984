import { packInline } from "../../dist/generators/corpus/inline.js";

const sentence = "The Supplier shall keep complete records of the work that it has done, and allow an audit within ";

/** Ten paragraphs of 54 words and 20 revisions to the page. Each `edition` has other bytes, so that no cache helps. */
export function redline(pages: number, edition = 0): Promise<Uint8Array> {
  const run = (text: string, tag = "t", format = ""): string =>
    `<w:r><w:rPr>${format}<w:sz w:val="22"/></w:rPr><w:${tag} xml:space="preserve">${text}</w:${tag}></w:r>`;
  const paragraphs = Array.from({ length: 10 * pages }, (_, at) => {
    const stamp = (id: number): string =>
      `w:id="${id}" w:author="${at % 2 ? "Buyer" : "Seller"}" w:date="2024-03-01T09:00:00Z"`;
    return [
      '<w:p><w:pPr><w:spacing w:after="120"/><w:jc w:val="both"/></w:pPr>',
      run(`${edition}.${at} `, "t", "<w:b/>"),
      run(`${sentence}a year. ${sentence}`),
      `<w:del ${stamp(2 * at)}>${run("thirty", "delText")}</w:del>`,
      `<w:ins ${stamp(2 * at + 1)}>${run("sixty")}</w:ins>`,
      run(" days of a written request, so far as is reasonably practicable and lawful."),
      "</w:p>",
    ].join("");
  });
  return packInline({ body: paragraphs.join("") });
}
