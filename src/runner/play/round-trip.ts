import { inOneLine } from "../../base/protocol/requests.js";
import { causeOf, readBounded } from "../../base/system/files.js";
import type { CorpusFile } from "../../generators/corpus/find.js";
import { differences } from "../../oracles/diff/diff.js";
import { mostSevere } from "../../oracles/diff/severity.js";
import { Unreadable } from "../../oracles/package/unreadable.js";
import type { Document } from "../../oracles/reader.js";
import { defectsAdded } from "../../oracles/validity/defects.js";
import type { PlayContext } from "./history.js";
import { Session } from "./session.js";

/** What became of one document in one open and save. Each field says why a stage failed. */
export interface RoundTrip {
  readonly file: string;
  /** docx-laws itself cannot read it, so the engine was not asked. */
  readonly unread?: string;
  readonly refused?: string;
  readonly failed?: string;
  readonly changed?: string;
  readonly invalid?: string;
  readonly unloaded?: string;
  /** The consumer fails on it, but through no fault of the engine. */
  readonly excused?: string;
}

export async function roundTrip(
  { file, path }: CorpusFile,
  { engine, reader, consumer }: PlayContext,
): Promise<RoundTrip> {
  let source: Document;
  try {
    source = reader.read(readBounded(path));
  } catch (error) {
    return { file, unread: error instanceof Unreadable ? error.message : causeOf(error) };
  }
  const session = new Session(engine, reader, Infinity);
  const { reply, output, unreadable, inputChanged } = await session.call("saving", source, { verb: "save" });
  if (reply.status === "error") return { file, failed: inOneLine(reply.reason) };
  if (reply.status !== "ok") return { file, refused: inOneLine(reply.reason) || reply.status };
  if (inputChanged) return { file, failed: "the engine changed its input" };
  if (!output) return { file, changed: "the output cannot be read", invalid: unreadable?.message ?? "" };

  const difference = mostSevere(differences(source.view, output.view, "exact"));
  const defect = defectsAdded(source.defects, output.defects).find(({ severity }) => severity === "error");
  const consumption = "absent" in consumer ? undefined : await consumer.consume(output, source);
  return {
    file,
    ...(difference && { changed: `${difference.signature}, at ${difference.path.join(" › ")}` }),
    ...(defect && { invalid: `${defect.rule}: ${defect.message}` }),
    ...(consumption?.class === "unclassified" && { unloaded: consumption.difference.signature }),
    ...(consumption?.class === "inherited" && { excused: "the consumer fails on the source in the same way" }),
    ...(consumption?.class === "limitation" && { excused: `a limitation of the consumer: ${consumption.name}` }),
  };
}
