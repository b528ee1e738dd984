"""The engine finds a site by searching its markdown view for a quote, so a range is widened until it is found there."""

import re
import sys
from dataclasses import dataclass

from adeu.redline.mapper import DocumentMapper
from adeu_paragraphs import Character, Element, holds, is_heading, project, text_of
from docx.oxml.ns import qn
from lxml.etree import tostring

# In the order in which they are searched: with pending changes marked up, and with them accepted.
Views = tuple[DocumentMapper, DocumentMapper]

WIDTHS = (0, 6, 12, 24, 48, 96, sys.maxsize)
READ_AS_MARKDOWN = "*_#|\\[]{}\n"
BLOCK_MARKER = re.compile(r"\s*(#+ |[*-] |1\.\s)")


@dataclass(frozen=True)
class Range:
    start: int
    end: int
    # The neighbours that have to be quoted with it: "previous", "next" or "both".
    needs: str | None = None
    with_mark: bool = False
    # Nothing may be quoted with it.
    is_bare: bool = False


@dataclass(frozen=True)
class Quote:
    target: dict[str, str]
    # The context within the target, which the new text has to repeat.
    before: str
    after: str


def search(views: Views, text: str) -> tuple[DocumentMapper, list[tuple[int, int]]] | None:
    for view in views:
        if matches := view.drop_virtual_only_matches(view.find_all_match_indices(text)):
            return view, matches
    return None


def room(characters: list[Character], site: Range) -> tuple[int, int]:
    """Context stays clear of markup: repeating it or leaving it out would each ask for a further change."""

    def joined(at: int) -> bool:
        return 0 < at < len(characters) and characters[at - 1].end == characters[at].start

    def plain(at: int) -> bool:
        return 0 <= at < len(characters) and characters[at].text not in READ_AS_MARKDOWN

    def free(side: str, at: int) -> bool:
        return site.start == site.end == at and site.needs == side

    least, most = site.start, site.end
    if all(joined(at) for at in range(least + 1, most)):
        while plain(least - 1) and (joined(least) or free("previous", least)):
            least -= 1
        while plain(most) and (joined(most) or free("next", most)):
            most += 1
    return least, most


def retypes_harmlessly(characters: list[Character], site: Range, least: int, most: int) -> bool:
    """
    Unless it only appends, the engine deletes and retypes whole words, and for a split the whole quote. That is the
    edit asked for only if what it takes along is of one format, and is neither a tab nor someone's pending insertion.
    """
    if site.start == most:
        return True
    start, end = (least, most) if site.needs == "both" else (site.start, site.end)
    while start > least and characters[start - 1].text != " ":
        start -= 1
    while end < most and characters[end].text != " ":
        end += 1
    along = characters[start : site.start] + characters[site.end : end]
    formats = {b"".join(map(tostring, each.run.findall(qn("w:rPr")))) for each in characters[start:end]}
    fragile = any(each.inserted or (each.text == " " and holds(each.run, "w:tab")) for each in along)
    return not along or (len(formats) == 1 and not fragile)


def quote(views: Views, paragraph: Element, site: Range) -> Quote | None:
    characters = project(views[0], paragraph).characters
    least, most = (site.start, site.end) if site.is_bare else room(characters, site)
    one_sided = [(0, width) if site.needs == "next" else (width, 0) for width in WIDTHS]
    for left, right in one_sided + [(width, width) for width in WIDTHS]:
        start, end = max(least, site.start - left), min(most, site.end + right)
        if (site.needs in ("previous", "both") and start == site.start) or (
            site.needs in ("next", "both") and end == site.end
        ):
            continue
        words = text_of(characters[start:end])
        if not words.strip() or BLOCK_MARKER.match(words) or not retypes_harmlessly(characters, site, start, end):
            continue
        target_text = f"{words}\n\n" if site.with_mark else words
        if not (found := search(views, target_text)):
            continue
        view, [(at, length), *others] = found
        shown = project(view, paragraph)
        if len(shown.characters) != len(characters):
            continue
        # Quoting all of a heading asks for a new paragraph in its place.
        if end - start == len(characters) and is_heading(shown) and not site.with_mark:
            continue
        last = shown.separator if site.with_mark else shown.characters[end - 1]
        if last and at == shown.characters[start].start and at + length == last.end:
            return Quote(
                {"target_text": target_text, "match_mode": "first" if others else "strict"},
                before=text_of(characters[start : site.start]),
                after=text_of(characters[site.end : end]),
            )
    return None
