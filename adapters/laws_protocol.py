"""The adapter protocol, for adapters that are written in Python."""

from __future__ import annotations

import json
import os
import sys
import traceback
from collections.abc import Callable, Mapping
from typing import Any

Request = dict[str, Any]


class Refused(Exception):
    """The engine said no on purpose."""


class Unsupported(Exception):
    """The engine has no way to do this."""


def serve(
    name: str,
    version: str,
    capabilities: Mapping[str, object],
    verbs: Mapping[str, Callable[[Request], None]],
    refusals: tuple[type[Exception], ...] = (),
) -> None:
    """Answers until standard input closes. Each verb reads request["input"] and writes request["output"].

    The refusals are the errors that the engine raises on purpose. Any other is reported as a fault.
    """
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "w", encoding="utf-8")
    # Whatever the engine prints goes to standard error, and so cannot break the protocol.
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    hello = {"name": name, "version": version, "capabilities": {"verbs": list(verbs), **capabilities}}
    for line in sys.stdin.buffer:
        request = json.loads(line)
        reply = (
            {"status": "ok", **hello} if request["verb"] == "hello" else answer(verbs, request, (Refused, *refusals))
        )
        print(json.dumps({"id": request["id"], **reply}), file=replies, flush=True)


def answer(
    verbs: Mapping[str, Callable[[Request], None]], request: Request, refusals: tuple[type[Exception], ...]
) -> dict[str, str]:
    try:
        if request["verb"] not in verbs:
            raise Unsupported(f"no verb {request['verb']}")
        verbs[request["verb"]](request)
    except refusals as refusal:
        return {"status": "refused", "reason": str(refusal)}
    except Unsupported as gap:
        return {"status": "unsupported", "reason": str(gap)}
    except Exception as error:  # noqa: BLE001 - any exception of the engine is a reply
        traceback.print_exc()
        return {"status": "error", "reason": f"{type(error).__name__}: {error}"}
    return {"status": "ok"}
