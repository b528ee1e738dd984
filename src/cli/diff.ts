import { Command, Option } from "commander";
import { isSameFile, writeAtomically } from "../base/system/files.js";
import { InputError } from "../base/system/input-error.js";
import { counted } from "../base/text.js";
import { loadBoundaries, savedByWord } from "../oracles/boundaries/load.js";
import { boundariesFired, differences, firstDifference } from "../oracles/diff/diff.js";
import { readDocument } from "../oracles/read-file.js";
import { Reader } from "../oracles/reader.js";
import { diffPage } from "../reports/html/diff-page.js";
import { settingsFrom } from "./config.js";
import { boundariesOption, jsonOption } from "./options.js";
import { exitCodes, finish } from "./output.js";

const shown = 50;

export const diffCommand = new Command("diff")
  .description("say whether two files are the same document, and if not, where they differ")
  .argument("<a.docx>")
  .argument("<b.docx>")
  .option("--html <file>", "also draw the differences side by side, in one self-contained page")
  .addOption(new Option("--saved-by <program>", "leave aside what this program changes on any save").choices(["word"]))
  .addOption(boundariesOption())
  .addOption(jsonOption())
  .action((pathA: string, pathB: string, { html, savedBy, ...flags }: { html?: string; savedBy?: "word" }) => {
    const { boundaries = [], json } = settingsFrom(flags);
    const reader = new Reader(loadBoundaries([...(savedBy ? savedByWord : []), ...boundaries]));
    const [a, b] = [readDocument(pathA, reader).view, readDocument(pathB, reader).view];
    // Word adds styles that nothing uses, and drops such parts. Either file may be the one that it saved.
    const isSaved = savedBy && !firstDifference(b, a, "after-edit");
    const found = isSaved ? [] : [...differences(a, b, savedBy ? "after-edit" : "exact")];
    const fired = found.length === 0 ? boundariesFired(a, b) : [];
    if (html !== undefined) {
      if ([pathA, pathB].some((path) => isSameFile(path, html)))
        throw new InputError(`--html ${html} is one of the documents. Name another file.`);
      writeAtomically(html, diffPage({ file: pathA, view: a }, { file: pathB, view: b }, found, fired));
    }
    if (found.length === 0) {
      const lines = ["The same document.", ...(fired.length > 0 ? [`Boundaries fired: ${fired.join(", ")}`] : [])];
      finish(json, { same: true, differences: [], boundaries: fired }, lines, exitCodes.yes);
      return;
    }
    const lines = [
      ...found
        .slice(0, shown)
        .flatMap((difference) => [difference.path.join(" › "), `  a  ${difference.a}`, `  b  ${difference.b}`, ""]),
      `${counted(found.length, "difference")}.${found.length > shown ? ` The first ${shown} are shown, and --json gives all.` : ""}`,
    ];
    finish(json, { same: false, differences: found, boundaries: [] }, lines, exitCodes.no);
  });
