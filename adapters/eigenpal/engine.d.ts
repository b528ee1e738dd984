// The part of the engine's interface that the adapter uses.
declare module "@eigenpal/docx-editor-agents" {
  export interface Change {
    id: number;
    author: string;
    noteType?: "footnote" | "endnote";
  }
  interface Notes {
    includeFootnotes: boolean;
    includeEndnotes: boolean;
  }
  interface At {
    paragraphIndex: number;
    search: string;
  }
  export class DocxReviewer {
    static fromBuffer(buffer: ArrayBuffer, author?: string): Promise<DocxReviewer>;
    toBuffer(): Promise<ArrayBuffer>;
    getContentAsText(options: { includeTrackedChanges: boolean; includeCommentAnchors: boolean }): string;
    getChanges(filter: Notes): Change[];
    replace(options: At & { replaceWith: string }): void;
    proposeDeletion(options: At): void;
    proposeInsertion(options: At & { insertText: string; position: "before" | "after" }): void;
    addComment(options: At & { text: string }): number;
    replyTo(comment: number, text: string): number;
    removeComment(comment: number): void;
    acceptChange(change: Change): void;
    rejectChange(change: Change): void;
    acceptAll(options: Notes): number;
    rejectAll(options: Notes): number;
  }
}
