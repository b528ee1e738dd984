// How much each call of a round got wrong, in few bytes and with no text, so that a baseline can keep it.
import { sha256 } from "../../base/hash.js";

export interface CallDamage {
  /** Its place among the calls of the round. */
  readonly position: number;
  /** A short hash of the characters that were lost or added. */
  readonly letters: string;
  /** For the key of each narrow id, how many characters or elements. */
  readonly amounts: ReadonlyMap<string, number>;
}

export function damageKey(narrowId: string): string {
  return sha256(narrowId).slice(0, 5);
}

/** `POSITION:LETTERS:KEY=AMOUNT+KEY=AMOUNT`, for each call. */
export function writeDamage(calls: readonly CallDamage[]): string {
  return calls
    .toSorted((a, b) => a.position - b.position)
    .map(
      ({ position, letters, amounts }) =>
        `${position}:${letters}:${[...amounts]
          .map((each) => each.join("="))
          .sort()
          .join("+")}`,
    )
    .join(" ");
}

export function readDamage(written = ""): CallDamage[] {
  return written
    .split(" ")
    .filter(Boolean)
    .map((call) => {
      const [position, letters = "", amounts = ""] = call.split(":");
      const pairs = amounts.split("+").map((pair) => pair.split("="));
      return {
        position: Number(position),
        letters,
        amounts: new Map(pairs.map(([key = "", amount]) => [key, Number(amount)])),
      };
    });
}
