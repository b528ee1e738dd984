"""Why a replacement in the markdown view would, by the engine's design, mean another edit than the one asked for."""

from adeu_paragraphs import Element, Projection, holds, is_heading
from docx.oxml.ns import qn

UNSHOWN_OBJECTS = ("w:fldChar", "w:fldSimple", "m:oMath", "w:sym", "w:ruby")


def obstacle_to(kind: str, start: int, end: int, shown: Projection, paragraph: Element) -> str | None:
    characters = shown.characters
    adds_paragraph = kind in ("split-paragraph", "insert-paragraph")
    is_point = kind in ("split-paragraph", "insert-text")
    is_whole = kind in ("insert-paragraph", "delete-paragraph")

    if kind == "delete-text" and end - start == len(characters):
        return "deleting all of a paragraph's text deletes the paragraph"
    if adds_paragraph and (is_heading(shown) or has_heading_properties(paragraph)):
        return "a new paragraph does not inherit a heading's style"
    # AI_CONTEXT.md in its repository: "Inline inserts additionally always strip inherited italic".
    around = characters[max(0, start - is_point) : end + is_point]
    if kind in ("insert-text", "replace-text") and any(holds(each.run, "w:i") for each in around):
        return "new text does not inherit italic"
    inside_run = len(around) == 2 and around[0].run is around[1].run
    if (is_whole or (is_point and not inside_run)) and holds(paragraph, *UNSHOWN_OBJECTS):
        return "the site may be beside an object that its view does not show"
    return None


def has_heading_properties(paragraph: Element) -> bool:
    style = next((each.get(qn("w:val"), "") for each in paragraph.iter(qn("w:pStyle"))), "")
    return style.startswith("Heading") or style == "Title" or holds(paragraph, "w:outlineLvl")
