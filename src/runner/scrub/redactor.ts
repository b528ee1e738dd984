import { authors } from "../../generators/programs/payloads.js";
import { filler } from "./filler.js";

export type Sort =
  | "text"
  | "author"
  | "name"
  | "link target"
  | "date"
  | "identifier"
  | "value"
  | "markup name"
  | "part name"
  | "XML comment"
  | "file";

/** Something in a document that is not a word of the standard. */
export interface SensitiveValue {
  readonly key: string;
  readonly what: Sort;
  /** Where it was first met, in scrubbed names. */
  readonly where: string;
  readonly original: string;
  /** Its number among those of its sort. */
  readonly ordinal: number;
}

/** What to write for a secret instead of its neutral stand-in, by key. */
export type Exceptions = ReadonlyMap<string, string>;

/** One pass over a case. Stand-ins are numbered as their secrets are met, so equal values stay equal. */
export class Redactor {
  readonly sensitiveValues = new Map<string, SensitiveValue>();
  where = "";
  private readonly counts = new Map<Sort, number>();
  private texts = 0;

  constructor(private readonly exceptions: Exceptions) {}

  hide<Neutral extends string | undefined>(
    what: Sort,
    original: string,
    neutral: (ordinal: number) => Neutral,
    key = `${what} ${original}`,
  ): string | Neutral {
    let sensitive = this.sensitiveValues.get(key);
    if (!sensitive) {
      sensitive = { key, what, where: this.where, original, ordinal: (this.counts.get(what) ?? 0) + 1 };
      this.counts.set(what, sensitive.ordinal);
      this.sensitiveValues.set(key, sensitive);
    }
    return this.exceptions.get(key) ?? neutral(sensitive.ordinal);
  }

  /** Each text is a secret of its own, so that a repeated word does not show. */
  text(original: string, keepsLength: boolean): string {
    const neutral = (ordinal: number): string => filler(ordinal, keepsLength ? [...original].length : undefined);
    return this.hide("text", original, neutral, `text ${++this.texts}`);
  }

  /** Styles, bookmarks, fonts and relationships share one numbering, so a reference finds what it names. */
  name(original: string): string {
    return this.hide("name", original, (ordinal) =>
      /^-?[\d.]+$/.test(original) ? `${ordinal + 1}` : `name${ordinal}`,
    );
  }

  /** The authors of generated programs are the tool's own. */
  author(original: string): string {
    if (original === "" || (authors as readonly string[]).includes(original)) return original;
    return this.hide("author", original, (ordinal) => `Author ${ordinal}`);
  }

  date(original: string): string {
    const neutral = (ordinal: number): string => new Date(Date.UTC(2000, 0, ordinal)).toISOString().replace(".000", "");
    return this.hide("date", original, neutral);
  }

  link(original: string): string {
    return this.hide("link target", original, (ordinal) => `https://example.invalid/${ordinal}`);
  }

  /** A save id, paragraph id or GUID, by which a file could be traced to its source. */
  identifier(original: string): string {
    const neutral = (ordinal: number): string => {
      const digits = String(ordinal).padStart(8, "0");
      if (!original.includes("-", 1)) return digits;
      const guid = `${digits}-0000-4000-8000-000000000000`;
      return original.startsWith("{") ? `{${guid}}` : guid;
    };
    return this.hide("identifier", original, neutral, `identifier ${original.toUpperCase()}`);
  }

  /** A value with one fixed stand-in, or with none. */
  value<Neutral extends string | undefined>(original: string, neutral: Neutral): string | Neutral {
    return original === neutral ? original : this.hide("value", original, () => neutral);
  }
}
