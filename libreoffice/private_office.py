"""Starts LibreOffice with a private profile, and talks to it over a named pipe.

As a program, `private_office.py FOLDER SOFFICE` keeps one for another process, until standard input closes.
"""

from __future__ import annotations

import shutil
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

import uno
from keeper import Keeper, say

NoConnectException = uno.getClass("com.sun.star.connection.NoConnectException")
UnoException = uno.getClass("com.sun.star.uno.Exception")

WORD_FILTER = "MS Word 2007 XML"


def properties(**values: object) -> tuple[Any, ...]:
    return tuple(
        uno.createUnoStruct("com.sun.star.beans.PropertyValue", Name=name, Value=value)
        for name, value in values.items()
    )


def load_options(**further: object) -> tuple[Any, ...]:
    # Without a forced filter, plain text named .docx loads.
    return properties(FilterName=WORD_FILTER, Hidden=True, MacroExecutionMode=0, UpdateDocMode=0, **further)


def connection(folder: Path) -> str:
    return f"pipe,name={folder.name};urp;"


def launch(keeper: Keeper, soffice: str) -> subprocess.Popen[bytes]:
    profile = keeper.folder / "profile"
    (profile / "user").mkdir(parents=True)
    shutil.copyfile(Path(__file__).with_name("safe-profile.xcu"), profile / "user" / "registrymodifications.xcu")
    flags = ["--headless", "--norestore", "--nolockcheck", "--nodefault", "--nologo"]
    command = [soffice, f"-env:UserInstallation={profile.as_uri()}", f"--accept={connection(keeper.folder)}", *flags]
    process = keeper.start(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
    say(status="started", group=process.pid)
    return process


def connect(folder: Path, process: subprocess.Popen[bytes], soffice: str) -> Any:
    """Returns the component context of the folder's LibreOffice, waiting for as long as the process lives."""
    local = uno.getComponentContext()
    resolver = local.ServiceManager.createInstanceWithContext("com.sun.star.bridge.UnoUrlResolver", local)
    while process.poll() is None:
        try:
            return resolver.resolve(f"uno:{connection(folder)}StarOffice.ComponentContext")
        except NoConnectException:
            time.sleep(0.05)
    raise ChildProcessError(f"{soffice} exited with status {process.returncode}")


def responds(office: Any) -> bool:
    try:
        office.getServiceManager()
    except UnoException:
        return False
    return True


def main() -> None:
    keeper = Keeper(Path(sys.argv[1]))
    try:
        process = launch(keeper, sys.argv[2])
        keeper.listen(lambda _: None)
        process.wait()
    except OSError as error:
        print(error, file=sys.stderr, flush=True)
    finally:
        keeper.end()


if __name__ == "__main__":
    main()
