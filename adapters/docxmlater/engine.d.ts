declare module "docxmlater" {
  type Formatting = Record<string, unknown>;
  /** Paragraphs also hold fields, shapes and markers, which the adapter leaves alone. */
  type Content = object;

  export class DocxError extends Error {}

  export class Run {
    getText(): string;
    getContent(): { type: string; breakType?: string }[];
    getFormatting(): Formatting;
    getPropertyChangeRevision(): object | undefined;
    clone(): Run;
    setText(text: string): void;
    replaceText(start: number, end: number, text: string): this;
    setBold(on: boolean): this;
    setItalic(on: boolean): this;
    setStrike(on: boolean): this;
    setUnderline(style: "single"): this;
    setColor(color: string): this;
    setSize(points: number): this;
  }

  export class Hyperlink {
    getRun(): Run;
    getText(): string;
    setText(text: string): this;
  }

  export class Revision {
    getId(): number;
    getType(): string;
    getAuthor(): string;
    getContent(): Content[];
  }

  interface MarkRevision {
    id: number;
    author: string;
  }

  export class Paragraph {
    constructor(formatting?: Formatting);
    getContent(): Content[];
    setContent(content: Content[]): void;
    getRevisions(): Revision[];
    getFormatting(): Formatting & { paragraphMarkInsertion?: MarkRevision; paragraphMarkDeletion?: MarkRevision };
    getPageBreakBefore(): boolean;
    addText(text: string, formatting?: Formatting): this;
    mergeWith(other: Paragraph): this;
    markParagraphMarkAsInserted(id: number, author: string): this;
    setAlignment(alignment: "center" | "justify"): this;
    setStyle(id: string): this;
    setNumbering(list: number, level: number): this;
    setKeepNext(on: boolean): this;
    setSpaceAfter(twips: number): this;
  }

  export class TableCell {
    constructor(formatting?: Formatting);
    getFormatting(): Formatting;
    getParagraphs(): Paragraph[];
    createParagraph(): Paragraph;
    setShading(shading: object): this;
    setVerticalAlignment(alignment: string): this;
    addParagraph(paragraph: Paragraph): this;
    addParagraphAt(index: number, paragraph: Paragraph): this;
    removeParagraph(index: number): boolean;
  }

  export class TableRow {
    constructor(cells: number, formatting?: Formatting);
    getFormatting(): Formatting;
    getCells(): TableCell[];
    setCantSplit(on: boolean): this;
    setHeight(twips: number, rule: unknown): this;
    addCell(cell: TableCell): this;
  }

  export class Table {
    getRows(): TableRow[];
    insertRow(index: number, row: TableRow): TableRow;
    removeRows(from: number, count: number): boolean;
    addColumn(index: number): this;
    removeColumn(index: number): boolean;
    mergeCells(fromRow: number, fromColumn: number, toRow: number, toColumn: number): this;
    setAlignment(alignment: string): this;
    setShading(shading: object): this;
    removeRow(index: number): boolean;
  }

  export class Document {
    static loadFromBuffer(buffer: Buffer, options: { revisionHandling: "preserve" | "accept" }): Promise<Document>;
    toBuffer(): Promise<Buffer>;
    dispose(): void;
    getRawXml(part: string): Promise<string | null>;
    getAllParagraphs(): Paragraph[];
    getAllTables(): Table[];
    getBodyElements(): object[];
    getRevisionManager(): { consumeNextId(): number };
    insertParagraphAt(index: number, paragraph: Paragraph): this;
    removeParagraph(paragraph: Paragraph): boolean;
    getStyles(): { getName(): string; getStyleId(): string }[];
    removeTable(table: Table): boolean;
    removeComment(id: number): boolean;
    isTrackChangesEnabled(): boolean;
    enableTrackChanges(options: { author: string; clearExistingPropertyChanges: boolean }): this;
    disableTrackChanges(): this;
    trackInsertion(paragraph: Paragraph, author: string, text: string): Revision;
    trackParagraphMarkDeletion(paragraph: Paragraph, author: string): Paragraph;
  }

  export interface SelectionCriteria {
    ids?: number[];
    authors?: string[];
    dateRange?: { start: Date; end: Date };
  }
  export const SelectiveRevisionAcceptor: Record<
    "accept" | "reject",
    (document: Document, criteria: SelectionCriteria) => unknown
  >;
}
