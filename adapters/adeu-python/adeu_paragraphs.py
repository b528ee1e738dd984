"""Finds the paragraph of an address, and how the engine's markdown views show it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from adeu.redline.engine import RedlineEngine
from adeu.redline.mapper import DocumentMapper, TextSpan
from docx.oxml.ns import qn

Element = Any

BLOCK_CONTAINERS = {qn(f"w:{tag}") for tag in ("body", "tbl", "tr", "tc", "sdt", "sdtContent", "customXml")}


def paragraphs_in(container: Element) -> Iterator[Element]:
    for child in container:
        if child.tag == qn("w:p"):
            yield child
        elif child.tag in BLOCK_CONTAINERS:
            yield from paragraphs_in(child)


def paragraph_at(engine: RedlineEngine, at: dict[str, Any]) -> Element | None:
    stories = [root for root, part in engine._story_roots() if part == at["part"]]
    if at["story"].endswith("note"):
        stories = [note for root in stories for note in root if note.get(qn("w:id")) == at["note"]]
    paragraphs = [paragraph for story in stories[:1] for paragraph in paragraphs_in(story)]
    return paragraphs[at["paragraph"]] if at["paragraph"] < len(paragraphs) else None


def holds(element: Element, *tags: str) -> bool:
    return next(element.iter(*map(qn, tags)), None) is not None


@dataclass(frozen=True)
class Character:
    text: str
    start: int
    end: int
    run: Element
    inserted: bool


@dataclass(frozen=True)
class Projection:
    # Those that are not deleted. A page break has no width in an address.
    characters: list[Character]
    # What the view adds: a heading's or list's prefix, emphasis, and tokens for links, notes and the like.
    markup: list[TextSpan]
    # The blank line that stands for the paragraph's mark.
    separator: TextSpan | None


def project(view: DocumentMapper, paragraph: Element) -> Projection:
    spans = [span for span in view.spans if span.text and span.paragraph and span.paragraph._element is paragraph]
    added = [span for span in spans if span.run is None]
    return Projection(
        characters=[
            Character(text, at, at + 1, span.run._element, bool(span.ins_id))
            for span in spans
            if span.run is not None and not span.del_id
            for at, text in enumerate(span.text, span.start)
            if text != "\f"
        ],
        markup=[span for span in added if span.text != "\n\n"],
        separator=next((span for span in added if span.text == "\n\n"), None),
    )


def is_heading(shown: Projection) -> bool:
    return any(re.fullmatch("#+ ", span.text) for span in shown.markup)


def text_of(characters: Sequence[Character]) -> str:
    return "".join(character.text for character in characters)
