"""An adapter for docx-laws. As it stands, it drives the toy engine in toy_engine.py. Put yours in its place."""

from __future__ import annotations

import toy_engine
from laws_addresses import find_paragraph
from laws_protocol import Request, serve

NAME = "my-engine"
VERSION = "0.0.1"

# 1. Declare what your engine does. It is sent nothing else.
CAPABILITIES = {
    "edits": ["replace-text", "delete-text"],
    "modes": ["tracked"],
    "stories": ["body"],
    "dates": True,
    "habits": ["plain-payloads"],
}


# 2. Open the document with your engine, and save it again.
def save(request: Request) -> None:
    toy_engine.write(toy_engine.read(request["input"]), request["output"])


# 3. Make the edit. Unless you declare "batch", there is just one.
def apply(request: Request) -> None:
    document = toy_engine.read(request["input"])
    for edit in request["edits"]:
        at = edit["at"]
        # The toy counts every paragraph, as an address does. Leave counts_all out if your engine does not.
        paragraphs = toy_engine.paragraphs_of(document, at["part"])
        paragraph = find_paragraph(paragraphs, lambda each: each.text, at, counts_all=True)
        stamp = (request["author"], request["date"])
        toy_engine.replace_text(document, paragraph, at["start"], at["end"], edit.get("text", ""), *stamp)
    toy_engine.write(document, request["output"])


# 4. If your engine accepts and rejects, add "resolve", which gets "decision" and "select", and declare "selectors".
VERBS = {"save": save, "apply": apply}

# 5. Name the errors that your engine raises on purpose. Any other is reported as a fault.
serve(NAME, VERSION, CAPABILITIES, VERBS, refusals=(toy_engine.ToyError,))
