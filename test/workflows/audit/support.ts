import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { audit } from "../../../src/index.js";
import { by, commented, p, pack, r, withPart } from "../../support/build.js";
import { scratch } from "../../support/files.js";

export const agent = by("Agent", 3);
export const loosely = { ignore: ["formatting"] };

/** Takes bytes, the body's XML or an inline document. */
export async function write(path, document) {
  writeFileSync(path, document instanceof Uint8Array ? document : await pack(document));
  return path;
}

export async function audited(earlier, later, options = {}) {
  const folder = scratch();
  const [before, after] = [await write(join(folder, "a.docx"), earlier), await write(join(folder, "b.docx"), later)];
  const { documents, report } = await audit({ before, after, consumer: "none", ...options });
  return { ...documents[0], report };
}

/** A line for each problem. */
export async function problems(earlier, later, options = {}) {
  return (await audited(earlier, later, options)).problems.map(
    ({ topic, message, place, before, after }) => `${topic} @ ${place.join(" › ")}: ${message} ${before} | ${after}`,
  );
}

/** One word with comments on it, each as its author, its text, and the index of the one that it answers. */
export async function threaded(entries) {
  const paragraphId = (at) => `0000000${at + 1}`;
  const body = entries.reduce(
    (inside, _, at) => commented("@").replaceAll('w:id="0"', `w:id="${at}"`).replace(r("@"), inside),
    r("Fee"),
  );
  const comments = entries.map(
    ([author, text], at) =>
      `<w:comment w:id="${at}" w:author="${author}"><w:p w14:paraId="${paragraphId(at)}">${r(text)}</w:p></w:comment>`,
  );
  const threads = entries.map(
    ([, , parent], at) =>
      `<w15:commentEx w15:paraId="${paragraphId(at)}" ${parent === undefined ? "" : `w15:paraIdParent="${paragraphId(parent)}"`}/>`,
  );
  return withPart(
    await pack({ body: p(body), comments: comments.join("") }),
    "commentsExtended.xml",
    "http://schemas.microsoft.com/office/2011/relationships/commentsExtended",
    "application/vnd.openxmlformats-officedocument.wordprocessingml.commentsExtended+xml",
    `<w15:commentsEx xmlns:w15="http://schemas.microsoft.com/office/word/2012/wordml">${threads.join("")}</w15:commentsEx>`,
  );
}
