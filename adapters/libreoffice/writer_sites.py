"""Finds an address in a Writer document."""

from __future__ import annotations

import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any
from xml.etree import ElementTree

from laws_protocol import Refused, Unsupported

Address = dict[str, Any]


@dataclass
class Piece:
    """Live text of one portion. A field's result is text that cannot be entered."""

    text: str
    portion: Any
    is_plain: bool

    def cursor(self, start: int, end: int) -> Any:
        if not self.is_plain and (start, end) not in ((0, 0), (len(self.text), len(self.text))):
            raise Unsupported("the text is a field's result")
        story = self.portion.getText()
        if start == len(self.text):
            return story.createTextCursorByRange(self.portion.getEnd())
        cursor = story.createTextCursorByRange(self.portion.getStart())
        cursor.goRight(start, False)
        cursor.goRight(end - start, True)
        if cursor.getString() != self.text[start:end]:
            raise Unsupported("the cursor does not stop at those characters")
        return cursor


@dataclass
class Site:
    paragraph: Any
    pieces: list[Piece]
    # The site of an edit's second address.
    to: Site | None = None

    def ranges(self, start: int, end: int) -> list[Any]:
        """One cursor for each portion, so that notes, drawings and deleted text between them are left out."""
        cursors, offset = [], 0
        for piece in self.pieces:
            low, high = max(start - offset, 0), min(end - offset, len(piece.text))
            if low < high:
                cursors.append(piece.cursor(low, high))
            offset += len(piece.text)
        return cursors

    def point(self, offset: int, attach: str) -> Any:
        for piece in self.pieces:
            if (0 < offset <= len(piece.text)) if attach == "previous" else (0 <= offset < len(piece.text)):
                return piece.cursor(offset, offset)
            offset -= len(piece.text)
        return self.edge(at_end=attach == "next" and bool(self.pieces))

    def edge(self, at_end: bool) -> Any:
        place = self.paragraph.getEnd() if at_end else self.paragraph.getStart()
        return self.paragraph.getText().createTextCursorByRange(place)


def elements(container: Any) -> Iterator[Any]:
    enumeration = container.createEnumeration()
    while enumeration.hasMoreElements():
        yield enumeration.nextElement()


def paragraphs_of(story: Any) -> Iterator[Any]:
    for block in elements(story):
        if block.supportsService("com.sun.star.text.TextTable"):
            for name in block.getCellNames():
                yield from paragraphs_of(block.getCellByName(name))
        else:
            yield block


def portions_of(container: Any) -> Iterator[tuple[str, Any]]:
    for portion in elements(container):
        kind = portion.getPropertyValue("TextPortionType")
        if kind in ("ContentControl", "InContentMetadata"):
            yield from portions_of(portion.getPropertyValue(kind))
        else:
            yield kind, portion


def pieces_of(paragraph: Any) -> list[Piece]:
    pieces: list[Piece] = []
    deletions = 0
    in_code = False
    for kind, portion in portions_of(paragraph):
        if kind == "Redline" and portion.getPropertyValue("RedlineType") == "Delete":
            if portion.getPropertyValue("IsStart"):
                deletions += 1
            elif deletions:
                deletions -= 1
            else:
                # The deletion began in an earlier paragraph.
                pieces.clear()
        elif kind.startswith("TextField") and kind != "TextField":
            in_code = kind == "TextFieldStart"
        elif kind in ("Text", "TextField", "LineBreak") and not deletions and not in_code:
            text = "\n" if kind == "LineBreak" else portion.getString()
            if text:
                pieces.append(Piece(text, portion, kind == "Text"))
    return pieces


def stories(document: Any, story: str) -> list[Any]:
    if story == "body":
        return [document.getText()]
    if story in ("footnote", "endnote"):
        notes = document.getFootnotes() if story == "footnote" else document.getEndnotes()
        return [notes.getByIndex(index) for index in range(notes.getCount())]
    name = story.capitalize()
    styles = document.getStyleFamilies().getByName("PageStyles")
    found = []
    for style in map(styles.getByName, styles.getElementNames()):
        if style.isInUse() and style.getPropertyValue(f"{name}IsOn"):
            sides = {"": False, "Left": f"{name}IsShared", "First": "FirstIsShared"}
            own = [side for side, shared in sides.items() if not (shared and style.getPropertyValue(shared))]
            found += [style.getPropertyValue(f"{name}Text{side}") for side in own]
    return found


def count_paragraphs(element: ElementTree.Element) -> int:
    return 1 if element.tag.endswith("}p") else sum(map(count_paragraphs, element))


def could_show(paragraph: Any, text: str) -> bool:
    """A cheap sieve: a paragraph's string has its deleted text and note numbers too."""
    shown = iter(paragraph.getString())
    return all(character in shown for character in text if character.isalnum())


def find_site(document: Any, source: str, at: Address) -> Site:
    """By index where Writer has as many paragraphs as the file, and otherwise by a text that only one has."""
    wanted = at["paragraphText"]
    paragraphs = [paragraph for story in stories(document, at["story"]) for paragraph in paragraphs_of(story)]

    def matching(candidates: list[Any]) -> list[Site]:
        sites = (Site(each, pieces_of(each)) for each in candidates if could_show(each, wanted))
        return [site for site in sites if "".join(piece.text for piece in site.pieces) == wanted]

    if at["story"] == "body":
        with zipfile.ZipFile(source) as package:
            count = count_paragraphs(ElementTree.fromstring(package.read(at["part"].lstrip("/"))))
        if count == len(paragraphs) and (indexed := matching(paragraphs[at["paragraph"] :][:1])):
            return indexed[0]
    if not wanted.strip():
        raise Unsupported("Writer counts paragraphs otherwise, and this one has no text to go by")
    sites = matching(paragraphs)
    if not sites:
        raise Refused("Writer shows no paragraph with that text")
    if len(sites) > 1:
        raise Unsupported("Writer counts paragraphs otherwise, and several have that text")
    return sites[0]
