"""A selection of revisions, as the engine's actions."""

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
