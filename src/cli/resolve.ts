import { Command } from "commander";
import type { Reply, ResolveRequest } from "../base/protocol/requests.js";
import { inOneLine } from "../base/protocol/requests.js";
import { isSameFile, writeAtomically } from "../base/system/files.js";
import { InputError } from "../base/system/input-error.js";
import { counted, number } from "../base/text.js";
import { AdapterProcess } from "../engines/adapters/adapter-process.js";
import { chooseEngine } from "../engines/adapters/choose.js";
import { referenceEngine } from "../engines/reference/reference.js";
import { Unreadable } from "../oracles/package/unreadable.js";
import { readDocument } from "../oracles/read-file.js";
import { type Document, Reader } from "../oracles/reader.js";
import { inDeclaredSelector } from "../runner/play/declared.js";
import { limitsOf } from "../workflows/check/run-options.js";
import type { Settings } from "../workflows/check/schema.js";
import { settingsFrom } from "./config.js";
import { jsonOption, repeatable, withEngineOptions } from "./options.js";
import { exitCodes, finish, remark } from "./output.js";

type Flags = { accept?: true; reject?: true; author?: string[]; output: string };

export const resolveCommand = withEngineOptions(new Command("resolve"))
  .description("accept or reject tracked changes")
  .argument("<in.docx>")
  .option("--accept", "accept the revisions")
  .option("--reject", "reject the revisions")
  .addOption(repeatable("--author <name>", "only this author's revisions"))
  .requiredOption("-o, --output <out.docx>", "the file to write")
  .addOption(jsonOption())
  .action(async (path: string, flags: Flags) => {
    const settings = settingsFrom(flags);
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
    const reply = await resolveWith(settings, input, {
      verb: "resolve",
      decision,
      select: authors ? { authors } : { all: true },
    });
    if (reply.status !== "ok") throw new InputError(`The engine did not resolve ${path}: ${inOneLine(reply.reason)}.`);
    const pending = revisionsLeftIn(reply.output, reader, path);
    const resolved = input.revisionMarkup.length - pending;
    writeAtomically(output, reply.output);
    finish(
      settings.json,
      { decision, resolved, pending, output },
      [`Wrote ${output}: ${counted(resolved, "revision")} resolved, ${number(pending)} still pending.`],
      exitCodes.yes,
    );
  });

async function resolveWith(settings: Settings, input: Document, wanted: ResolveRequest): Promise<Reply> {
  const launch = chooseEngine(settings);
  if (!launch) return referenceEngine.resolve(input.bytes, wanted);
  const adapter = new AdapterProcess(launch, limitsOf(settings));
  try {
    const request = inDeclaredSelector((await adapter.hello()).capabilities, input.view, wanted);
    if (request) return await adapter.ask(input.bytes, request);
    return { status: "unsupported", reason: "it declares no way to select those revisions. Try --engine reference" };
  } finally {
    await adapter.close();
  }
}

function revisionsLeftIn(output: Uint8Array, reader: Reader, path: string): number {
  try {
    return reader.read(output).revisionMarkup.length;
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    throw new InputError(`The engine made an unreadable file of ${path}: ${error.message}. Try --engine reference.`);
  }
}
