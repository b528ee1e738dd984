"""A toy engine, so that the adapter runs as it stands. It tracks a replacement within one plain run. Delete it."""

from __future__ import annotations

import re
import zipfile
from dataclasses import dataclass
from xml.etree import ElementTree
from xml.sax.saxutils import escape, quoteattr

PARAGRAPH = re.compile(r"<w:p(?:\s[^>]*)?/>|<w:p[\s>].*?</w:p>", re.DOTALL)
PLAIN_RUN = re.compile(r"<w:r(?:\s[^>]*)?>(<w:rPr>(?:<[^>]*/>)*</w:rPr>|<w:rPr/>)?<w:t(?:\s[^>]*)?>([^<]*)</w:t></w:r>")


class ToyError(Exception):
    """The toy says no."""


@dataclass
class Paragraph:
    part: str
    found: re.Match[str]
    text: str


def read(path: str) -> dict[str, bytes]:
    with zipfile.ZipFile(path) as package:
        return {name: package.read(name) for name in package.namelist()}


def write(document: dict[str, bytes], path: str) -> None:
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as package:
        for name, content in document.items():
            package.writestr(name, content)


def paragraphs_of(document: dict[str, bytes], part: str) -> list[Paragraph]:
    xml = document.get(part, b"").decode(errors="replace")
    if "<w:body>" not in xml or re.search("<w:txbxContent|<mc:AlternateContent|<!--", xml):
        raise ToyError("its paragraphs are hard to count")
    return [
        Paragraph(part, found, "".join(decoded(run[2]) for run in PLAIN_RUN.finditer(found[0])))
        for found in PARAGRAPH.finditer(xml)
    ]


def replace_text(
    document: dict[str, bytes], paragraph: Paragraph, start: int, end: int, text: str, author: str, date: str
) -> None:
    if re.search("[^\t\n\r -\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]", text + author):
        raise ToyError("XML cannot hold the text")
    if re.search(r"w:author=|<w:r[\s>]", PLAIN_RUN.sub("", paragraph.found[0])):
        raise ToyError("the paragraph is not plain")
    part, xml = paragraph.part, paragraph.found.string
    runs = [(run, decoded(run[2])) for run in PLAIN_RUN.finditer(xml, *paragraph.found.span())]

    ids = [int(found) for content in document.values() for found in re.findall(rb":id=[\"'](\d+)", content)]
    last_id = max(ids, default=0)
    stamp = f"w:author={quoteattr(author)} w:date={quoteattr(date)}"
    for run, old in runs:
        if start >= 0 and end <= len(old):
            look = run[1] or ""
            deletion = f'<w:del w:id="{last_id + 1}" {stamp}>{run_of(old[start:end], look, "delText")}</w:del>'
            insertion = text and f'<w:ins w:id="{last_id + 2}" {stamp}>{run_of(text, look)}</w:ins>'
            redline = run_of(old[:start], look) + deletion + insertion + run_of(old[end:], look)
            document[part] = (xml[: run.start()] + redline + xml[run.end() :]).encode()
            return
        start, end = start - len(old), end - len(old)
    raise ToyError("the range crosses runs")


def decoded(xml: str) -> str:
    return ElementTree.fromstring(f"<t>{xml}</t>").text or ""


def run_of(text: str, look: str, tag: str = "t") -> str:
    return text and f'<w:r>{look}<w:{tag} xml:space="preserve">{escape(text)}</w:{tag}></w:r>'
