"""Edits in docx-editor's terms: an occurrence of some text in a paragraph."""

from __future__ import annotations

from typing import Any

from docx_editor import Document
from laws_protocol import Refused, Unsupported

# Characters that are elements other than w:tab are missing from the engine's text.
UNSEEN = "\n\u2011\u00ad"


def engine_offsets(addressed: str, text: str) -> list[int]:
    """The engine's offset of each character of the addressed text, and of its end."""
    offsets = [0]
    for character in addressed:
        seen = text.startswith(character, offsets[-1])
        if not seen and character not in UNSEEN:
            raise Refused("the paragraph has other text")
        offsets.append(offsets[-1] + seen)
    if offsets[-1] < len(text):
        raise Unsupported("the engine reads more text in the paragraph")
    return offsets


def make_edit(document: Document, edit: dict[str, Any]) -> None:
    at, kind = edit["at"], edit["kind"]
    paragraph = document.get_paragraph(at["paragraph"] + 1)
    offsets = engine_offsets(at["paragraphText"], paragraph.text)

    def match(start: int, end: int) -> Any:
        if start < 0 or end >= len(offsets) or offsets[end] - offsets[start] != end - start:
            raise Unsupported("the engine's text lacks a character that the edit touches")
        found = document.find_all(at["paragraphText"][start:end], paragraph=paragraph.ref)
        return next(each for each in found if each.start == offsets[start])

    start = at["start"]
    text = "\n" if kind == "split-paragraph" else edit.get("text")
    if kind == "reply-comment":
        document.reply_to_comment(int(edit["comment"]["id"]), text)
    elif kind == "delete-comment":
        if not document.delete_comment(int(edit["comment"]["id"])):
            raise Refused("there is no such comment")
    elif kind == "delete-text":
        document.delete(match(start, at["end"]))
    elif kind == "replace-text":
        document.replace(match(start, at["end"]), text)
    elif kind == "add-comment":
        document.add_comment(match(start, at["end"]), text)
    elif not at["paragraphText"]:
        document.rewrite_paragraph(paragraph.ref, text)
    elif start == len(at["paragraphText"]) or (start > 0 and edit["attach"] == "previous"):
        document.insert_after(match(start - 1, start), text)
    else:
        document.insert_before(match(start, start + 1), text)
