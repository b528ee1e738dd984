"""Microsoft Word over COM. Under WSL, the one argument is the Windows path of the Linux root."""

from __future__ import annotations

import shutil
import sys
from pathlib import Path
from typing import Any

# The environment does not pass from WSL to Windows, so the protocol's module is found from here.
sys.path.append(str(Path(__file__).resolve().parent.parent))

from laws_protocol import Request, Unsupported, serve  # noqa: E402
from word_edits import EDITS, NEEDS_RANGE  # noqa: E402
from word_session import Word, call  # noqa: E402
from word_sites import END, START, authors_in, with_bookmarks  # noqa: E402

CAPABILITIES = {
    "edits": list(EDITS),
    "modes": ["tracked", "direct"],
    "stories": ["body", "header", "footer", "footnote", "endnote"],
    "selectors": ["all", "authors"],
    # It sets the language and direction of what is typed.
    "habits": ["latin-payloads"],
}
NEW_DOCUMENT, BY_WORD = 2, 1
ROOT = sys.argv[1] if len(sys.argv) > 1 else None


def path_of(request: Request, key: str) -> Path:
    return Path(ROOT, request[key].lstrip("/")) if ROOT else Path(request[key])


def stories_of(document: Any) -> list[Any]:
    stories = []
    for first in document.StoryRanges:
        story = first
        while story is not None:
            stories.append(story)
            story = story.NextStoryRange
    return stories


def save(word: Word, request: Request) -> None:
    with word.opened(path_of(request, "input").read_bytes()) as document:
        saved = word.save(document)
    shutil.copyfile(saved, path_of(request, "output"))


def resolve(word: Word, request: Request) -> None:
    verb, select = request["decision"].capitalize(), request["select"]
    if "revisions" in select:
        raise Unsupported("Word does not keep the ids of revisions")

    def wanted(story: Any) -> list[Any]:
        return [each for each in story.Revisions if "all" in select or each.Author in select["authors"]]

    with word.opened(path_of(request, "input").read_bytes()) as document:
        was_tracking, document.TrackRevisions = document.TrackRevisions, False
        if "all" in select:
            # This is the ribbon's button. Document.RejectAllRevisions leaves an empty last paragraph.
            call(f"{verb}All", getattr(document.Revisions, f"{verb}All"))
        # Resolving one revision can merge or remove others, and whole notes, so the lists are read anew each time.
        for _ in range(2 * sum(len(wanted(story)) for story in stories_of(document))):
            story = next((each for each in stories_of(document) if wanted(each)), None)
            if story is None:
                break
            action = getattr(story.Revisions, f"{verb}All") if "all" in select else getattr(wanted(story)[-1], verb)
            call(verb, action)
        if any(wanted(story) for story in stories_of(document)):
            raise RuntimeError("Word left some of the revisions pending")
        document.TrackRevisions = was_tracking
        saved = word.save(document)
    shutil.copyfile(saved, path_of(request, "output"))


def apply(word: Word, request: Request) -> None:
    (edit,) = request["edits"]
    original = path_of(request, "input").read_bytes()
    with word.opened(with_bookmarks(original, edit, edit["kind"] in NEEDS_RANGE)) as document:
        was_tracking, document.TrackRevisions = document.TrackRevisions, False
        site = document.Bookmarks(START).Range
        site.End = document.Bookmarks(END).Range.End
        for name in (START, END):
            document.Bookmarks(name).Delete()
        was_formatting, document.TrackFormatting = document.TrackFormatting, True
        document.TrackRevisions = request["mode"] == "tracked"
        with word.signed_as(request["author"]):
            call(edit["kind"], lambda: EDITS[edit["kind"]](site, edit), retries=False)
        document.TrackRevisions, document.TrackFormatting = was_tracking, was_formatting
        saved = word.save(document)
    # Word calls everyone Author in a document that asks for names to be removed.
    if authors_in(saved.read_bytes()) - authors_in(original) - {request["author"], "Author"}:
        raise Unsupported("Word signed with the name of its account. Sign out of Microsoft 365")
    shutil.copyfile(saved, path_of(request, "output"))


def compare(word: Word, request: Request) -> None:
    with (
        word.opened(path_of(request, "input").read_bytes()) as original,
        word.opened(path_of(request, "revised").read_bytes()) as revised,
    ):
        # The ten switches say that everything is compared, from formatting to moves.
        arguments = (original, revised, NEW_DOCUMENT, BY_WORD, *[True] * 10, request["author"], True)
        with word.closing(call("Compare", lambda: word.application.CompareDocuments(*arguments))) as redline:
            saved = word.save(redline)
    shutil.copyfile(saved, path_of(request, "output"))


def main() -> None:
    word = Word()
    try:
        version = word.start()
    except Exception as error:  # noqa: BLE001 - the reason goes to whoever said hello
        word.stop()
        sys.exit(f"Word cannot be used: {error}")
    verbs = {"save": save, "apply": apply, "resolve": resolve, "compare": compare}
    try:
        serve("word", version, CAPABILITIES, {name: word.serving(verb) for name, verb in verbs.items()})
    finally:
        word.stop()


if __name__ == "__main__":
    main()
