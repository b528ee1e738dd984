import type { Mismatch } from "../diff/difference.js";
import type { Load } from "../libreoffice/warm-office.js";
import type { Document } from "../reader.js";
import { documentFeatures, surroundingsOf, wordFeatures } from "./features.js";
import { isTriggered, type Limitation } from "./limitations.js";
import { type LostWord, lostWords, placeOf } from "./lost-text.js";

export interface Office {
  warm(bytes: Uint8Array): Promise<Load>;
  cold(bytes: Uint8Array): Promise<Load>;
}

/** What a worker asks of the office that the main thread owns. */
export type OfficeRequest = { readonly how: keyof Office; readonly bytes: Uint8Array };

export type Consumption =
  | { readonly class: "loads" | "inherited" }
  | { readonly class: "limitation"; readonly name: string }
  | { readonly class: "unclassified"; readonly difference: Mismatch };

/** Why a document did not load, or the words that it lost. Sound if it has neither. */
type Reading = {
  readonly refusal?: string;
  readonly isUndecided?: true | undefined;
  readonly lost: readonly LostWord[];
};

/** Has LibreOffice or another program load documents, and finds out whose fault a failure is. */
export class Consumer {
  private readonly sources = new WeakMap<Document, Promise<Reading>>();

  constructor(
    private readonly office: Office,
    private readonly limitations: readonly Limitation[],
    private readonly exampleOf: (limitation: Limitation) => Promise<Document>,
    /** Which limitations this office has been seen to have. It may outlive a consumer. */
    private readonly reproduced = new Map<Limitation, Promise<boolean>>(),
  ) {}

  /** Nothing is held against an engine until a new LibreOffice has shown it too. */
  async consume(saved: Document, source: Document): Promise<Consumption> {
    const warm = await this.read(saved, "warm");
    if (warm.refusal && (await this.readSource(source)).refusal) return { class: "inherited" };
    const explained = warm.refusal ? undefined : await this.classOf(warm, saved, source);
    return explained && explained.class !== "unclassified"
      ? explained
      : this.classOf(await this.read(saved, "cold"), saved, source);
  }

  private async classOf(reading: Reading, saved: Document, source: Document): Promise<Consumption> {
    if (reading.isUndecided) return { class: "limitation", name: "no-verdict" };
    if (!reading.refusal && reading.lost.length === 0) return { class: "loads" };

    const inherited = await this.readSource(source);
    if (inherited.refusal) return { class: "inherited" };
    if (reading.refusal) {
      const limitation = await this.limitationFor("no-load", documentFeatures(saved.view));
      const difference = { path: [], signature: "does not load", a: "a loaded document", b: reading.refusal };
      return limitation ? { class: "limitation", name: limitation.name } : { class: "unclassified", difference };
    }

    let explanation: Consumption = { class: "inherited" };
    for (const lost of reading.lost) {
      const limitation = await this.limitationFor("text-lost", wordFeatures(saved.view, lost));
      if (limitation) explanation = { class: "limitation", name: limitation.name };
      else if (!inherited.lost.some((other) => surroundingsOf(other) === surroundingsOf(lost))) {
        return {
          class: "unclassified",
          difference: {
            path: placeOf(lost),
            signature: "text cut off",
            a: lost.word,
            b: "not in what LibreOffice read",
          },
        };
      }
    }
    return explanation;
  }

  /** Whether the limitation's own document meets its trigger and fails in this LibreOffice. */
  async reproduces(limitation: Limitation): Promise<boolean> {
    const example = await this.exampleOf(limitation);
    const { refusal, lost } = await this.read(example, "warm");
    if (limitation.symptom === "no-load")
      return refusal !== undefined && isTriggered(limitation, documentFeatures(example.view));
    return lost.some((word) => isTriggered(limitation, wordFeatures(example.view, word)));
  }

  private async limitationFor(
    symptom: Limitation["symptom"],
    features: ReadonlySet<string>,
  ): Promise<Limitation | undefined> {
    for (const limitation of this.limitations) {
      if (limitation.symptom !== symptom || !isTriggered(limitation, features)) continue;
      if (!this.reproduced.has(limitation)) this.reproduced.set(limitation, this.reproduces(limitation));
      if (await this.reproduced.get(limitation)) return limitation;
    }
    return undefined;
  }

  /** A source that does not load excuses every round, so a new LibreOffice has to refuse it too. */
  private readSource(source: Document): Promise<Reading> {
    const reading =
      this.sources.get(source) ??
      this.read(source, "warm").then((warm) => (warm.refusal ? this.read(source, "cold") : warm));
    this.sources.set(source, reading);
    return reading;
  }

  private async read({ bytes, view }: Document, how: keyof Office): Promise<Reading> {
    const load = await this.office[how](bytes);
    if (!load.loaded) return { refusal: load.reason || "no reason given", isUndecided: load.isUndecided, lost: [] };
    return { lost: load.text === undefined ? [] : lostWords(view, load.text) };
  }
}
