"""An adapter for docx-laws. As it stands, it drives the toy engine in toy_engine.py. Put yours in its place."""

from __future__ import annotations

import json
import os
import sys
import traceback
from typing import Any

import toy_engine

NAME = "my-engine"
VERSION = "0.0.1"

# 1. Declare what your engine does. It is sent nothing else.
CAPABILITIES = {
    "edits": ["replace-text", "delete-text"],
    "modes": ["tracked"],
    "stories": ["body"],
    "dates": True,
    "habits": ["plain-payloads"],
}


# 2. Open the document with your engine, and save it again.
def save(request: dict[str, Any]) -> None:
    toy_engine.write(toy_engine.read(request["input"]), request["output"])


# 3. Make the edit. Unless you declare "batch", there is just one.
def apply(request: dict[str, Any]) -> None:
    document = toy_engine.read(request["input"])
    for edit in request["edits"]:
        toy_engine.replace_text(document, edit["at"], edit.get("text", ""), request["author"], request["date"])
    toy_engine.write(document, request["output"])


# 4. If your engine accepts and rejects, add "resolve", which gets "decision" and "select", and declare "selectors".
VERBS = {"save": save, "apply": apply}


def answer(request: dict[str, Any]) -> dict[str, object]:
    verb = request["verb"]
    if verb == "hello":
        capabilities = {"verbs": list(VERBS), **CAPABILITIES}
        return {"status": "ok", "name": NAME, "version": VERSION, "capabilities": capabilities}
    if verb not in VERBS:
        return {"status": "unsupported", "reason": f"there is no verb {verb}"}
    try:
        VERBS[verb](request)
    # 5. Name the errors that your engine raises on purpose. Any other is reported as a fault.
    except toy_engine.Refused as refusal:
        return {"status": "refused", "reason": str(refusal)}
    except toy_engine.Unsupported as gap:
        return {"status": "unsupported", "reason": str(gap)}
    except Exception as error:  # noqa: BLE001 - any exception of the engine is a reply
        traceback.print_exc()
        return {"status": "error", "reason": f"{type(error).__name__}: {error}"}
    return {"status": "ok"}


def main() -> None:
    # Standard output is for replies only, so whatever is printed from here on goes to standard error.
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "w", encoding="utf-8")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    for line in sys.stdin.buffer:
        request = json.loads(line)
        print(json.dumps({"id": request["id"], **answer(request)}), file=replies, flush=True)


if __name__ == "__main__":
    main()
