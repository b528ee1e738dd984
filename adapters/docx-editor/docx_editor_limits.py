"""The revisions that docx-editor's docs say it does not resolve. The input is only read."""

from __future__ import annotations

import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from xml.etree import ElementTree

from laws_protocol import Request, Unsupported

MAIN_PART = "word/document.xml"
HANDLED = {"ins", "del", "moveFrom", "moveTo", "pPrChange", "moveFromRange", "moveToRange"}
# "A moved or deleted paragraph mark resolves approximately: the marker is dropped without merging".
UNJOINED_MARKS = {"accept": {"del", "moveFrom"}, "reject": {"moveTo"}}
REMOVED = {"accept": "del", "reject": "ins"}
NOTE_REFERENCES = {"footnoteReference", "endnoteReference"}


@dataclass(frozen=True)
class Pending:
    part: str
    parent: str
    kind: str
    id: str
    author: str
    cites_note: bool


def local(name: str) -> str:
    return name.rpartition("}")[2]


def pending_in_part(part: str, xml: bytes) -> Iterator[Pending]:
    for parent in ElementTree.fromstring(xml).iter():
        for element in (each for each in parent if each.attrib):
            attributes = {local(name): value for name, value in element.attrib.items()}
            kind = local(element.tag).removesuffix("Start")
            if "id" in attributes and ("author" in attributes or kind == "tblGridChange") and kind != "comment":
                cites_note = any(local(each.tag) in NOTE_REFERENCES for each in element.iter())
                yield Pending(part, local(parent.tag), kind, attributes["id"], attributes.get("author", ""), cites_note)


def pending_in(path: str) -> Iterator[Pending]:
    with zipfile.ZipFile(path) as package:
        for part in package.namelist():
            if part.startswith("word/") and part.endswith(".xml"):
                xml = package.read(part)
                # Most parts hold no revision, and need not be parsed.
                if part == MAIN_PART or b"author" in xml.replace(b"\0", b""):
                    yield from pending_in_part(part, xml)


def check_resolvable(request: Request) -> None:
    select = request["select"]
    named = {(each["part"].lstrip("/"), each["kind"], each["id"]) for each in select.get("revisions", [])}
    pending = list(pending_in(request["input"]))
    for each in pending:
        if not (
            "all" in select or each.author in select.get("authors", []) or (each.part, each.kind, each.id) in named
        ):
            continue
        if each.part != MAIN_PART:
            raise Unsupported(f"only {MAIN_PART} is inspected")
        if each.kind not in HANDLED:
            raise Unsupported(f"w:{each.kind} is left pending")
        if each.parent == "rPr" and each.kind in UNJOINED_MARKS[request["decision"]]:
            raise Unsupported("a deleted or moved paragraph mark is dropped without joining the paragraphs")
        if each.cites_note and each.kind == REMOVED[request["decision"]]:
            raise Unsupported(f"a note would go with its reference, but only {MAIN_PART} is inspected")
        if named and sum(other.part == MAIN_PART and other.id == each.id for other in pending) > 1:
            raise Unsupported("revisions are selected by w:id alone, and several have this one")
