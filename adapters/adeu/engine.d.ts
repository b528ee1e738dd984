declare module "@adeu/core" {
  export interface XmlNode {
    readonly tagName?: string;
    readonly parentNode: XmlElement | null;
  }
  export interface XmlElement extends XmlNode {
    readonly tagName: string;
    readonly childNodes: readonly XmlNode[];
    /** Its XML. */
    toString(): string;
    getAttribute(name: string): string | null;
    getElementsByTagName(name: string): XmlElement[];
  }
  interface Part {
    readonly partname: string;
    readonly _element: XmlElement;
  }
  export class DocumentObject {
    static load(bytes: Buffer): Promise<DocumentObject>;
    readonly part: Part;
    readonly pkg: { getPartByPath(path: string): Part | undefined };
    save(): Promise<Buffer>;
  }

  /** Without a run, it is markup that the view adds. */
  export interface TextSpan {
    readonly start: number;
    readonly end: number;
    readonly text: string;
    readonly run: { readonly _element: XmlElement } | null;
    readonly paragraph: { readonly _element: XmlElement } | null;
    readonly ins_id?: string;
    readonly del_id?: string;
  }
  export type Match = [start: number, length: number];
  export class DocumentMapper {
    constructor(document: DocumentObject, cleanView: boolean);
    readonly spans: TextSpan[];
    find_all_match_indices(target: string): Match[];
    drop_virtual_only_matches(matches: Match[]): Match[];
  }

  export interface Target {
    target_text: string;
    match_mode: "strict" | "first";
  }
  export type Change =
    | (Target & { type: "modify"; new_text: string; comment?: string })
    | (Target & { type: "insert_row"; position: "above" | "below"; cells: string[] })
    | (Target & { type: "delete_row" })
    | { type: "reply"; target_id: string; text: string }
    | { type: "accept" | "reject"; target_id: string };
  export class BatchValidationError extends Error {}
  export class RedlineEngine {
    constructor(document: DocumentObject, author?: string);
    readonly doc: DocumentObject;
    readonly mapper: DocumentMapper;
    process_batch(changes: Change[]): unknown;
    accept_all_revisions(): unknown;
    reject_all_revisions(): unknown;
    _resolution_group_ids(id: string): Set<string>;
  }
}
