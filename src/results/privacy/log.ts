import { sha256 } from "../../base/hash.js";
import { editableStories } from "../../base/protocol/edits.js";
import { readBounded } from "../../base/system/files.js";
import type { RefusedSource } from "../../generators/corpus/census.js";
import type { CorpusFile } from "../../generators/corpus/find.js";
import { plainWords } from "../../oracles/diff/plain-names.js";
import { switches } from "../../oracles/model/policy.js";
import { alterations } from "../../oracles/view/picture.js";
import type { LoggedFault, LoggedRound, LoggedViolation, Row } from "../log/log-format.js";
import { partWords, standardElements, wordSet } from "./vocabulary.js";

// Rows are built field by field, so that a field added to the log stays out of a private one until it is named here.

export const withheld = "(withheld)";

/** What a private run calls a document. `laws corpus list` prints it beside the file's name. */
export function privateName(hash: string): string {
  return `document-${hash.slice(0, 8)}`;
}

export function privateNameOf(file: string, corpus: readonly CorpusFile[]): string {
  try {
    return privateName(sha256(readBounded(corpus.find((each) => each.file === file)?.path ?? "")));
  } catch {
    return "document-unopened";
  }
}

export function privateRefusals(refused: readonly RefusedSource[], corpus: readonly CorpusFile[]): RefusedSource[] {
  return refused.map(({ file }) => ({ file: privateNameOf(file, corpus), reason: "laws corpus list says why" }));
}

const ownWords = wordSet(`text lost added moved changed content revision restamped snapshot part unused type pairing
  stray wrong author date left not refused input output written no reason unusable after a refusal does load cut off
  of body comment definition other mark row cell paragraph numbering note behind answered both ways run format
  table or section marker field link control drawing supporting counterparty loses resolves otherwise
  ${Object.keys(switches).join(" ")} ${plainWords.join(" ")} words tab break space with its restored invisible character foreign markup equation control change record revision's entry picture's ${alterations.join(" ")}`);
const ownFailures = /^(input changed|the adapter (crashed|hung, and ran out of time|ran out of memory))$/;

/** The signature of a crash is the engine's own message, and any other can name markup that the document made up. */
export function privateSignature({ law, signature }: Pick<LoggedViolation, "law" | "signature">): string {
  const [, verb = "", cause = ""] = /^((?:save|apply|resolve): )?(.*)$/s.exec(signature) ?? [];
  if (law === "totality") return ownFailures.test(cause) ? signature : `${verb}an error, whose reason is withheld`;
  if (law === "validity") return signature;
  const isPublic = (word: string): boolean => ownWords.has(word) || standardElements.has(word) || partWords.has(word);
  return verb + cause.replace(/\S+/g, (word) => (isPublic(word) ? word : "…"));
}

export function privateFault(law: string, { id, what, when, stories }: LoggedFault): LoggedFault {
  const [, part, rest = ""] = /^(?:(.*?): )?(.*)$/s.exec(law === "totality" ? "" : what) ?? [];
  const words = (text: string): string => privateSignature({ law, signature: text });
  // A defect's subject in brackets is the name of an element, which a document can make up.
  const shown =
    law === "totality"
      ? words(what)
      : law === "validity"
        ? what.replace(/ \(.*/, "")
        : law === "refusal"
          ? what
          : `${part ? `${words(part)}: ` : ""}${words(rest)}`;
  const isStory = (story: string): boolean => editableStories.some((each) => each === story);
  return { id, what: shown, ...(when && { when }), stories: stories.filter(isStory) };
}

const position = /^(body|header|footer|text box|(footnote|endnote|comment|paragraph|table|row|cell) \d{1,5})$/;

export function privateViolation(violation: LoggedViolation): LoggedViolation {
  const { finding, law, during, path, alsoBreaks, alsoShows, fault, details, edits } = violation;
  const firstOther = path.findIndex((step) => !position.test(step));
  return {
    finding,
    law,
    signature: privateSignature(violation),
    during,
    path: firstOther < 0 ? path : path.slice(0, firstOther),
    expected: withheld,
    actual: withheld,
    ...(fault && { fault, details: details?.map((each) => privateFault(law, each)) }),
    ...(edits && { edits }),
    ...(alsoBreaks && { alsoBreaks }),
    ...(alsoShows && { alsoShows }),
  };
}

function privateRound(round: LoggedRound): LoggedRound {
  const { requests, edits, held, skipped, consumer, boundaries, warnings, excluded, replies, standIns } = round;
  const declined = round.declined?.map((reason) => `${reason.slice(0, reason.indexOf(":"))}: ${withheld}`);
  const violated = round.violated.map(privateViolation);
  return {
    ...{ requests, edits, held, skipped, violated, boundaries, warnings, excluded },
    ...(round.damage && { damage: round.damage }),
    ...(consumer && { consumer }),
    ...(replies && { replies }),
    ...(declined && { declined }),
    ...(standIns && { standIns }),
    ...(round.handover && { handover: round.handover }),
    ...(round.foreign && { foreign: round.foreign }),
  };
}

/** All that the digest is made of stays as it is. */
export function privateRow({ index, document, program, rounds, fault, engineCalls, seconds }: Row): Row {
  return {
    index,
    document: { file: privateName(document.sha256), sha256: document.sha256, paragraphs: document.paragraphs },
    program,
    rounds: rounds.map(privateRound),
    ...(fault !== undefined && { fault: `round ${rounds.length + 1}: ${withheld}` }),
    engineCalls,
    seconds,
  };
}
