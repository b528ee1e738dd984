"""Owns a process tree and a temporary folder, and ends both when standard input closes.

The pipe closes however the parent dies, even by SIGKILL, so nothing outlives it.
As a program, `keeper.py FOLDER COMMAND...` keeps COMMAND and passes its input on.
Without a command, it clears up after a keeper that was killed.
"""

from __future__ import annotations

import contextlib
import ctypes
import hashlib
import json
import os
import shutil
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

PR_SET_CHILD_SUBREAPER = 36


def say(**message: object) -> None:
    """Writes one line of the protocol."""
    with contextlib.suppress(BrokenPipeError):
        print(json.dumps(message), flush=True)


def instance_pipe(profile: Path) -> str:
    """The pipe by which LibreOffice finds another instance on the same profile."""
    digest = hashlib.md5(profile.as_uri().encode("utf-16-le"), usedforsecurity=False).digest()
    return "SingleOfficeIPC_" + "".join(f"{byte:x}" for byte in digest)


def sweep(folder: Path) -> None:
    """Removes the folder, and the sockets that a killed LibreOffice leaves in /tmp whatever TMPDIR says."""
    if sys.platform != "win32":
        for name in [folder.name, *map(instance_pipe, folder.iterdir())]:
            with contextlib.suppress(OSError):
                os.unlink(f"/tmp/OSL_PIPE_{os.getuid()}_{name}")
    shutil.rmtree(folder, ignore_errors=True)


class Keeper:
    def __init__(self, folder: Path) -> None:
        folder.mkdir(mode=0o700)
        self.folder = folder.resolve()
        self.child: subprocess.Popen[bytes] | None = None
        self.ending = threading.RLock()
        signal.signal(signal.SIGTERM, lambda *_: self.end())
        if sys.platform == "linux":
            # Adopting orphans lets end() wait for the whole tree, and leaves no zombie in a container.
            ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)

    def start(self, command: list[str], stdin: int, stdout: int | None) -> subprocess.Popen[bytes]:
        scratch = dict.fromkeys(("TMPDIR", "TMP", "TEMP"), str(self.folder))
        with self.ending:
            self.child = subprocess.Popen(
                command, stdin=stdin, stdout=stdout, env={**os.environ, **scratch}, start_new_session=True
            )
        return self.child

    def listen(self, on_line: Callable[[bytes], None]) -> None:
        """Reads on a thread of its own, so that a hung call cannot hide the end of input."""

        def read() -> None:
            try:
                for line in sys.stdin.buffer:
                    on_line(line)
            finally:
                self.end()

        threading.Thread(target=read, daemon=True).start()

    def end(self) -> NoReturn:
        with self.ending:
            try:
                self.kill_tree()
                sweep(self.folder)
            finally:
                os._exit(0)

    def kill_tree(self) -> None:
        if self.child is None:
            return
        if sys.platform == "win32":
            subprocess.run(["taskkill", "/T", "/F", "/PID", str(self.child.pid)], capture_output=True, check=False)
        else:
            with contextlib.suppress(ProcessLookupError, PermissionError, ChildProcessError):
                os.killpg(self.child.pid, signal.SIGKILL)
                while True:
                    os.waitpid(-self.child.pid, 0)


def main() -> None:
    if len(sys.argv) == 2:
        sweep(Path(sys.argv[1]).resolve())
        return
    keeper = Keeper(Path(sys.argv[1]))
    try:
        child = keeper.start(sys.argv[2:], stdin=subprocess.PIPE, stdout=None)
        say(status="started", group=child.pid)

        def forward(line: bytes) -> None:
            if child.stdin:
                child.stdin.write(line)
                child.stdin.flush()

        keeper.listen(forward)
        child.wait()
    except OSError as error:
        print(error, file=sys.stderr, flush=True)
    finally:
        keeper.end()


if __name__ == "__main__":
    main()
