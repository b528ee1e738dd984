"""The Python SDK of Adeu."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from io import BytesIO
from pathlib import Path

import structlog
from adeu.redline.engine import BatchValidationError, RedlineEngine
from adeu_changes import change_for
from adeu_selection import actions_for, check_comments_stay
from laws_protocol import Refused, Request, Unsupported, serve

# Bold and italic can only be had by retyping the text, which is not a change of format.
CAPABILITIES = {
    "edits": [
        "insert-text",
        "delete-text",
        "replace-text",
        "split-paragraph",
        "join-paragraphs",
        "insert-paragraph",
        "delete-paragraph",
        "insert-row",
        "delete-row",
        "add-comment",
        "reply-comment",
    ],
    "stories": ["body", "header", "footer", "footnote", "endnote"],
    "selectors": ["all", "revisions"],
    "resolveUnit": "replacement",
    "dates": True,
    "habits": ["markdown-payloads", "plain-payloads", "strikes-own-insertions"],
}


@contextmanager
def revising(request: Request, **options: str) -> Iterator[RedlineEngine]:
    engine = RedlineEngine(BytesIO(Path(request["input"]).read_bytes()), **options)
    try:
        yield engine
    except BatchValidationError as error:
        raise Refused(str(error)) from error
    Path(request["output"]).write_bytes(engine.save_to_stream().getvalue())


def save(request: Request) -> None:
    with revising(request):
        pass


def apply(request: Request) -> None:
    with revising(request, author=request["author"], timestamp=request["date"]) as engine:
        report = engine.process_batch([change_for(engine, edit) for edit in request["edits"]])
        if report["edits_skipped"] or report["actions_skipped"]:
            raise Refused("\n".join(report["skipped_details"]))


def resolve(request: Request) -> None:
    decision, select = request["decision"], request["select"]
    with revising(request) as engine:
        if decision == "reject" or "all" not in select:
            check_comments_stay(engine, decision, select)
        if "revisions" in select:
            engine.process_batch(actions_for(engine, decision, select["revisions"]))
        elif "authors" in select:
            raise Unsupported("it does not select by author")
        elif decision == "accept":
            engine.accept_all_revisions()
        else:
            engine.reject_all_revisions()


if __name__ == "__main__":
    structlog.configure(wrapper_class=structlog.make_filtering_bound_logger(logging.WARNING))
    serve("adeu-python", version("adeu"), CAPABILITIES, {"save": save, "apply": apply, "resolve": resolve})
