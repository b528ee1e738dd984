import type { EditOf } from "../../base/protocol/edits.js";
import { type Element, element } from "../view/element.js";
import { shortHash } from "../view/references.js";
import { noRevisions, type RangeKind } from "../view/revision.js";
import { childrenOf, closeOf, format, opens, type Token, token, wrapped } from "../view/token.js";
import { superscript } from "./new-note.js";
import type { RevisionWriter } from "./revision-writer.js";
import { type Line, pointOf, pointsAround, type Variants } from "./text-edits.js";

type Insertion = EditOf<"insert-note" | "insert-hyperlink" | "insert-image" | "insert-field" | "insert-control">;
type Look = readonly Element[] | undefined;

/** All that is asked of a new picture: what it shows, by the view's name for that part, and its size. */
export function pictureOf({ png, width, height }: EditOf<"insert-image">): Element {
  const image = `image ${shortHash(`image/png\n${shortHash(Buffer.from(png, "base64"))}`)}`;
  return element("w:drawing", { image, cx: String(width), cy: String(height) });
}

function fieldAround(
  instruction: string,
  look: Look,
  writer: RevisionWriter,
  ofCode?: string,
): [head: Token[], end: Token] {
  const rPr = format({ rPr: look });
  const character = (type: string): Token =>
    writer.added(token("object", "run", element("w:fldChar", { "w:fldCharType": type }), rPr));
  const code = writer.added(
    token("text", "run", element("w:instrText"), ofCode ? writer.read(ofCode) : rPr, noRevisions, instruction),
  );
  return [[character("begin"), code, character("separate")], character("end")];
}

/** Puts a range around each of the two tags of the control at `open`. */
export function withMarkedControl(
  tokens: readonly Token[],
  open: number,
  kind: RangeKind,
  writer: RevisionWriter,
): Token[] {
  const content = childrenOf(tokens, open).find((at) => opens(tokens[at] as Token, "w:sdtContent")) as number;
  const [head, tail] = [writer.range(kind), writer.range(kind)];
  return tokens
    .toSpliced(closeOf(tokens, open) + 1, 0, tail[1])
    .toSpliced(closeOf(tokens, content), 0, tail[0])
    .toSpliced(content + 1, 0, head[1])
    .toSpliced(open, 0, head[0]);
}

function* formsOf(edit: Insertion, look: Look, writer: RevisionWriter): Variants {
  function* fields(instruction: string, text: string): Variants {
    for (const codeLook of new Set([look, undefined])) {
      const [head, end] = fieldAround(
        instruction,
        codeLook,
        writer,
        "instructionProperties" in edit ? edit.instructionProperties : undefined,
      );
      yield [...head, ...writer.typed(text, look), end];
    }
  }
  switch (edit.kind) {
    case "insert-note": {
      const reference = element(`w:${edit.type}Reference`);
      return yield [
        writer.added(token("object", "run", reference, superscript, noRevisions, "", `${edit.type} ${writer.id}`)),
      ];
    }
    case "insert-image":
      return yield [writer.added(token("object", "run", pictureOf(edit), format({ rPr: look })))];
    case "insert-field":
      return yield* fields(edit.instruction, edit.text);
    case "insert-hyperlink":
      yield wrapped(
        "inline",
        element("w:hyperlink", { "r:id": `hyperlink ${edit.url}` }),
        writer.typed(edit.text, look),
      );
      return yield* fields(`HYPERLINK "${edit.url}"`, edit.text);
    case "insert-control": {
      const control = wrapped("inline", element("w:sdt"), [
        ...wrapped("inline", element("w:sdtPr"), wrapped("inline", element("w:tag", { "w:val": edit.tag }), [])),
        ...wrapped("inline", element("w:sdtContent"), writer.typed(edit.text, look)),
      ]);
      yield writer.isDirect ? control : withMarkedControl(control, 0, "customXmlInsRange", writer);
    }
  }
}

export function* insertThing(line: Line, edit: Insertion, writer: RevisionWriter): Variants {
  const { tokens, previous, next } = line;
  const sources = [line[edit.attach] ?? tokens.length - 1, previous, next, undefined];
  const given = edit.kind === "insert-field" && edit.runProperties ? [writer.read(edit.runProperties).rPr] : undefined;
  for (const point of new Set([pointOf(line, edit.attach), ...pointsAround(line)]))
    for (const look of given ?? new Set(sources.map((at) => tokens[at ?? -1]?.format.rPr)))
      for (const form of formsOf(edit, look, writer)) yield tokens.toSpliced(point, 0, ...form);
}

export function* insertContents(
  { tokens }: Line,
  { instruction, entries }: EditOf<"insert-toc">,
  writer: RevisionWriter,
): Variants {
  const [head, end] = fieldAround(instruction, undefined, writer);
  const paragraphs = entries.flatMap((entry) => [...writer.typed(entry, undefined), writer.newMark()]);
  yield [...head, ...paragraphs.toSpliced(-1, 0, end), ...tokens];
}

export function* deleteControl(control: readonly Token[], writer: RevisionWriter): Variants {
  yield writer.isDirect
    ? control.with(0, { ...(control[0] as Token), fate: "unwrapped" })
    : withMarkedControl(control, 0, "customXmlDelRange", writer);
}
