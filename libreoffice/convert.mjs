// One cold conversion through libreoffice-convert: `convert.mjs SOFFICE`, with a line of base64 as input.
// It runs under keeper.py, which owns the temporary folder and ends the LibreOffice that the package starts.
import { once } from "node:events";
import { accessSync, copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import libreoffice from "libreoffice-convert";

/**
 * Finds a folder that the package made. The temporary folder is private, so there is only one.
 * @param {string} prefix
 * @returns {string}
 */
function folderOf(prefix) {
  const name = readdirSync(tmpdir()).find((entry) => entry.startsWith(prefix));
  if (!name) throw new Error(`libreoffice-convert made no ${prefix} folder`);
  return join(tmpdir(), name);
}

/**
 * The words of a flat ODT, whose headers and footers come before its body.
 * @param {string} xml
 * @returns {string}
 */
function textOf(xml) {
  return xml
    .slice(xml.indexOf("<office:master-styles"))
    .replace(/<office:binary-data>[^<]*/g, "")
    .replace(/<[^>]*>/g, "");
}

/**
 * @param {NodeJS.ErrnoException | null} error
 * @returns {void}
 */
function report(error) {
  if (error?.syscall?.startsWith("spawn")) throw error;
  // The package fails on any "error" in standard error, such as libpng's. Only the output tells.
  const flat = join(folderOf("libreofficeConvert_"), "document.fodt");
  const reply = existsSync(flat)
    ? { status: "loaded", text: textOf(readFileSync(flat, "utf8")) }
    : { status: "refused", reason: "LibreOffice refused the file" };
  process.stdout.write(`${JSON.stringify(reply)}\n`);
}

// The package would quietly fall back on another LibreOffice.
accessSync(process.argv[2]);
const [line] = await once(createInterface({ input: process.stdin }), "line");
const options = {
  fileName: "document.docx",
  sofficeBinaryPaths: [process.argv[2]],
  // Without a forced filter, plain text named .docx loads.
  sofficeAdditionalArgs: ["--norestore", "--infilter=MS Word 2007 XML"],
  asyncOptions: { times: 1 },
  execOptions: { maxBuffer: 2 ** 28 },
};
libreoffice.convertWithOptions(Buffer.from(line, "base64"), "fodt", undefined, options, report);

// The package takes no settings, but it makes the profile's folder at once and starts LibreOffice in a later tick.
const user = join(folderOf("soffice"), "user");
mkdirSync(user);
copyFileSync(new URL("safe-profile.xcu", import.meta.url), join(user, "registrymodifications.xcu"));
