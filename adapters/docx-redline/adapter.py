"""docx-redline, through its Redliner class."""

from __future__ import annotations

from importlib.metadata import version

from docx_redline import RedlineError, Redliner, redline_files
from docx_redline_edits import EDITS, paragraph_at
from laws_protocol import Refused, Request, Unsupported, serve

CAPABILITIES = {"edits": list(EDITS), "selectors": ["all", "authors", "revisions"]}


def opened(request: Request, **options: object) -> Redliner:
    # By default it would also switch Track Changes on in the settings.
    return Redliner(request["input"], author=request.get("author", "docx-laws"), track_changes=False, **options)


def save(request: Request) -> None:
    opened(request).save(request["output"])


def apply(request: Request) -> None:
    (edit,) = request["edits"]
    redliner = opened(request, scope=("body",), date=request["date"])
    try:
        EDITS[edit["kind"]](redliner, paragraph_at(redliner, edit["at"]), edit)
    except ValueError as error:
        if "XML compatible" in str(error):
            raise Refused(str(error)) from error
        raise
    redliner.save(request["output"])


def resolve(request: Request) -> None:
    redliner, select = opened(request), request["select"]
    decide = redliner.accept if request["decision"] == "accept" else redliner.reject
    if "revisions" in select:
        listed = [each.id for each in redliner.summary().revisions]
        # The range marks of a move go with its content.
        ids = [each["id"] for each in select["revisions"] if not each["kind"].endswith("Range")]
        if any(listed.count(each) > 1 for each in ids):
            raise Unsupported("revisions are selected by w:id alone, and several have this one")
        # It lists no revision in a note, and would take a revision of the body that has the same id.
        if not ids or not set(ids) <= set(listed) or any("note" in each["story"] for each in select["revisions"]):
            raise Refused("it lists no such revision")
        decide(ids=ids)
    else:
        decide(authors=select.get("authors"))
    redliner.save(request["output"])


def compare(request: Request) -> None:
    redline_files(
        request["input"], request["revised"], request["output"], author=request["author"], track_changes=False
    )


VERBS = {"save": save, "apply": apply, "resolve": resolve, "compare": compare}
serve("docx-redline", version("docx-redline"), CAPABILITIES, VERBS, refusals=(RedlineError,))
