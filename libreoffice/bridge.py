"""Keeps one LibreOffice warm and loads documents in it: `bridge.py FOLDER SOFFICE`.

Each line of input is a document in base64, and each line of output a JSON reply.
"""

from __future__ import annotations

import base64
import contextlib
import queue
import sys
import traceback
from pathlib import Path
from typing import Any

from flat_text import text_of
from keeper import Keeper, say
from private_office import UnoException, connect, launch, load_options, properties, responds


def read_text(document: Any, source: Path) -> str:
    document.load(load_options(URL=source.as_uri()))
    document.lockControllers()
    # One export holds every story and deleted text. Asking for each story over the pipe is no faster.
    flat = source.with_suffix(".fodt")
    document.storeToURL(flat.as_uri(), properties(FilterName="OpenDocument Text Flat XML"))
    return text_of(flat.read_text("utf-8", "replace"))


def answer(office: Any, source: Path) -> None:
    document = None
    try:
        # A document without a window loads a third faster than one opened through the desktop.
        document = office.ServiceManager.createInstanceWithContext("com.sun.star.text.TextDocument", office)
        say(status="loaded", text=read_text(document, source))
    except UnoException:
        if responds(office):
            # The exception's message holds a counter, so it would differ from run to run.
            say(status="refused", reason="LibreOffice refused the file")
        else:
            say(status="crashed")
    # After the reply, so that the next round is played meanwhile.
    with contextlib.suppress(UnoException):
        if document is not None:
            document.close(True)


def main() -> None:
    keeper = Keeper(Path(sys.argv[1]))
    try:
        requests: queue.Queue[bytes] = queue.Queue()
        keeper.listen(requests.put)
        office = connect(keeper.folder, launch(keeper, sys.argv[2]), sys.argv[2])
        say(status="ready")
        source = keeper.folder / "document.docx"
        while True:
            content = base64.b64decode(requests.get())
            # A death between two documents is the fault of neither.
            if not responds(office):
                say(status="gone")
                return
            source.write_bytes(content)
            answer(office, source)
    except Exception:  # noqa: BLE001
        # end() exits at once, so the traceback is printed here
        traceback.print_exc()
    finally:
        keeper.end()


if __name__ == "__main__":
    main()
