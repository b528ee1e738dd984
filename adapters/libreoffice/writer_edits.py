"""Each kind of edit, as calls of Writer's text API or commands of its menus."""

from __future__ import annotations

from collections.abc import Callable
from string import ascii_letters
from typing import Any

from laws_protocol import Refused, Unsupported
from writer_session import Window
from writer_sites import Site, elements

Edit = dict[str, Any]

PARAGRAPH_BREAK = 0
RIGHT_TO_LEFT = 1
RUN_FORMATS: dict[str, tuple[str, Callable[[Any], object]]] = {
    "bold": ("CharWeight", lambda on: 150.0 if on else 100.0),
    "italic": ("CharPosture", lambda on: 2 if on else 0),
    "strike": ("CharStrikeout", int),
    "underline": ("CharUnderline", int),
    "color": ("CharColor", lambda color: int(color, 16)),
    "halfPoints": ("CharHeight", lambda size: size / 2),
}


def check_direction(cursor: Any, text: str) -> None:
    if cursor.getPropertyValue("WritingMode") == RIGHT_TO_LEFT and not text.isalpha():
        raise Unsupported("in a right-to-left paragraph, Writer gives spaces and punctuation a direction of its own")


def check_breaks(selection: Any) -> None:
    for block in elements(selection):
        if block.getPropertyValue("BreakType").value != "NONE":
            raise Unsupported("Writer keeps a page or column break as a property, which no selection takes in")


def type_at(cursor: Any, text: str) -> None:
    check_direction(cursor, text)
    cursor.getText().insertString(cursor, text, False)


def break_at(cursor: Any) -> None:
    cursor.getText().insertControlCharacter(cursor, PARAGRAPH_BREAK, False)


def insert_text(_: Window, site: Site, edit: Edit) -> None:
    type_at(site.point(edit["at"]["start"], edit["attach"]), edit["text"])


def delete_text(_: Window, site: Site, edit: Edit) -> None:
    for cursor in reversed(site.ranges(edit["at"]["start"], edit["at"]["end"])):
        cursor.setString("")


def replace_text(_: Window, site: Site, edit: Edit) -> None:
    *others, last = site.ranges(edit["at"]["start"], edit["at"]["end"])
    check_direction(last, edit["text"])
    # A cursor grows to take in text that is typed at its end, so the typing comes last.
    for cursor in reversed(others):
        cursor.setString("")
    last.setString(edit["text"])


def format_run(_: Window, site: Site, edit: Edit) -> None:
    for cursor in site.ranges(edit["at"]["start"], edit["at"]["end"]):
        for key, value in edit["format"].items():
            name, convert = RUN_FORMATS[key]
            cursor.setPropertyValue(name, convert(value))


def split_paragraph(_: Window, site: Site, edit: Edit) -> None:
    break_at(site.point(edit["at"]["start"], edit["attach"]))


def through_mark(cursor: Any) -> Any:
    if not cursor.gotoNextParagraph(True):
        raise Unsupported("no paragraph follows in Writer")
    return cursor


def join_paragraphs(_: Window, site: Site, edit: Edit) -> None:
    through_mark(site.edge(at_end=True)).setString("")


def delete_paragraph(_: Window, site: Site, edit: Edit) -> None:
    selection = through_mark(site.edge(at_end=False))
    check_breaks(selection)
    selection.setString("")


def insert_paragraph(_: Window, site: Site, edit: Edit) -> None:
    after = edit["position"] == "after"
    cursor = site.edge(at_end=after)
    if after:
        break_at(cursor)
    type_at(cursor, edit["text"])
    if not after:
        break_at(cursor)


def delete_row(window: Window, site: Site, edit: Edit) -> None:
    window.command("DeleteRows", site.edge(at_end=False))


def insert_row(window: Window, site: Site, edit: Edit) -> None:
    cursor = site.edge(at_end=False)
    table, cell = cursor.getPropertyValue("TextTable"), cursor.getPropertyValue("Cell")
    after = edit["position"] == "after"
    row = str(int(cell.getPropertyValue("CellName").lstrip(ascii_letters)) + after)
    window.command("InsertRowsAfter" if after else "InsertRowsBefore", cursor)
    names = [name for name in table.getCellNames() if name.lstrip(ascii_letters) == row]
    if len(names) != len(edit["cells"]):
        raise Unsupported("the row has another number of cells in Writer")
    for index, text in enumerate(edit["cells"]):
        type_at(table.getCellByName(names[index]).getEnd(), text)


def delete_range(_: Window, site: Site, edit: Edit) -> None:
    if site.to is None:
        raise Refused("the range has no end")
    cursor = site.point(edit["at"]["start"], "next")
    cursor.gotoRange(site.to.point(edit["to"]["end"], "previous"), True)
    check_breaks(cursor)
    cursor.setString("")


def delete_table(window: Window, site: Site, edit: Edit) -> None:
    window.command("DeleteTable", site.edge(at_end=False))


def add_comment(window: Window, site: Site, edit: Edit) -> None:
    cursor = site.point(edit["at"]["start"], "next")
    cursor.gotoRange(site.point(edit["at"]["end"], "previous"), True)
    # While it records, Writer tracks a comment as an insertion, which this edit is not.
    window.document.setPropertyValue("RecordChanges", False)
    comment = window.document.createInstance("com.sun.star.text.textfield.Annotation")
    comment.setPropertyValue("Author", window.author)
    comment.setPropertyValue("Content", edit["text"])
    cursor.getText().insertTextContent(cursor, comment, True)


# Writer records no change of a paragraph's alignment or spacing, so format-paragraph is not offered.
EDITS: dict[str, Callable[[Window, Site, Edit], None]] = {
    "insert-text": insert_text,
    "delete-text": delete_text,
    "replace-text": replace_text,
    "format-run": format_run,
    "split-paragraph": split_paragraph,
    "join-paragraphs": join_paragraphs,
    "insert-paragraph": insert_paragraph,
    "delete-paragraph": delete_paragraph,
    "insert-row": insert_row,
    "delete-row": delete_row,
    "delete-range": delete_range,
    "delete-table": delete_table,
    "add-comment": add_comment,
}
