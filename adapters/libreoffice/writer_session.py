"""One warm LibreOffice, in which each request opens a copy of its input and saves it."""

from __future__ import annotations

import contextlib
import os
import secrets
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import private_office
from laws_protocol import Refused, Request
from private_office import WORD_FILTER, UnoException, connect, load_options, properties, responds


@dataclass
class Window:
    """An open document, and the commands of its menus."""

    document: Any
    dispatcher: Any
    author: str

    def command(self, name: str, selection: Any = None, **arguments: object) -> None:
        controller = self.document.getCurrentController()
        if selection is not None:
            controller.select(selection)
        self.dispatcher.executeDispatch(controller.getFrame(), f".uno:{name}", "", 0, properties(**arguments))


class Writer:
    def __init__(self) -> None:
        self.start()

    def start(self) -> None:
        soffice = os.environ["LAWS_SOFFICE"]
        self.folder = Path(tempfile.gettempdir()).resolve() / f"laws-writer-{secrets.token_hex(8)}"
        # In a session of its own, the keeper survives a kill of this process group. Its input then closes, and it
        # ends LibreOffice and removes the profile.
        self.keeper = subprocess.Popen(
            [sys.executable, private_office.__file__, str(self.folder), soffice],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            start_new_session=True,
        )
        self.office = connect(self.folder, self.keeper, soffice)
        self.desktop = self.service("frame.Desktop")
        self.dispatcher = self.service("frame.DispatchHelper")

    def stop(self) -> None:
        self.keeper.communicate()

    def service(self, name: str) -> Any:
        return self.office.getServiceManager().createInstanceWithContext(f"com.sun.star.{name}", self.office)

    def settings(self, path: str) -> Any:
        return self.service("configuration.ConfigurationProvider").createInstanceWithArguments(
            "com.sun.star.configuration.ConfigurationUpdateAccess", properties(nodepath=path)
        )

    def version(self) -> str:
        return str(self.settings("/org.openoffice.Setup/Product").getByName("ooSetupVersionAboutBox"))

    def sign_as(self, author: str) -> None:
        user = self.settings("/org.openoffice.UserProfile/Data")
        user.setPropertyValue("givenname", author)
        user.commitChanges()

    @contextlib.contextmanager
    def opened(self, request: Request) -> Iterator[Window]:
        """Saves to the request's output, unless the block raises."""
        if not responds(self.office):
            self.stop()
            self.start()
        source, saved = self.folder / "document.docx", self.folder / "saved.docx"
        shutil.copyfile(request["input"], source)
        document = self.desktop.loadComponentFromURL(source.as_uri(), "_blank", 0, load_options())
        if document is None:
            raise Refused("LibreOffice does not open the file")
        try:
            yield Window(document, self.dispatcher, request.get("author", ""))
            document.storeToURL(saved.as_uri(), properties(FilterName=WORD_FILTER))
        finally:
            with contextlib.suppress(UnoException):
                document.close(True)
        shutil.move(saved, request["output"])
