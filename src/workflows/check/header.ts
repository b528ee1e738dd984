import { sha256 } from "../../base/hash.js";
import { ownVersion } from "../../base/system/locations.js";
import type { Identity } from "../../engines/engine.js";
import { generatorVersion } from "../../generators/programs/program.js";
import { syntheticVersion } from "../../generators/synthetic/document.js";
import type { Boundary } from "../../oracles/boundaries/schema.js";
import { rulesVersion } from "../../oracles/model/policy.js";
import type { Header } from "../../results/log/log-format.js";
import { capabilitiesUnder } from "../../runner/play/declared.js";
import { toSeconds } from "../../runner/play/lifecycle.js";
import type { Census } from "../../runner/pool/pool.js";
import { namedAs } from "../../runner/pool/provenance.js";
import type { RunOptions } from "./options.js";

export function digestOfBoundaries(boundaries: readonly Boundary[]): string {
  return sha256(JSON.stringify(boundaries.map(({ name, scope, rules }) => [name, scope, rules]))).slice(0, 16);
}

export function headerOf(
  options: RunOptions,
  identity: Identity,
  theirs: Identity | undefined,
  consumer: Omit<Header["consumer"], "sampleRate">,
  { sources, refused }: Census,
): Header {
  const { seed, rules, repertoire } = options;
  const { name, version } = identity;
  return {
    formatVersion: 1,
    toolVersion: ownVersion(),
    generatorVersion: rules.generator ?? generatorVersion,
    rulesVersion,
    engine: { name, version, ...(options.launch?.shipped && { adapter: options.launch.shipped }) },
    capabilities: capabilitiesUnder(rules, identity),
    seed,
    ...(options.isGuided && { guided: true }),
    lifecycles: options.lifecycles ?? null,
    timeLimit: options.timeLimitMs === undefined ? null : toSeconds(options.timeLimitMs),
    ...(options.shard && { shard: [...options.shard] }),
    corpus: {
      documents: sources.length,
      digest: sha256(sources.map((source) => source.sha256).join()),
      starterOnly: options.corpus.starterOnly,
      ...(options.corpus.isDefault && { syntheticVersion }),
      refused,
    },
    consumer: {
      ...consumer,
      sampleRate: rules.consumerSample,
    },
    counterparty: theirs && { ...namedAs(theirs, options.counterparty), sampleRate: rules.counterpartySample ?? 1 },
    laws: [...rules.laws],
    edits: [...repertoire.edits],
    places: [...repertoire.places],
    boundaries: options.boundaries.map(({ name }) => name),
    boundariesDigest: digestOfBoundaries(options.boundaries),
    strict: rules.strict,
    known: options.known,
    ...(options.knownWhere?.length && { knownWhere: options.knownWhere }),
    maxDeclined: options.maxDeclined,
    ...(options.scrubTimeMs !== undefined && { private: true }),
  };
}
