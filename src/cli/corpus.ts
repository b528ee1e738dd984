import { availableParallelism } from "node:os";
import { Command } from "commander";
import { InputError } from "../base/system/input-error.js";
import { counted, number, table, tally } from "../base/text.js";
import type { Source } from "../generators/corpus/census.js";
import { fetchWild } from "../generators/corpus/fetch.js";
import { findCorpus } from "../generators/corpus/find.js";
import { documentPlaces } from "../generators/programs/places.js";
import { type Counts, count } from "../generators/programs/sites.js";
import { loadBoundaries } from "../oracles/boundaries/load.js";
import { compareText } from "../oracles/view/element.js";
import { Progress } from "../reports/progress.js";
import { privateName, privateNameOf } from "../results/privacy/log.js";
import { Pool } from "../runner/pool/pool.js";
import { settingsFrom } from "./config.js";
import { redlinesCommand } from "./corpus-replay.js";
import { roundtripCommand } from "./corpus-roundtrip.js";
import { synthesizeCommand } from "./corpus-synthesize.js";
import { interruptible } from "./interruption.js";
import { corpusOption, jsonOption, workersOption } from "./options.js";
import { exitCodes, finish } from "./output.js";

const listCommand = new Command("list")
  .description("print a census of a corpus")
  .argument("[dir|file...]", "the same as --corpus")
  .addOption(corpusOption())
  .addOption(workersOption())
  .addOption(jsonOption())
  .action(async (paths: string[], flags: Record<string, unknown>) => {
    const settings = settingsFrom(flags);
    const { files, starterOnly } = findCorpus(
      paths.length > 0 ? [...paths, ...((flags.corpus as string[]) ?? [])] : (settings.corpus ?? []),
    );
    const pool = new Pool(settings.workers ?? availableParallelism(), {
      boundaries: loadBoundaries(settings.boundaries),
    });
    const { sources, refused: unread } = await pool.census(files).finally(() => pool.close());
    const refused = unread.map((each) => ({ ...each, privateName: privateNameOf(each.file, files) }));

    const documents = sources.map(entryOf).sort((a, b) => compareText(a.file, b.file));
    const places: Counts = Object.fromEntries(documentPlaces.map((place) => [place, 0]));
    const revisions: Counts = {};
    for (const document of documents) {
      for (const place of document.places) count(places, place);
      for (const kind of Object.keys(document.revisions)) count(revisions, kind);
    }
    const pendingIn = (counts: Counts): number => Object.values(counts).reduce((sum, each) => sum + each, 0);
    const lines = [
      ...table([
        ["document", "paragraphs", "words", "revisions", "places", "private name"],
        ...documents.map((each) => [
          each.file,
          each.paragraphs,
          each.words,
          pendingIn(each.revisions),
          each.places.length,
          each.privateName,
        ]),
      ]),
      "",
      "Documents that have each place and each kind of pending revision:",
      ...tally("Places", places),
      ...tally("Revisions", revisions),
      "",
      ...refused.map((each) => `Not read: ${each.file}: ${each.reason} (${each.privateName})`),
      `${counted(documents.length, "document")}, ${number(refused.length)} not read.`,
      ...(starterOnly ? ["This is the starter corpus only. To add the public documents: laws corpus fetch"] : []),
    ];
    finish(
      settings.json,
      { documents, refused, places, revisions, starterOnly },
      lines,
      documents.length > 0 ? exitCodes.yes : exitCodes.noVerdict,
    );
  });

function entryOf({
  file,
  sha256,
  paragraphs,
  words,
  revisions,
  reach,
}: Source): Omit<Source, "path" | "reach"> & { places: string[]; privateName: string } {
  return {
    file,
    sha256,
    privateName: privateName(sha256),
    paragraphs,
    words,
    revisions,
    places: documentPlaces.filter((place) => Object.values(reach).some((places) => places.includes(place))),
  };
}

const fetchCommand = new Command("fetch")
  .description("download the public documents into the cache")
  .option("--mirror <url|dir>", "another source for them")
  .addOption(jsonOption())
  .action(async ({ mirror, json }: { mirror?: string; json?: boolean }) => {
    const progress = new Progress("documents");
    const result = await interruptible((signal) =>
      fetchWild({ mirror, signal, onProgress: ({ done, total }) => progress.update(done, total, "") }).catch(
        (error) => {
          throw signal.aborted ? new InputError("Stopped. Run laws corpus fetch again to go on from here.") : error;
        },
      ),
    ).finally(() => progress.end());

    const { folder, fetched, present, failed } = result;
    const lines = [
      ...failed.slice(0, 20).map(({ file, reason }) => `✗ ${file}: ${reason}`),
      `${counted(fetched, "document")} fetched, ${number(present)} already there, ${number(failed.length)} failed. They are in ${folder}`,
      ...(failed.length > 0 ? ["Run it again to retry the rest, or name another source with --mirror."] : []),
    ];
    finish(json, result, lines, failed.length > 0 ? exitCodes.noVerdict : exitCodes.yes);
  });

export const corpusCommand = new Command("corpus")
  .description("work on documents")
  .addCommand(listCommand)
  .addCommand(fetchCommand)
  .addCommand(roundtripCommand)
  .addCommand(redlinesCommand)
  .addCommand(synthesizeCommand);
