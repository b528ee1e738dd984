"""One private Word, and the documents that are open in it."""

from __future__ import annotations

import gc
import io
import shutil
import sys
import tempfile
import time
import uuid
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

import pythoncom
import pywintypes
import win32api
import win32com.client
import win32job
import win32process
from laws_protocol import Refused, Request, Unsupported

Result = TypeVar("Result")

BUSY = 0x80010001
# Other errors of Documents.Open say nothing about the file.
DAMAGED = {0x800A16A0, 0x800A1401, 0x800A1898}
NO_ALERTS, NO_MACROS, NO_SAVING, DEFAULT_FORMAT = 0, 3, 0, 16
SET_QUOTA_AND_TERMINATE = 0x0101


def codes_of(error: Any) -> set[int]:
    """Word's own code comes wrapped in that of COM."""
    own = error.excepinfo[5] if error.excepinfo else 0
    return {error.hresult & 0xFFFFFFFF, own & 0xFFFFFFFF}


def call(step: str, action: Callable[[], Result], retries: bool = True) -> Result:
    """After a hang, the last line on standard error names the step. An edit is several calls, so it is not retried."""
    print(f"Word: {step}", file=sys.stderr, flush=True)
    for _ in range(5 if retries else 0):
        try:
            return action()
        except pywintypes.com_error as error:
            if BUSY not in codes_of(error):
                raise
            time.sleep(0.25)
    return action()


def sample(run_properties: str) -> bytes:
    """A document of one word."""
    schemas = "http://schemas.openxmlformats.org"
    main_type = "application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"
    parts = {
        "[Content_Types].xml": f'<Types xmlns="{schemas}/package/2006/content-types">'
        '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        f'<Override PartName="/word/document.xml" ContentType="{main_type}"/></Types>',
        "_rels/.rels": f'<Relationships xmlns="{schemas}/package/2006/relationships"><Relationship Id="rId1" '
        f'Type="{schemas}/officeDocument/2006/relationships/officeDocument" Target="word/document.xml"/>'
        "</Relationships>",
        "word/document.xml": f'<w:document xmlns:w="{schemas}/wordprocessingml/2006/main"><w:body><w:p><w:r>'
        f"<w:rPr>{run_properties}</w:rPr><w:t>Sample</w:t></w:r></w:p></w:body></w:document>",
    }
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, xml in parts.items():
            archive.writestr(name, xml)
    return packed.getvalue()


class Word:
    def __init__(self) -> None:
        self.application: Any = None
        self.job: Any = None
        self.folder = Path()

    def start(self) -> str:
        self.launch()
        version = str(self.application.Build)
        self.prove_detector()
        # It has now seen a bad file.
        self.stop()
        return version

    def launch(self) -> None:
        pythoncom.CoInitialize()
        self.folder = Path(tempfile.mkdtemp(prefix="laws-word-"))
        # Dispatch would take over the Word that the user has open.
        self.application = call("Start", lambda: win32com.client.DispatchEx("Word.Application"))
        self.application.Visible = False
        self.application.DisplayAlerts = NO_ALERTS
        self.application.AutomationSecurity = NO_MACROS
        with self.opened(sample("")) as document:
            self.bind(document.Windows(1).Hwnd)

    def bind(self, window: int) -> None:
        """Word is no child of this process. In a job that ends with this process, it ends even if this is killed."""
        self.job = win32job.CreateJobObject(None, "")
        limits = win32job.QueryInformationJobObject(self.job, win32job.JobObjectExtendedLimitInformation)
        limits["BasicLimitInformation"]["LimitFlags"] |= win32job.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
        win32job.SetInformationJobObject(self.job, win32job.JobObjectExtendedLimitInformation, limits)
        _, process = win32process.GetWindowThreadProcessId(window)
        win32job.AssignProcessToJobObject(self.job, win32api.OpenProcess(SET_QUOTA_AND_TERMINATE, False, process))

    def prove_detector(self) -> None:
        """A Word that repairs in silence would call every file clean."""
        with suppress(Refused), self.opened(sample("<w:highlight/>")):
            raise RuntimeError("it opened a file that is known to need repair, so its verdicts cannot be trusted")

    def stop(self) -> None:
        if self.application is not None:
            with suppress(pywintypes.com_error):
                call("Quit", lambda: self.application.Quit(NO_SAVING))
        # COM must not be torn down while a proxy is alive.
        self.application = None
        gc.collect()
        if self.job is not None:
            self.job.Close()
        self.job = None
        if self.folder != Path():
            shutil.rmtree(self.folder, ignore_errors=True)

    def serving(self, verb: Callable[[Word, Request], None]) -> Callable[[Request], None]:
        """After a bad file or an error, Word can go on to answer with empty documents. The next call gets a new one."""

        def answer(request: Request) -> None:
            try:
                if self.application is None:
                    self.launch()
                verb(self, request)
            except (Refused, RuntimeError, pywintypes.com_error):
                self.stop()
                raise
            for file in self.folder.glob("*.docx"):
                with suppress(OSError):
                    file.unlink()

        return answer

    def new_path(self) -> Path:
        """Word knows an open document by its name alone."""
        return self.folder / f"{uuid.uuid4().hex}.docx"

    @contextmanager
    def opened(self, content: bytes) -> Iterator[Any]:
        path = self.new_path()
        path.write_bytes(content)
        try:
            # With alerts off and no OpenAndRepair, this throws where Word would ask to repair the file.
            document = call("Open", lambda: self.application.Documents.Open(str(path), False, False, False))
        except pywintypes.com_error as error:
            if codes_of(error) & DAMAGED:
                raise Refused("Word would ask to repair the file") from None
            raise Unsupported(f"Word did not open the file, and did not blame it: {error}") from None
        with self.closing(document):
            yield document

    @contextmanager
    def closing(self, document: Any) -> Iterator[Any]:
        try:
            yield document
        finally:
            call("Close", lambda: document.Close(NO_SAVING))

    def save(self, document: Any) -> Path:
        """The file is Word's until the document is closed."""
        path = self.new_path()
        call("Save", lambda: document.SaveAs2(str(path), DEFAULT_FORMAT))
        if not zipfile.is_zipfile(path):
            raise RuntimeError("Word saved something that is no package")
        return path

    @contextmanager
    def signed_as(self, author: str) -> Iterator[None]:
        """Word keeps these settings for the user, so they are put back."""
        options = {"UseLocalUserInfo": True, "SmartCutPaste": False, "SmartSelection": False}
        earlier_name = self.application.UserName
        earlier = {name: getattr(self.application.Options, name) for name in options}
        try:
            self.application.UserName = author
            for name, value in options.items():
                setattr(self.application.Options, name, value)
            yield
        finally:
            self.application.UserName = earlier_name
            for name, value in earlier.items():
                setattr(self.application.Options, name, value)
