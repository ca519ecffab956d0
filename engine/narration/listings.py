"""The tables and columns of a CSV or SQLite `export`: rolls, damage, the ledger and events."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from longbox.engine.campaign import Campaign, Ref
from longbox.engine.narration.sentences import outcome_text
from longbox.events import vocabulary as v
from longbox.events.codec import encode, type_name
from longbox.events.files.tabular import Listing
from longbox.events.message import Message
from longbox.projections.view import NARRATORS, Viewer

Cells = dict[str, Any]
# fmt: off
WHERE = {"action": int, "session": int, "fight": int, "time": str, "standing": str}
COLUMNS: dict[str, dict[str, type]] = {
    "rolls": WHERE | {
        "name": str, "label": str, "of": str, "dice": str, "faces": str, "total": int, "dice_bonus": int,
        "multiplier": int, "result_bonus": int, "result": int, "source": str, "kept": bool,
    },
    "damage": WHERE | {"name": str, "by": str, "damage": int, "soak": int, "lost": int, "hits": int, "lethal": bool},
    "ledger": {
        "action": int, "session": int, "time": str, "standing": str, "name": str, "pool": str, "change": int,
        "balance": int, "reason": str, "target": str, "label": str, "outcome": str, "turned": bool,
    },
    "events": WHERE | {"command": str, "type": str, "name": str, "target": str, "text": str, "data": str},
}
# fmt: on


class Scope(Struct, frozen=True):
    """Which part of a campaign's history is listed."""

    at: Ref = None
    all: bool = False
    viewer: Viewer = NARRATORS


def listing(campaign: Campaign, table: str, scope: Scope) -> Listing:
    rows = {"rolls": _rolls, "damage": _damage, "ledger": _ledger, "events": _events}[table](campaign, scope)
    return Listing(COLUMNS[table], rows)


def _rolls(campaign: Campaign, scope: Scope) -> Iterator[Cells]:
    for roll, row in _each(campaign, scope, "rolled"):
        if isinstance(roll, v.Rolled):
            faces = " ".join(map(str, roll.faces))
            if "dF" in roll.dice:  # a spreadsheet would take `-1 -1 -1 -1` for a formula
                faces = f"[{faces}]"
            yield _filled("rolls", roll, row | {"faces": faces, "total": sum(roll.faces)})


def _damage(campaign: Campaign, scope: Scope) -> Iterator[Cells]:
    for event, row in _each(campaign, scope, "damaged"):
        if isinstance(event, v.Damaged):
            yield _filled("damage", event, row)


def _ledger(campaign: Campaign, scope: Scope) -> Iterator[Cells]:
    cast = campaign.view(scope.viewer, scope.at).cast
    for entry in campaign.ledger(at=scope.at, all=scope.all, **scope.viewer.keywords):
        yield _filled(
            "ledger", entry, {"name": cast.name(entry.who), "target": entry.target and cast.name(entry.target)}
        )


def _events(campaign: Campaign, scope: Scope) -> Iterator[Cells]:
    cast = campaign.view(scope.viewer, scope.at).cast
    for event, row in _each(campaign, scope):
        text = event.text if isinstance(event, v.Noted) else ""
        if isinstance(event, v.Happened):
            text = outcome_text(event, row["target"] or cast.name(""))
        told = {"type": type_name(event), "text": text, "data": encode(event).decode()}
        yield _filled("events", event, row | told)


def _each(campaign: Campaign, scope: Scope, *kinds: str) -> Iterator[tuple[v.Event, Cells]]:
    """Every event of the actions that hold one of these kinds, with its place and names for its ids."""
    cast = campaign.view(scope.viewer, scope.at).cast
    for action in campaign.log(at=scope.at, all=scope.all, kinds=kinds, **scope.viewer.keywords):
        where = {key: getattr(action, key) for key in ("session", "fight", "time", "standing")}
        where |= {"action": action.number, "command": action.words}
        for event in action.events:
            ids = {
                key: getattr(event, field, "") for key, field in (("name", "who"), ("target", "target"), ("by", "by"))
            }
            yield event, where | {key: who and cast.name(who) for key, who in ids.items()}


def _filled(table: str, source: object, given: Cells) -> Cells:
    """A column that is not given is the source's field of that name."""
    values = {column: given[column] if column in given else getattr(source, column) for column in COLUMNS[table]}
    return {column: str(value) if isinstance(value, Message) else value for column, value in values.items()}
