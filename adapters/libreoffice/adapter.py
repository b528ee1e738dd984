"""LibreOffice Writer over UNO. It stamps its own clock."""

from __future__ import annotations

import shutil
from typing import Any

from laws_protocol import Request, Unsupported, serve
from writer_edits import EDITS
from writer_session import Window, Writer
from writer_sites import elements, find_site

CAPABILITIES = {
    "edits": list(EDITS),
    "modes": ["tracked", "direct"],
    "stories": ["body", "header", "footer", "footnote", "endnote"],
    "selectors": ["all", "authors"],
    # It marks right-to-left text as such when it is typed.
    "habits": ["latin-payloads"],
}


def save(writer: Writer, request: Request) -> None:
    with writer.opened(request):
        pass


def apply(writer: Writer, request: Request) -> None:
    (edit,) = request["edits"]
    with writer.opened(request) as window:
        document = window.document
        site = find_site(document, request["input"], edit["at"])
        if "to" in edit:
            site.to = find_site(document, request["input"], edit["to"])
        writer.sign_as(request["author"])
        # The switch is saved with the document, so it is put back.
        was_recording = document.getPropertyValue("RecordChanges")
        document.setPropertyValue("RecordChanges", request["mode"] == "tracked")
        EDITS[edit["kind"]](window, site, edit)
        document.setPropertyValue("RecordChanges", was_recording)


def changes_by(document: Any, authors: list[str]) -> list[Any]:
    chosen = []
    for change in elements(document.getRedlines()):
        is_chosen = change.getPropertyValue("RedlineAuthor") in authors
        beneath = {each.Name: each.Value for each in change.getPropertyValue("RedlineSuccessorData") or ()}
        if beneath and (beneath["RedlineAuthor"] in authors) != is_chosen:
            raise Unsupported("a selection cannot part two authors' changes to the same text")
        if is_chosen:
            chosen.append(change)
    return chosen


def resolve_by_selecting(window: Window, verb: str, authors: list[str]) -> None:
    """Resolving one change can merge or remove others, so the list is read again each time."""
    for _ in range(2 * len(changes_by(window.document, authors))):
        changes = changes_by(window.document, authors)
        if not changes:
            return
        start, end = (changes[-1].getPropertyValue(name) for name in ("RedlineStart", "RedlineEnd"))
        selection = start.getText().createTextCursorByRange(start)
        selection.gotoRange(end, True)
        window.command(f"{verb}TrackedChange", selection)


def resolve(writer: Writer, request: Request) -> None:
    verb, select = request["decision"].capitalize(), request["select"]
    if "revisions" in select:
        raise Unsupported("Writer does not keep the ids of revisions")
    with writer.opened(request) as window:
        if "all" in select:
            window.command(f"{verb}AllTrackedChanges")
        else:
            resolve_by_selecting(window, verb, select["authors"])


def compare(writer: Writer, request: Request) -> None:
    """Writer marks what the open document has changed since another, so the revised one is opened."""
    with writer.opened({**request, "input": request["revised"]}) as window:
        original = writer.folder / "original.docx"
        shutil.copyfile(request["input"], original)
        writer.sign_as(request["author"])
        window.command("CompareDocuments", URL=original.as_uri(), NoAcceptDialog=True)


def main() -> None:
    writer = Writer()
    try:
        serve(
            "libreoffice",
            writer.version(),
            CAPABILITIES,
            {
                "save": lambda request: save(writer, request),
                "apply": lambda request: apply(writer, request),
                "resolve": lambda request: resolve(writer, request),
                "compare": lambda request: compare(writer, request),
            },
        )
    finally:
        writer.stop()


if __name__ == "__main__":
    main()
