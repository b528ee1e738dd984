"""What every adapter does with an address. Its offsets count code points, as Python's strings do."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from laws_protocol import Refused, Unsupported

Address = dict[str, Any]
Paragraph = TypeVar("Paragraph")


def find_paragraph(
    paragraphs: Sequence[Paragraph], text_of: Callable[[Paragraph], str], at: Address, counts_all: bool = False
) -> Paragraph:
    """The addressed one among the engine's paragraphs of that story.

    Engines leave out some that an address counts, such as those in tables. So the number is trusted only with
    counts_all, and otherwise the text must be the only one of its kind.
    """
    matches = [number for number, each in enumerate(paragraphs) if text_of(each) == at["paragraphText"]]
    if counts_all and at["paragraph"] in matches:
        return paragraphs[int(at["paragraph"])]
    if not matches:
        raise Refused("the engine shows no paragraph with that text")
    if counts_all or len(matches) > 1 or not at["paragraphText"]:
        raise Unsupported("the paragraph cannot be told from another with the same text")
    return paragraphs[matches[0]]


def unique_quote(at: Address) -> str:
    """The range's text, for an engine that finds a site by searching its paragraph."""
    quote: str = at["quote"]
    if at["paragraphText"].find(quote) != at["paragraphText"].rfind(quote):
        raise Unsupported("the text occurs twice in its paragraph")
    return quote


def utf16_range(at: Address) -> tuple[int, int]:
    """The range for an engine that is written in Java, C# or JavaScript, where an emoji counts as two."""
    start, end = (len(at["paragraphText"][: at[edge]].encode("utf-16-le")) // 2 for edge in ("start", "end"))
    return start, end
