import { isDeepStrictEqual } from "node:util";
import type { Header } from "./log-format.js";

type Traits = Readonly<Record<string, (header: Header) => unknown>>;

/** What decides each lifecycle's document and program. */
export const programTraits: Traits = {
  seed: ({ seed }) => seed,
  corpus: ({ corpus }) => `${corpus.documents} documents, digest ${corpus.digest.slice(0, 12)}`,
  "synthetic documents": ({ corpus }) => (corpus.syntheticVersion ? `version ${corpus.syntheticVersion}` : "none"),
  "generator version": ({ generatorVersion }) => generatorVersion,
  "kinds of edit": ({ edits }) => edits,
  places: ({ places }) => places,
};

/** What decides how a lifecycle is judged, but for the boundaries. */
export const judgeTraits: Traits = {
  laws: ({ laws }) => laws,
  strictness: ({ strict }) => (strict ? "strict" : "not strict"),
  consumer: ({ consumer }) =>
    consumer.version ? `${consumer.name ?? "LibreOffice"}, on a sample of ${consumer.sampleRate}` : "none",
  counterparty: ({ counterparty }) =>
    counterparty ? `${counterparty.name}, on a sample of ${counterparty.sampleRate}` : "model",
};

/** All that the pieces of one run have in common. */
export const runTraits: Traits = {
  engine: ({ engine }) => `${engine.name} ${engine.version}`,
  capabilities: ({ capabilities }) => capabilities,
  ...programTraits,
  search: ({ guided }) => (guided ? "guided" : "unguided"),
  ...judgeTraits,
  boundaries: ({ boundaries, boundariesDigest }) => [...boundaries, boundariesDigest],
  privacy: (header) => (header.private ? "private" : "not private"),
};

export function traitsOf(header: Header, traits: Traits): Record<string, unknown> {
  return Object.fromEntries(Object.entries(traits).map(([name, of]) => [name, of(header)]));
}

/** Each way in which two runs are unlike, in words. */
export function unlike(a: Record<string, unknown>, b: Record<string, unknown>): string[] {
  return Object.keys(a)
    .filter((name) => !isDeepStrictEqual(a[name], b[name]))
    .map((name) =>
      typeof a[name] === "object"
        ? `the ${name} differ`
        : `the ${name} is ${a[name]} in one and ${b[name]} in the other`,
    )
    .map((reason) => reason.replace("documents is", "documents are"));
}

export function titleOfConsumer({
  name = "LibreOffice",
  version,
}: Pick<Header["consumer"], "name" | "version">): string | undefined {
  return version === undefined ? undefined : `${name} ${version}`;
}
