"""Edits in docx-redline's terms, which are python-docx's paragraphs, runs and rows."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.shared import Pt, Twips
from docx.table import Table
from docx.text.run import Run
from docx_redline import Redliner
from docx_redline.oxml.textmap import ParagraphText, split_at
from laws_addresses import Address, find_paragraph, unique_quote
from laws_protocol import Unsupported

Edit = dict[str, Any]
ALIGNMENTS = {"center": WD_ALIGN_PARAGRAPH.CENTER, "both": WD_ALIGN_PARAGRAPH.JUSTIFY}


def paragraph_at(redliner: Redliner, at: Address) -> Any:
    # It lists the paragraphs of text boxes among those of the body, and leaves out those of deleted rows.
    paragraphs = [each for each in redliner.paragraphs() if not each._p.xpath("ancestor::w:txbxContent")]
    counts_all = not redliner.document.element.xpath("//w:trPr/w:del")
    return find_paragraph(paragraphs, Redliner.text_of, at, counts_all)


def runs_in(paragraph: Any, at: Address) -> list[Any]:
    """The runs of a range, cut out as the engine's own format_matching does it."""
    for offset in (at["end"], at["start"]):
        split_at(paragraph._p, offset)
    return [Run(each, paragraph) for each in ParagraphText(paragraph._p).runs_in(at["start"], at["end"])]


def replace_text(redliner: Redliner, _: Any, edit: Edit) -> None:
    quote = unique_quote(edit["at"])
    if len(redliner.find_text(quote, limit=2)) != 1:
        raise Unsupported("it replaces the first match in the document, and there are several")
    redliner.replace_text(quote, edit["text"])


def format_run(redliner: Redliner, paragraph: Any, edit: Edit) -> None:
    settings = dict(edit["format"])
    if "halfPoints" in settings:
        settings["size"] = Pt(settings.pop("halfPoints") / 2)
    redliner.format_runs(runs_in(paragraph, edit["at"]), **settings)


def format_paragraph(redliner: Redliner, paragraph: Any, edit: Edit) -> None:
    names: dict[str, tuple[str, Callable[[Any], object]]] = {
        "alignment": ("alignment", ALIGNMENTS.get),
        "keepNext": ("keep_with_next", bool),
        "spacingAfter": ("space_after", Twips),
    }
    settings = {names[name][0]: names[name][1](value) for name, value in edit["format"].items()}
    redliner.format_paragraph(paragraph, **settings)


def insert_paragraph(redliner: Redliner, paragraph: Any, edit: Edit) -> None:
    getattr(redliner, f"insert_paragraph_{edit['position']}")(paragraph, edit["text"])


def move_paragraph(redliner: Redliner, paragraph: Any, edit: Edit) -> None:
    redliner.relocate_paragraph(paragraph._p, before=paragraph_at(redliner, edit["to"])._p)


def row_of(redliner: Redliner, paragraph: Any) -> tuple[Any, int]:
    row = paragraph._p.xpath("ancestor::w:tr[1]")[0]
    table = row.getparent()
    if not table.tag.endswith("}tbl"):
        raise Unsupported("python-docx does not count a row that is in a content control")
    return Table(table, redliner.document), table.tr_lst.index(row)


def insert_row(redliner: Redliner, paragraph: Any, edit: Edit) -> None:
    table, index = row_of(redliner, paragraph)
    if edit["position"] == "after" and index < len(table.rows) - 1:
        raise Unsupported("a new row is shaped like the one that follows it")
    redliner.insert_table_row(table, index + (edit["position"] == "after"), edit["cells"])


EDITS: dict[str, Callable[[Redliner, Any, Edit], object]] = {
    "insert-text": lambda redliner, paragraph, edit: redliner.insert_text(paragraph, edit["at"]["start"], edit["text"]),
    "delete-text": lambda redliner, paragraph, edit: redliner.delete_text(
        paragraph, edit["at"]["start"], edit["at"]["end"]
    ),
    "replace-text": replace_text,
    "format-run": format_run,
    "format-paragraph": format_paragraph,
    "set-style": lambda redliner, paragraph, edit: redliner.format_paragraph(paragraph, style=edit["style"]),
    "insert-paragraph": insert_paragraph,
    "delete-paragraph": lambda redliner, paragraph, _: redliner.delete_paragraph(paragraph),
    "move-paragraph": move_paragraph,
    "insert-row": insert_row,
    "delete-row": lambda redliner, paragraph, _: redliner.delete_table_row(*row_of(redliner, paragraph)),
    "add-comment": lambda redliner, paragraph, edit: redliner.add_comment(
        paragraph, edit["text"], runs_in(paragraph, edit["at"])
    ),
}
