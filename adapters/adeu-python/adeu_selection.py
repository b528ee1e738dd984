"""A selection of revisions, as the engine's actions."""

from typing import Any

from adeu.models import AcceptChange, RejectChange
from adeu.redline.engine import RedlineEngine
from docx.oxml.ns import qn
from laws_protocol import Unsupported

KINDS_WITH_IDS = ("ins", "del", "pPrChange", "rPrChange", "sectPrChange")


def actions_for(
    engine: RedlineEngine, decision: str, revisions: list[dict[str, str]]
) -> list[AcceptChange | RejectChange]:
    """One action for each id, provided that those ids take nothing else along."""
    ids = dict.fromkeys((revision["part"], revision["id"]) for revision in revisions)
    reached = {(part, each) for part, id_ in ids for each in (id_, *engine._resolution_group_ids(id_, part))}
    selected = {(revision["part"], revision["id"], revision["kind"]) for revision in revisions}
    for root, part in engine._story_roots():
        for kind in KINDS_WITH_IDS:
            for element in root.iter(qn(f"w:{kind}")):
                id_ = element.get(qn("w:id"))
                if (part, id_) in reached and (part, id_, kind) not in selected:
                    raise Unsupported("it resolves the selection as one unit with other revisions")
    action = AcceptChange if decision == "accept" else RejectChange
    return [action(target_id=f"Chg:{id_}", part=part) for part, id_ in ids]


def check_comments_stay(engine: RedlineEngine, decision: str, select: dict[str, Any]) -> None:
    """By design, a comment that covers only changes goes when one of them is removed, whoever wrote it."""
    changes = (qn("w:ins"), qn("w:del"))
    for change in engine.doc.element.iter(qn("w:del" if decision == "accept" else "w:ins")):
        if "revisions" in select and all(each["id"] != change.get(qn("w:id")) for each in select["revisions"]):
            continue
        around = [
            next((each.tag for each in change.itersiblings(preceding=side) if each.tag not in changes), None)
            for side in (True, False)
        ]
        if around == [qn("w:commentRangeStart"), qn("w:commentRangeEnd")]:
            raise Unsupported("it removes a comment along with the change that it covers, by design")
