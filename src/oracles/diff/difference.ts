import type { Token } from "../view/token.js";
import { plainName } from "./plain-names.js";

export type How = "lost" | "added" | "changed" | "moved" | "restamped";

/** What differs and how, free of positions and text. Properties, such as `rPr`, have no `how`. */
export interface Sort {
  /** `text`, `revision`, a kind of story, or the name of an element or of its properties. */
  readonly subject: string;
  readonly how?: How | undefined;
}

/** One thing that is wrong in a difference. */
export interface Detail {
  /** In plain words, such as `tab` or `underline`. */
  readonly what: string;
  readonly how: How;
  /** Where it is not the difference's own. */
  readonly sort?: Sort | undefined;
  /** How many characters or elements. */
  readonly amount: number;
  /** Which characters. */
  readonly letters?: string;
  /** False for what only came along, such as the text of a lost table. */
  readonly isCause: boolean;
}

/** What was expected, `a`, beside what came, `b`. */
export interface Mismatch {
  /** Story, table, paragraph and property, from the outside in. */
  readonly path: readonly string[];
  /** Its sort in words, such as `text lost` or `rPr`. */
  readonly signature: string;
  readonly a: string;
  readonly b: string;
}

export type Container = "table" | "text-box" | "link" | "control";

export interface Difference extends Mismatch, Sort {
  /** The kind of story, or the role of a part that holds no text. */
  readonly story: string;
  /** The innermost one around it. */
  readonly container?: Container | undefined;
  /** The gravest first. Most differences only steer a search, so this is worked out when it is asked for. */
  readonly details: () => readonly Detail[];
  /** The token on each side at which it starts, where it lies in a story. */
  readonly tokens?: () => readonly [Token | undefined, Token | undefined];
}

export const absent = "(none)";

export function signatureOf({ subject, how }: Sort): string {
  return how ? `${subject} ${how}` : subject;
}

/** The sort that a stored signature names. */
export function sortNamed(signature: string): Sort {
  const [, subject, how] = /^(.*) (lost|added|changed|moved|restamped)$/.exec(signature) ?? [];
  return subject ? { subject, how: how as How } : { subject: signature };
}

/** Without `details`, its one detail is its sort. */
export function differenceOf(
  given: Omit<Difference, "signature" | "details"> & Partial<Pick<Difference, "details">>,
): Difference {
  const { subject, how = "changed" } = given;
  return {
    details: () => [{ what: plainName(subject), how, amount: 1, isCause: true }],
    ...given,
    signature: signatureOf(given),
  };
}
