import type { MarkupRules } from "../boundaries/markup-rules.js";
import type { RuleOf, ScopeAuthors } from "../boundaries/schema.js";
import type { Trace } from "../boundaries/trace.js";
import type { Element } from "./element.js";
import { memoized } from "./memoized.js";
import type { References } from "./references.js";
import type { Token } from "./token.js";

/** Where a text box lies. */
export interface Box {
  readonly index: number;
  readonly host: Story;
  /** The index of its first token in the host. */
  readonly open: number;
  /** The same box in an `mc:Fallback`. */
  readonly copies: Story[];
}

export interface Story {
  /** `definition` is a style or a list; `other` is any other part, or what is left of one. */
  readonly kind:
    | "body"
    | "header"
    | "footer"
    | "footnote"
    | "endnote"
    | "comment"
    | "text-box"
    | "definition"
    | "other";
  /** The `w:id` of a note or comment, the name of a definition, and otherwise empty. */
  readonly id: string;
  readonly tokens: readonly Token[];
  /** A boundary says that a file without it is the same document. */
  readonly isOptional?: true;
  /** Only on a `text-box`, which is no story of a part, but a piece of one. */
  readonly box?: Box;
}

export interface Part {
  /** The name in the zip. It addresses, and is not compared. */
  readonly name: string;
  /** What the part is to the document, such as `styles` or `glossaryDocument › settings`. */
  readonly role: string;
  readonly contentType: string;
  readonly stories: readonly Story[];
  readonly trace: Trace;
  /** What its ids stood for, so that XML in a request can be read as if it were in the part. */
  readonly references?: References;
}

/** The canonical form of a document. It is never changed: the model returns a new one that shares the rest. */
export interface View {
  /** The main part comes first. */
  readonly parts: readonly Part[];
  /** Relationships that no markup uses and parts that nothing reaches, each named by its content. */
  readonly leftovers: readonly string[];
  readonly markupRules: MarkupRules;
  readonly tokenRules: TokenRules;
}

export function partWithRole(view: View, role: string): Part | undefined {
  return view.parts.find((part) => part.role === role);
}

/** Keeps the identity of all that `change` leaves alone, so that what is cached for it stays valid. */
export function mapStories(view: View, change: (story: Story, part: Part) => Story | undefined): View {
  const parts = view.parts.map((part) => {
    let stories: Story[] | undefined;
    for (let at = 0; at < part.stories.length; at++) {
      const changed = change(part.stories[at] as Story, part);
      if (changed !== part.stories[at]) stories ??= part.stories.slice(0, at);
      if (changed) stories?.push(changed);
    }
    return stories ? { ...part, stories } : part;
  });
  return parts.every((part, index) => part === view.parts[index]) ? view : { ...view, parts };
}

export const hasRevisions = memoized((story: Story): boolean =>
  story.tokens.some(({ revisions }) => revisions.length > 0),
);

/** What the rest of a document means for one of its stories. */
export interface Context {
  readonly rules: TokenRules;
  readonly sheet: StyleSheet | undefined;
  /** Only where a boundary asks what a property would be anyway. */
  readonly inheritance: Inheritance | undefined;
  readonly masks: readonly RuleOf<"mask-revisions">[];
}

export interface Inheritance {
  readonly styles: Part | undefined;
  readonly numbering: Part | undefined;
}

export type TableStyles = readonly (string | undefined)[];

export interface Style {
  readonly fonts: Element | undefined;
  readonly basedOn: string | undefined;
}

export interface StyleSheet {
  readonly styles: ReadonlyMap<string, Style>;
  readonly defaults: Element | undefined;
  readonly defaultParagraphStyle: string | undefined;
  /** Table styles that set a font anywhere. Which of their regions applies to a cell is not worked out. */
  readonly tableStylesWithFonts: ReadonlySet<string>;
  readonly key: string;
}

/**
 * The boundary rules that depend on a token's surroundings. An edit can change those, so they run at each
 * comparison, after the model, and not when the file is read.
 */
export interface TokenRules {
  scopedTo(authors: ScopeAuthors): TokenRules;
  contextOf(view: View): Context;
  /** `isText` is false for a style, a list or a settings part. `tables` has the styles of the tables already open. */
  apply(
    tokens: readonly Token[],
    isText: boolean,
    context: Context,
    trace: Trace,
    tables?: TableStyles,
  ): readonly Token[];
}
