declare module "docxodus/core" {
  export interface Anchor {
    id: string;
    kind: string;
    unid: string;
  }
  export interface Span {
    start: number;
    length: number;
  }
  export interface EditResult {
    success: boolean;
    error?: { code: string; message: string };
    created: Anchor[];
  }
  export interface RevisionListEntry {
    id: string;
    partUri: string;
    constituentKeys: string[];
  }
  type Position = "before" | "after";

  export interface DocxSession {
    project(): { anchorIndex: Record<string, { partUri: string; unid: string; kind: string }> };
    listInlineSpans(anchor: string): { text: string }[];
    raw: { getXml(anchor: string): string };
    replaceMatch(match: { enclosingAnchor: { id: string }; span: Span }, text: string): EditResult;
    replaceText(anchor: string, markdown: string): EditResult;
    applyFormat(anchor: string, span: Span, format: object): EditResult;
    setParagraphFormat(anchor: string, format: object): EditResult;
    insertParagraph(anchor: string, position: Position, markdown: string): EditResult;
    deleteBlock(anchor: string): EditResult;
    insertTableRow(cell: string, position: Position): EditResult;
    deleteTableRow(cell: string): EditResult;
    insertTableColumn(cell: string, position: Position): EditResult;
    setTableRowOptions(cell: string, options: object): EditResult;
    setCellShading(cell: string, fill: string | null): EditResult;
    moveBlock(anchor: string, target: string, position: Position): EditResult;
    listStyles(): { id: string; name: string; type: string }[];
    setParagraphStyle(anchor: string, styleId: string): EditResult;
    listComments(): { anchorId: string; id: number }[];
    addComment(anchor: string, span: Span, author: string, markdown: string, options: object): EditResult;
    addCommentReply(comment: string, author: string, markdown: string, options: object): EditResult;
    removeComment(comment: string): EditResult;
    insertFootnote(anchor: string, offset: number, markdown: string): EditResult;
    insertEndnote(anchor: string, offset: number, markdown: string): EditResult;
    listImages(): { id: string; anchorId: string }[];
    insertImage(anchor: string, offset: number, bytes: Uint8Array, options: object): EditResult;
    removeImage(image: string): EditResult;
    listRevisions(): RevisionListEntry[];
    acceptRevision(id: string): EditResult;
    rejectRevision(id: string): EditResult;
    acceptAllRevisions(): EditResult;
    rejectAllRevisions(): EditResult;
    save(): Uint8Array;
    close(): void;
  }
  export interface DocxSessionSettings {
    trackedChanges?: "accept" | "render_inline";
    revisionAuthor?: string;
    emitMarkdownPatch?: boolean;
    captureInitialProjection?: boolean;
  }
  export function compareDocuments(
    original: Uint8Array,
    modified: Uint8Array,
    options: { authorName: string },
  ): Promise<Uint8Array>;
  export function initialize(): Promise<void>;
  export function openDocxSession(bytes: Uint8Array, settings?: DocxSessionSettings): DocxSession;
}
