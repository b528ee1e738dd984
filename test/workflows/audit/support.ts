import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { audit } from "../../../src/index.js";
import { by, pack } from "../../support/build.js";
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
