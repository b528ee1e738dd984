export interface XmlElement {
  name: string;
  attributes: Record<string, string>;
  children: XmlElement[];
  /** The character data directly inside. Text after child elements starts with one `\u0005` for each. */
  text: string;
  /** The text as it was written, where spaces at its edge are lost for want of `xml:space`. */
  untrimmed?: string;
  /** Set on a block or a set of properties that is shared. What each stage of reading made of it is kept here. */
  memo?: Memo | undefined;
}

export interface Memo {
  /** A block is in one document once. Properties may be there any number of times. */
  readonly of: "block" | "properties";
  /** Scanning it found nothing to note. */
  isPlain: boolean;
  checked: unknown;
  respelled: unknown;
  tokenized: unknown;
}

export function memoOf(of: Memo["of"]): Memo {
  return { of, isPlain: false, checked: undefined, respelled: undefined, tokenized: undefined };
}

export interface XmlDocument {
  root: XmlElement;
  /** Prefixes that a markup-compatibility attribute names, and nothing declares. */
  undeclaredPrefixes: string[];
  /** Names of the text elements whose edge spaces are lost for want of `xml:space`. */
  trimmed: Set<string>;
}

/** One element that was parsed before, with what parsing it noted. */
export interface Piece {
  readonly element: XmlElement;
  readonly undeclaredPrefixes: readonly string[];
  readonly trimmed: readonly string[];
}
