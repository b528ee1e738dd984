"""An edit, as one of the engine's changes."""

import re
from dataclasses import replace
from typing import Any

from adeu.models import DeleteTableRow, InsertTableRow, ModifyText, ReplyComment
from adeu.redline.engine import RedlineEngine
from adeu.redline.mapper import DocumentMapper
from adeu_obstacles import obstacle_to
from adeu_paragraphs import Element, Projection, paragraph_at, paragraphs_in, project, text_of
from adeu_quoting import BLOCK_MARKER, Range, Views, quote, search
from docx.oxml.ns import qn
from laws_protocol import Unsupported

Edit = dict[str, Any]

PREFIX_OR_EMPHASIS = re.compile(r"(\[\^\w+-\d+\]: )?(#+ | *\* | *1\. |[*_]*)")
CELL_ANCHOR = re.compile(r" |\{#cell:.*")
# Its views show a tab as a space, and a no-break hyphen as a plain one.
AS_SHOWN = str.maketrans("\t\u2011", " -")


def change_for(engine: RedlineEngine, edit: Edit) -> ModifyText | InsertTableRow | DeleteTableRow | ReplyComment:
    kind, at = edit["kind"], edit["at"]
    views = (engine.mapper, DocumentMapper(engine.doc, clean_view=True))
    paragraph = paragraph_at(engine, at)
    text = None if paragraph is None else text_of(project(views[0], paragraph).characters).translate(AS_SHOWN)
    if text != at["paragraphText"].translate(AS_SHOWN):
        if not at["quote"] or search(views, at["quote"]):
            raise Unsupported("its view of the paragraph has other text")
        # The quote is nowhere, and it is for the engine to say so.
        return ModifyText(target_text=at["quote"], new_text="")

    if kind == "delete-row":
        return DeleteTableRow(**row_target(views, paragraph))
    if kind == "insert-row":
        position = "above" if edit["position"] == "before" else "below"
        return InsertTableRow(position=position, cells=edit["cells"], **row_target(views, paragraph))
    if kind == "reply-comment":
        return ReplyComment(target_id=f"Com:{edit['comment']['id']}", text=edit["text"])
    if kind == "add-comment":
        # A comment is a change that leaves its target as it is, and it covers the whole target.
        if not (bare := quote(views, paragraph, Range(at["start"], at["end"], is_bare=True))):
            raise Unsupported("the range alone does not single out the site")
        return ModifyText(new_text=bare.target["target_text"], comment=edit["text"], **bare.target)
    if kind == "insert-text" and not text:
        return ModifyText(target_text=empty_cell_anchor(views, paragraph), new_text=edit["text"])

    shown = project(views[1], paragraph)
    if obstacle := obstacle_to(kind, at["start"], at["end"], shown, paragraph):
        raise Unsupported(obstacle)
    site, payload = replacement_for(edit, shown)
    if not (quoted := quote(views, paragraph, site)):
        raise Unsupported("no quote singles out the site")
    new_text = quoted.before + payload + quoted.after
    if any(BLOCK_MARKER.match(line) for line in new_text.split("\n")):
        raise Unsupported("the new text would be read as a heading or a list item")
    return ModifyText(new_text=new_text, **quoted.target)


def replacement_for(edit: Edit, shown: Projection) -> tuple[Range, str]:
    """Each edit as a replacement in the markdown view, where a blank line is a paragraph's mark."""
    kind, start, end = edit["kind"], edit["at"]["start"], edit["at"]["end"]
    length = len(shown.characters)
    if length == 0:
        raise Unsupported("an empty paragraph has no text to quote")
    tokens = [
        span
        for span in shown.markup
        if not (PREFIX_OR_EMPHASIS.fullmatch(span.text) or CELL_ANCHOR.fullmatch(span.text))
    ]

    def at_end() -> Range:
        if any(token.start >= shown.characters[-1].end for token in tokens):
            raise Unsupported("the paragraph ends in a read-only token")
        return Range(length, length, "previous")

    def at_start() -> Range:
        if any(token.end <= shown.characters[0].start for token in tokens):
            raise Unsupported("the paragraph starts with a read-only token")
        return Range(0, 0, "next")

    match kind:
        case "insert-text":
            return Range(start, end, edit["attach"]), edit["text"]
        case "replace-text":
            return Range(start, end), edit["text"]
        case "delete-text":
            return Range(start, end), ""
        case "split-paragraph":
            return Range(start, end, "both"), "\n\n"
        case "join-paragraphs":
            return replace(at_end(), with_mark=True), ""
        case "insert-paragraph" if edit["position"] == "after":
            return at_end(), f"\n\n{edit['text']}"
        case "insert-paragraph":
            return at_start(), f"{edit['text']}\n\n"
        case "delete-paragraph":
            if tokens:
                raise Unsupported("the paragraph holds a read-only token")
            return Range(0, length, with_mark=True), ""
    raise Unsupported(f"it has no {kind}")


def row_of(paragraph: Element) -> Element | None:
    return next(paragraph.iterancestors(qn("w:tr")), None)


def row_target(views: Views, paragraph: Element) -> dict[str, str]:
    row = row_of(paragraph)
    for each in () if row is None else paragraphs_in(row):
        if row_of(each) is row and (quoted := quote(views, each, Range(0, 0, "next"))):
            return quoted.target
    raise Unsupported("no quote singles out the row")


def empty_cell_anchor(views: Views, paragraph: Element) -> str:
    """An empty paragraph can be named only by the anchor that the view gives to a cell."""
    match [span.text for span in project(views[0], paragraph).markup]:
        case [str(anchor)] if anchor.startswith("{#cell:") and views[0].full_text.count(anchor) == 1:
            return anchor
    raise Unsupported("an empty paragraph has no text to quote")
