import { statSync } from "node:fs";
import { Command } from "commander";
import { referenceEngine } from "../engines/reference/reference.js";
import { Reader } from "../oracles/reader.js";
import { counted, number } from "../reports/text.js";
import { writeAtomically } from "../system/files.js";
import { InputError } from "../system/input-error.js";
import { settingsFrom } from "./config.js";
import { readDocument } from "./documents.js";
import { engineOption, jsonOption, repeatable } from "./options.js";
import { exitCodes, finish, remark } from "./output.js";

type Flags = { accept?: true; reject?: true; author?: string[]; output: string };

export const resolveCommand = new Command("resolve")
  .description("accept or reject tracked changes")
  .argument("<in.docx>")
  .option("--accept", "accept the revisions")
  .option("--reject", "reject the revisions")
  .addOption(repeatable("--author <name>", "only this author's revisions"))
  .requiredOption("-o, --output <out.docx>", "the file to write")
  .addOption(engineOption())
  .addOption(jsonOption())
  .action(async (path: string, flags: Flags) => {
    const { json } = settingsFrom(flags);
    const { accept, reject, author: authors, output } = flags;
    if (accept === reject) throw new InputError("Give one of --accept and --reject.");
    const reader = new Reader([]);
    const input = readDocument(path, reader);
    if (isSameFile(path, output))
      throw new InputError(`${output} is the input, which is never modified. Give -o another name.`);

    const present = [...new Set(input.revisionMarkup.map(({ author }) => author))].filter(Boolean);
    for (const name of authors?.filter((each) => !present.includes(each)) ?? []) {
      remark(
        `${path} has no revision by "${name}". ${present.length > 0 ? `Its authors: ${present.join(", ")}.` : "Nothing is pending in it."}`,
      );
    }

    const decision = accept ? "accept" : "reject";
    const reply = await referenceEngine.resolve(input.bytes, {
      verb: "resolve",
      decision,
      select: authors ? { authors } : { all: true },
    });
    if (reply.status !== "ok") throw new InputError(`The engine did not resolve ${path}: ${reply.reason}.`);
    const pending = reader.read(reply.output).revisionMarkup.length;
    const resolved = input.revisionMarkup.length - pending;
    writeAtomically(output, reply.output);
    finish(
      json,
      { decision, resolved, pending, output },
      [`Wrote ${output}: ${counted(resolved, "revision")} resolved, ${number(pending)} still pending.`],
      exitCodes.yes,
    );
  });

function isSameFile(input: string, output: string): boolean {
  try {
    const [a, b] = [statSync(input, { bigint: true }), statSync(output, { bigint: true })];
    return a.dev === b.dev && a.ino === b.ino;
  } catch {
    return false;
  }
}
