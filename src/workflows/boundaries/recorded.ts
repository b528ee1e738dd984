import { existsSync, lstatSync } from "node:fs";
import { join } from "node:path";
import { everyCapability } from "../../base/protocol/capabilities.js";
import { readInput } from "../../base/system/files.js";
import { InputError } from "../../base/system/input-error.js";
import { engineOver } from "../../engines/engine.js";
import { causeNamedBy } from "../../laws/cause.js";
import { causeOf } from "../../laws/signature.js";
import type { Boundary } from "../../oracles/boundaries/schema.js";
import { differences, type Strictness } from "../../oracles/diff/diff.js";
import type { Difference } from "../../oracles/diff/difference.js";
import { sortNamed } from "../../oracles/diff/difference.js";
import { policyOf } from "../../oracles/model/policy.js";
import { perform } from "../../oracles/model/predict.js";
import { isLocated } from "../../oracles/model/target.js";
import { Reader } from "../../oracles/reader.js";
import type { View } from "../../oracles/view/view.js";
import type { Case } from "../../results/cases/format.js";
import { loadCase } from "../../results/cases/store.js";
import { Session } from "../../runner/play/session.js";

/** The call that a case recorded. It can be judged again under other boundaries, with no engine. */
export interface Recorded {
  readonly folder: string;
  readonly description: Case;
  readonly source: Uint8Array;
  readonly input: Uint8Array;
  readonly output: Uint8Array;
}

/** The boundaries hide some of the text that an edit is addressed by. */
export class Misaddressed extends InputError {}

/** The other laws are about defects, failures and what is pending, which no boundary hides. */
const comparing = new Set(
  "accept-direct reject-identity roundtrip fixpoint effect resolution commutation counterparty".split(" "),
);

export function comparesDocuments({ violation }: Case): boolean {
  return comparing.has(violation.law) && !violation.signature.endsWith(" left");
}

export function loadRecorded(path: string): Recorded {
  const { folder, description, source } = loadCase(path);
  const { finding, law } = description.violation;
  if (law === "comparison")
    throw new InputError(
      `${finding} lies in a comparison's redline, and a draft is made from one input and its output. Write the boundary by hand, without --from.`,
    );
  if (!comparesDocuments(description))
    throw new InputError(
      `${finding} is no difference between two documents, so no boundary can hide it from the law ${law}. To go on past it, list it under "known" in laws.config.json.`,
    );
  const read = (name: string): Uint8Array => {
    const file = join(folder, name);
    if (!existsSync(file) || !lstatSync(file).isFile())
      throw new InputError(`${file} is missing, or is not a plain file. To write it again: laws shrink CASE`);
    return readInput(file);
  };
  return { folder, description, source, input: read("input.docx"), output: read("output.docx") };
}

/** The boundaries that the case was found under, and `others`, which win where a name is in both. */
export function inForce({ description }: Recorded, others: readonly Boundary[]): Boundary[] {
  const own = (description.boundaries ?? []).filter(({ name }) => !others.some((other) => other.name === name));
  return [...own, ...others];
}

/** All that is wrong with the recorded output, each under the name that a finding would give it. */
export async function differencesIn(recorded: Recorded, boundaries: readonly Boundary[]): Promise<Difference[]> {
  const { request, violation } = recorded.description;
  const reader = new Reader(boundaries);
  const capabilities = { ...everyCapability, verbs: [request.verb], dates: false };
  const playback = engineOver({ name: "recording", version: "", capabilities }, async () => ({
    status: "ok",
    output: recorded.output,
  }));
  const session = new Session(playback, reader, Infinity);
  const given = reader.read(recorded.input);
  if (request.verb === "apply" && !request.edits.every((edit) => isLocated(given.view, edit)))
    throw new Misaddressed(
      "Under these boundaries the case's paragraph has other text, so its request cannot be judged. Run laws replay.",
    );
  const { input, output, prediction } = await session.call(violation.during, given, request);
  const between = (expected: View, actual: View, strictness: Strictness): Difference[] =>
    [...differences(expected, actual, strictness)].map((each) => ({
      ...each,
      signature: causeNamedBy(each),
    }));
  if (!output) return [];
  if (request.verb === "save" || violation.law === "fixpoint") return between(input.view, output.view, "exact");
  if (violation.law === "reject-identity" && request.verb === "resolve" && "all" in request.select)
    return between(perform(reader.read(recorded.source).view, request, policyOf({})), output.view, "after-edit");
  return (prediction?.comparisons ?? []).flatMap(({ expected, actual }) => between(expected, actual, "after-edit"));
}

/** The finding's sort of difference, by today's name even in a case of the first release. */
export function causeIn({ description: { violation } }: Recorded): string {
  return causeNamedBy({ ...sortNamed(causeOf(violation)), path: violation.path });
}

/** Whether a difference of the finding's sort is there. */
export async function shows(recorded: Recorded, boundaries: readonly Boundary[]): Promise<boolean> {
  const cause = causeIn(recorded);
  return (await differencesIn(recorded, boundaries)).some(({ signature }) => signature === cause);
}
