"""Keeps one LibreOffice warm and loads documents in it: `bridge.py FOLDER SOFFICE`.

Each line of input is a document in base64, and each line of output a JSON reply.
"""

from __future__ import annotations

import base64
import contextlib
import queue
import shutil
import subprocess
import sys
import time
import traceback
from pathlib import Path
from typing import Any

import uno
from flat_text import text_of
from keeper import Keeper, say

NoConnectException = uno.getClass("com.sun.star.connection.NoConnectException")
UnoException = uno.getClass("com.sun.star.uno.Exception")


def properties(**values: object) -> tuple[Any, ...]:
    return tuple(
        uno.createUnoStruct("com.sun.star.beans.PropertyValue", Name=name, Value=value)
        for name, value in values.items()
    )


def start_office(keeper: Keeper, soffice: str) -> Any:
    """Returns the component context of a new LibreOffice with a private profile."""
    profile = keeper.folder / "profile"
    (profile / "user").mkdir(parents=True)
    shutil.copyfile(Path(__file__).with_name("safe-profile.xcu"), profile / "user" / "registrymodifications.xcu")
    connection = f"pipe,name={keeper.folder.name};urp;"
    flags = ["--headless", "--norestore", "--nolockcheck", "--nodefault", "--nologo"]
    command = [soffice, f"-env:UserInstallation={profile.as_uri()}", f"--accept={connection}", *flags]
    process = keeper.start(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
    say(status="started", group=process.pid)

    local = uno.getComponentContext()
    resolver = local.ServiceManager.createInstanceWithContext("com.sun.star.bridge.UnoUrlResolver", local)
    while process.poll() is None:
        try:
            return resolver.resolve(f"uno:{connection}StarOffice.ComponentContext")
        except NoConnectException:
            time.sleep(0.05)
    raise ChildProcessError(f"{soffice} exited with status {process.returncode}")


def responds(office: Any) -> bool:
    try:
        office.getServiceManager()
    except UnoException:
        return False
    return True


def read_text(office: Any, source: Path) -> str:
    # A document without a window loads a third faster than one opened through the desktop.
    document = office.ServiceManager.createInstanceWithContext("com.sun.star.text.TextDocument", office)
    try:
        # Without a forced filter, plain text named .docx loads.
        document.load(
            properties(
                URL=source.as_uri(), FilterName="MS Word 2007 XML", Hidden=True, MacroExecutionMode=0, UpdateDocMode=0
            )
        )
        document.lockControllers()
        # One export holds every story and deleted text. Asking for each story over the pipe is no faster.
        flat = source.with_suffix(".fodt")
        document.storeToURL(flat.as_uri(), properties(FilterName="OpenDocument Text Flat XML"))
        return text_of(flat.read_text("utf-8", "replace"))
    finally:
        with contextlib.suppress(UnoException):
            document.close(True)


def answer(office: Any, source: Path) -> None:
    try:
        say(status="loaded", text=read_text(office, source))
    except UnoException:
        if responds(office):
            # The exception's message holds a counter, so it would differ from run to run.
            say(status="refused", reason="LibreOffice refused the file")
        else:
            say(status="crashed")


def main() -> None:
    keeper = Keeper(Path(sys.argv[1]))
    try:
        requests: queue.Queue[bytes] = queue.Queue()
        keeper.listen(requests.put)
        office = start_office(keeper, sys.argv[2])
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
