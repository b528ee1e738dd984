"""Finds an edit's site for Word.

Word's own offsets count field codes, deleted text and the ends of rows, and they drift in tables. So the site is
marked with two bookmarks in the copy that Word opens, and Word takes those away again before it edits.
"""

from __future__ import annotations

import io
import zipfile
from collections.abc import Iterator
from typing import Any
from xml.dom import minidom

from laws_protocol import Unsupported

START, END = "LawsSiteStart", "LawsSiteEnd"
CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "\u2011", "softHyphen": "\u00ad"}
# Near the highest id that Word takes, where no document's own are.
FIRST_ID = 2_000_000_000


def elements(node: Any, name: str, skipped: tuple[str, ...]) -> Iterator[Any]:
    for child in node.childNodes:
        if child.localName == name and child.namespaceURI == node.ownerDocument.documentElement.namespaceURI:
            yield child
        elif child.localName not in skipped:
            yield from elements(child, name, skipped)


def text_of(piece: Any) -> str:
    if piece.localName == "t":
        text = "".join(each.data for each in piece.childNodes)
        return text if piece.getAttribute("xml:space") == "preserve" else text.strip(" \t\r\n")
    is_page_break = piece.getAttributeNS(piece.namespaceURI, "type") in ("page", "column")
    return "" if is_page_break else CHARACTERS.get(piece.localName, "")


def pieces_of(paragraph: Any) -> list[Any]:
    runs = elements(paragraph, "r", ("del", "moveFrom"))
    return [piece for run in runs for piece in run.childNodes if piece.localName and text_of(piece)]


def set_text(piece: Any, text: str) -> None:
    piece.setAttribute("xml:space", "preserve")
    for child in list(piece.childNodes):
        piece.removeChild(child)
    piece.appendChild(piece.ownerDocument.createTextNode(text))


def cut_run(run: Any, first: Any) -> Any:
    """Moves a run's children, from the first on, to a new run after it. Returns the node that the cut lies before."""
    if first is None:
        return run.nextSibling
    second = run.cloneNode(False)
    for child in run.childNodes:
        if child.localName == "rPr":
            second.appendChild(child.cloneNode(True))
    for child in run.childNodes[run.childNodes.index(first) :]:
        second.appendChild(child)
    run.parentNode.insertBefore(second, run.nextSibling)
    return second


def point_at(paragraph: Any, offset: int, attach: str) -> tuple[Any, Any]:
    """The parent and the following node of the point that touches the previous character, or the next."""
    position = 0
    for piece in pieces_of(paragraph):
        text, run = text_of(piece), piece.parentNode
        inside = offset - position
        if 0 < inside < len(text):
            rest = run.insertBefore(piece.cloneNode(True), piece.nextSibling)
            set_text(piece, text[:inside])
            set_text(rest, text[inside:])
            return run.parentNode, cut_run(run, rest)
        if inside == (len(text) if attach == "previous" else 0):
            return run.parentNode, cut_run(run, piece.nextSibling if attach == "previous" else piece)
        position += len(text)
    content = [each for each in paragraph.childNodes if each.localName != "pPr"]
    return paragraph, content[0] if content and attach == "previous" else None


def mark(point: tuple[Any, Any], name: str, number: int) -> None:
    parent, following = point
    document, uri = parent.ownerDocument, parent.ownerDocument.documentElement.namespaceURI
    for local, attributes in (("bookmarkStart", {"name": name}), ("bookmarkEnd", {})):
        marker = document.createElementNS(uri, f"laws:{local}")
        marker.setAttribute("xmlns:laws", uri)
        for key, value in {"id": str(FIRST_ID + number), **attributes}.items():
            marker.setAttributeNS(uri, f"laws:{key}", value)
        parent.insertBefore(marker, following)


def paragraph_at(root: Any, at: dict[str, Any]) -> Any:
    story = root
    if "note" in at:
        notes = elements(root, at["story"], ())
        story = next((each for each in notes if each.getAttributeNS(root.namespaceURI, "id") == at["note"]), root)
    paragraphs = list(elements(story, "p", ()))
    paragraph = paragraphs[at["paragraph"]] if at["paragraph"] < len(paragraphs) else None
    if paragraph is None or "".join(map(text_of, pieces_of(paragraph))) != at["paragraphText"]:
        raise Unsupported("the paragraph does not have the text that the request gives")
    return paragraph


def with_bookmarks(package: bytes, edit: dict[str, Any], is_in_text: bool) -> bytes:
    at = edit["at"]
    marked = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(package)) as source, zipfile.ZipFile(marked, "w") as target:
        document: Any = minidom.parseString(source.read(at["part"]))
        paragraph = paragraph_at(document.documentElement, at)
        start, end = (at["start"], at["end"]) if is_in_text else (0, 0)
        if start == end:
            point = point_at(paragraph, start, edit.get("attach", "previous") if is_in_text else "previous")
            mark(point, START, 0)
            mark(point, END, 1)
        else:
            mark(point_at(paragraph, start, "next"), START, 0)
            mark(point_at(paragraph, end, "previous"), END, 1)
        for name in source.namelist():
            target.writestr(name, document.toxml("UTF-8") if name == at["part"] else source.read(name))
    return marked.getvalue()


def authors_in(package: bytes) -> set[str]:
    """Of the revisions in all parts."""
    authors = set()
    with zipfile.ZipFile(io.BytesIO(package)) as archive:
        for name in archive.namelist():
            content = archive.read(name) if name.endswith(".xml") else b""
            for node in minidom.parseString(content).getElementsByTagName("*") if b":author=" in content else ():
                if node.localName in ("ins", "del", "rPrChange", "pPrChange"):
                    authors.add(node.getAttributeNS(node.namespaceURI, "author"))
    return authors
