"""Takes the text out of a flat OpenDocument file.

It scans rather than parses: a flaw in LibreOffice's own export must not count against the document.
"""

from __future__ import annotations

import html
import re

TAG = re.compile(r"<(/?)(text:(?:p|h|s|tab|line-break)|text:note-citation|svg:title|svg:desc)(?=[\s/>])([^>]*)>")
NOT_TEXT = re.compile(r"<(office:binary-data|dc:creator|dc:date)>[^<]*")
MARKUP_AND_INDENTATION = re.compile(r"<[^>]*>|\n *")
COUNT = re.compile(r'text:c="(\d+)"')
WHITESPACE = {"text:s": " ", "text:tab": "\t", "text:line-break": "\n"}


def text_of(flat: str) -> str:
    """One line a paragraph. A note or frame gets lines of its own, so it never splits a word of its host."""
    finished: list[str] = []
    unfinished: list[list[str]] = []
    position = 0
    for tag in TAG.finditer(flat):
        closing, name, attributes = tag.groups()
        if unfinished:
            between = NOT_TEXT.sub("", flat[position : tag.start()])
            unfinished[-1].append(html.unescape(MARKUP_AND_INDENTATION.sub("", between)))
        position = tag.end()
        if name in WHITESPACE:
            if unfinished and not closing:
                count = COUNT.search(attributes)
                unfinished[-1].append(WHITESPACE[name] * (int(count[1]) if count else 1))
        elif closing:
            finished.append("".join(unfinished.pop()))
        elif not attributes.endswith("/"):
            unfinished.append([])
    return "\n".join(finished)
