"""docx-editor, through its Document class."""

from __future__ import annotations

import gc
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version

import docx_editor
from docx_editor_edits import make_edit
from docx_editor_limits import check_resolvable
from laws_protocol import Refused, Request, serve

CAPABILITIES = {
    "edits": [
        "insert-text",
        "delete-text",
        "replace-text",
        "split-paragraph",
        "add-comment",
        "reply-comment",
        "delete-comment",
    ],
    "selectors": ["all", "authors", "revisions"],
    # In new text a line break splits the paragraph, and a tab is refused.
    "habits": ["plain-payloads"],
}

# What its docs list as raised on purpose. It checks arguments with a plain ValueError.
REFUSALS = (
    docx_editor.AmbiguousTextError,
    docx_editor.CommentError,
    docx_editor.DocumentProtectedError,
    docx_editor.HashMismatchError,
    docx_editor.InvalidDocumentError,
    docx_editor.ParagraphIndexError,
    docx_editor.RevisionError,
    docx_editor.TextNotFoundError,
)


@contextmanager
def opened(request: Request) -> Iterator[docx_editor.Document]:
    author = request.get("author", "docx-laws")
    try:
        with (
            tempfile.TemporaryDirectory() as workspace,
            docx_editor.Document.open(request["input"], author=author, workspace_dir=workspace) as document,
        ):
            yield document
            # By default it would also switch Track Changes on in the settings.
            document.save(request["output"], track_changes=False)
    except (*REFUSALS, ValueError) as error:
        if isinstance(error, REFUSALS) or type(error) is ValueError:
            raise Refused(f"{type(error).__name__}: {error}") from error
        raise


def save(request: Request) -> None:
    with opened(request):
        pass


def apply(request: Request) -> None:
    with opened(request) as document:
        for edit in request["edits"]:
            make_edit(document, edit)


def resolve(request: Request) -> None:
    select, accepts = request["select"], request["decision"] == "accept"
    check_resolvable(request)
    with opened(request) as document:
        if "revisions" not in select:
            for author in select.get("authors", [None]):
                (document.accept_all if accepts else document.reject_all)(author=author)
            return
        listed = {str(revision.id) for revision in document.list_revisions()}
        # The range marks of a move are swept with its content.
        for revision in (each for each in select["revisions"] if not each["kind"].endswith("Range")):
            found = (document.accept_revision if accepts else document.reject_revision)(int(revision["id"]))
            # One that was listed may have gone with the revision around it.
            if not found and revision["id"] not in listed:
                raise Refused(f"no revision {revision['id']}")


# It builds a tree of every part in each call, and collecting as often as usual takes a third of its time.
gc.set_threshold(200_000)
serve("docx-editor", version("docx-editor"), CAPABILITIES, {"save": save, "apply": apply, "resolve": resolve})
