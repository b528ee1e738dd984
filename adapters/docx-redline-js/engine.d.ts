declare module "@ansonlai/docx-redline-js" {
  /** The slice of the DOM that the adapter reads. */
  export interface XmlNode {
    readonly nodeName: string;
    readonly textContent: string;
    readonly parentNode: XmlNode | null;
    readonly childNodes: Iterable<XmlNode>;
    getAttribute(name: string): string | null;
    getElementsByTagName(name: string): Iterable<XmlNode> & { length: number };
  }
  export type AuthorFilter = { author: string } | { allAuthors: true };
  interface Resolved {
    oxml: string;
    hasChanges: boolean;
    warnings: string[];
  }

  export function configureXmlProvider(provider: { DOMParser: unknown; XMLSerializer: unknown }): void;
  export function configureLogger(logger: Console, options: { level: "silent" }): void;
  export function ensureCommentsArtifactsInZip(zip: object, commentsXml: string): Promise<void>;
  export function parseOoxml(xml: string): XmlNode;
  export function getDocumentParagraphNodes(document: XmlNode): XmlNode[];
  export function getParagraphText(paragraph: XmlNode): string;
  export function getParagraphListInfo(paragraph: XmlNode): object | null;
  export function findContainingWordElement(node: XmlNode, localName: string): XmlNode | null;
  export function sanitizeAiResponse(text: string): string;
  export function preprocessMarkdown(text: string): { cleanText: string };
  export function acceptTrackedChangesInOoxml(xml: string, filter: AuthorFilter): Resolved;
  export function rejectTrackedChangesInOoxml(xml: string, filter: AuthorFilter): Resolved;
}

declare module "@ansonlai/docx-redline-js/engine/rpr-helpers.js" {
  export function extractFormatFromRPr(properties: object | undefined): Record<string, boolean>;
}

declare module "@ansonlai/docx-redline-js/pipeline/list-markers.js" {
  export function matchListMarker(line: string, options: { allowZeroSpaceAfterMarker: boolean }): unknown[] | null;
}

declare module "@ansonlai/docx-redline-js/services/standalone-operation-runner.js" {
  export type Operation = {
    target: string;
    /** Counts paragraphs from 1. */
    targetRef: number;
  } & (
    | { type: "redline"; targetEndRef?: number; modified: string }
    | { type: "comment"; textToComment: string; commentContent: string }
  );
  export function applyOperationToDocumentXml(
    documentXml: string,
    operation: Operation,
    author: string,
    runtimeContext: null,
    options: { generateRedlines: boolean },
  ): Promise<{
    documentXml: string;
    hasChanges: boolean;
    commentsXml?: string | null;
    error?: { code: string; message: string };
  }>;
}

declare module "@xmldom/xmldom" {
  export class DOMParser {}
  export class XMLSerializer {}
}
