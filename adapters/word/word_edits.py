"""Each edit, made at a Range. Assigning Range.Text would destroy comments, so nothing here does."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from laws_protocol import Unsupported

Edit = dict[str, Any]

ALIGNMENTS = {"center": 1, "both": 3}
CHARACTER = 1


def typed(edit: Edit) -> str:
    return str(edit["text"]).replace("\n", "\x0b")


def paragraph_of(site: Any) -> Any:
    return site.Paragraphs(1).Range


def insert_text(site: Any, edit: Edit) -> None:
    (site.InsertAfter if edit["attach"] == "previous" else site.InsertBefore)(typed(edit))


def replace_text(site: Any, edit: Edit) -> None:
    start, end = site.Start, site.End
    # Deleted first, the old text would take the insertion's place along.
    site.InsertAfter(typed(edit))
    site.SetRange(start, end)
    site.Delete()


def format_run(site: Any, edit: Edit) -> None:
    wanted, font = edit["format"], site.Font
    for key, name in (("bold", "Bold"), ("italic", "Italic"), ("strike", "StrikeThrough"), ("underline", "Underline")):
        if key in wanted:
            setattr(font, name, int(wanted[key]))
    if "color" in wanted:
        # Word has blue in the highest byte.
        font.Color = int.from_bytes(bytes.fromhex(wanted["color"]), "little")
    if "halfPoints" in wanted:
        font.Size = wanted["halfPoints"] / 2


def join_paragraphs(site: Any, _: Edit) -> None:
    mark = paragraph_of(site)
    mark.Start = mark.End - 1
    mark.Delete()


def insert_paragraph(site: Any, edit: Edit) -> None:
    paragraph = paragraph_of(site)
    if edit["position"] == "before":
        paragraph.InsertBefore(f"{typed(edit)}\r")
    else:
        # As Enter at the paragraph's end does. That works at the end of a cell too.
        paragraph.MoveEnd(CHARACTER, -1)
        paragraph.InsertAfter(f"\r{typed(edit)}")


def delete_paragraph(site: Any, _: Edit) -> None:
    paragraph = paragraph_of(site)
    following = site.Paragraphs(1).Next()
    if following is not None and following.Range.Tables.Count > paragraph.Tables.Count:
        raise Unsupported("Word records no deletion of the mark before a table")
    paragraph.Delete()


def format_paragraph(site: Any, edit: Edit) -> None:
    wanted, paragraph = edit["format"], site.ParagraphFormat
    if "alignment" in wanted:
        paragraph.Alignment = ALIGNMENTS[wanted["alignment"]]
    if "keepNext" in wanted:
        paragraph.KeepWithNext = True
    if "spacingAfter" in wanted:
        paragraph.SpaceAfter = wanted["spacingAfter"] / 20


EDITS: dict[str, Callable[[Any, Edit], None]] = {
    "insert-text": insert_text,
    "delete-text": lambda site, _: site.Delete(),
    "replace-text": replace_text,
    "format-run": format_run,
    "split-paragraph": lambda site, _: site.InsertParagraph(),
    "join-paragraphs": join_paragraphs,
    "insert-paragraph": insert_paragraph,
    "delete-paragraph": delete_paragraph,
    "format-paragraph": format_paragraph,
    "delete-row": lambda site, _: site.Rows(1).Delete(),
}

# The others need only the paragraph.
NEEDS_RANGE = {"insert-text", "delete-text", "replace-text", "format-run", "split-paragraph"}
