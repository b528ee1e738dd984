"""docxengine, through its Document class. It addresses the paragraphs of the body that are in no table."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from typing import Any

# The type checker takes this adapter's folder for the package.
from docxengine import Document, ToolError  # type: ignore[attr-defined]
from laws_addresses import Address, find_paragraph, unique_quote
from laws_protocol import Refused, Request, Unsupported, serve

Edit = dict[str, Any]


def anchor_of(document: Document, at: Address) -> str:
    if "table" in at:
        raise Unsupported("a paragraph in a table has no anchor")
    # The engine shows text without tabs and line breaks, and with its spaces collapsed.
    shown = " ".join(re.sub("[\t\n]", "", unicodedata.normalize("NFC", at["paragraphText"])).split())
    return str(find_paragraph(document.paragraphs(), lambda each: each.text, {**at, "paragraphText": shown}).anchor)


def replace_text(document: Document, anchor: str, edit: Edit, **how: Any) -> None:
    document.replace(unique_quote(edit["at"]), edit.get("text", ""), anchor=anchor, **how)


def insert_paragraph(document: Document, anchor: str, edit: Edit, **how: Any) -> None:
    if edit["text"] != edit["text"].strip() or not edit["text"][:1].isalpha():
        raise Unsupported("new paragraphs are Markdown, in which the start and end of a line have meanings")
    document.insert(edit["text"], **{edit["position"]: anchor}, **how)


def format_paragraph(document: Document, anchor: str, edit: Edit, **how: Any) -> None:
    if list(edit["format"]) != ["alignment"]:
        raise Unsupported("of the formats that are asked for, it sets only the alignment")
    document.format({"alignment": edit["format"]["alignment"].replace("both", "justify")}, anchor=anchor, **how)


EDITS: dict[str, Callable[..., object]] = {
    "delete-text": replace_text,
    "replace-text": replace_text,
    "insert-paragraph": insert_paragraph,
    "delete-paragraph": lambda document, anchor, _, **how: document.delete(anchor=anchor, **how),
    "format-paragraph": format_paragraph,
    "set-style": lambda document, anchor, edit, **how: document.style(
        "apply", anchor=anchor, style=edit["style"], **how
    ),
    "reply-comment": lambda document, _, edit, author, **__: document.comment(
        "reply", comment_id=f"C{edit['comment']['id']}", text=edit["text"], author=author
    ),
    "delete-comment": lambda document, _, edit, **__: document.comment(
        "delete", comment_id=f"C{edit['comment']['id']}"
    ),
}
CAPABILITIES = {
    "edits": list(EDITS),
    "modes": ["tracked", "direct"],
    "selectors": ["all", "authors", "revisions"],
    "habits": ["plain-payloads", "markdown-payloads"],
}


def changed(request: Request, change: Callable[[Document], object]) -> None:
    document = Document.open(Path(request["input"]).read_bytes())
    change(document)
    Path(request["output"]).write_bytes(document.to_bytes())


def apply(request: Request) -> None:
    (edit,) = request["edits"]
    how = {"track_changes": request["mode"] == "tracked", "author": request["author"]}
    changed(request, lambda document: EDITS[edit["kind"]](document, anchor_of(document, edit["at"]), edit, **how))


def decide(document: Document, decision: str, select: dict[str, Any]) -> None:
    if "all" in select:
        document.revision(f"{decision}_all")
    for author in select.get("authors", []):
        document.revision(decision, filter={"author": author})
    listed = [each["id"] for each in document.revision("list")["revisions"]] if "revisions" in select else []
    for revision in select.get("revisions", []):
        if revision["story"] != "body" or revision["kind"] not in ("ins", "del"):
            raise Unsupported("it resolves only the insertions and deletions of the body")
        if listed.count(f"R{revision['id']}") != 1:
            raise Refused("it does not list exactly one revision with that id")
    for revision in select.get("revisions", []):
        document.revision(decision, id=f"R{revision['id']}")


VERBS: dict[str, Callable[[Request], None]] = {
    "save": lambda request: changed(request, lambda _: None),
    "apply": apply,
    "resolve": lambda request: changed(request, lambda each: decide(each, request["decision"], request["select"])),
}
serve("docxengine", version("docxengine"), CAPABILITIES, VERBS, refusals=(ToolError,))
