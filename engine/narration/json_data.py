"""The JSON form of actions, events and outcomes, which scripts read."""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec.structs import asdict

from longbox.events.codec import type_name
from longbox.events.message import Message
from longbox.events.vocabulary import (
    NARRATOR,
    CampaignBegan,
    Damaged,
    Event,
    Happened,
    Part,
    Rolled,
    SessionEnded,
    Stood,
)
from longbox.projections.cast import Cast
from longbox.projections.timeline.actions import Action
from longbox.projections.view import NARRATORS, Viewer

if TYPE_CHECKING:
    from longbox.engine.campaign import Campaign
    from longbox.engine.core.outcome import Change, Outcome


def dumped(data: Any) -> str:
    """ASCII only, so that no character in a name can break the line or reach a terminal as a code."""
    return json.dumps(msgspec.to_builtins(data))


def pieces_of(data: Any) -> Iterator[str]:
    """As `dumped`. An iterator, or one that is a dictionary's value, is written as a list while it is read."""
    if isinstance(data, Iterator):
        yield "["
        yield from ("," * bool(place) + dumped(item) for place, item in enumerate(data))  # pyright: ignore
        yield "]"
    elif isinstance(data, dict) and any(isinstance(value, Iterator) for value in data.values()):  # pyright: ignore
        for place, (key, value) in enumerate(data.items()):  # pyright: ignore
            yield f"{', ' if place else '{'}{dumped(key)}: "
            yield from pieces_of(value)
        yield "}"
    else:
        yield dumped(data)


def event_data(event: Event, cast: Cast) -> dict[str, Any]:
    """Every field, defaults included, with a name beside each id."""
    data: dict[str, Any] = {"type": type_name(event), **_worded(event)}
    for field, key in (("who", "name"), ("target", "target_name"), ("by", "by_name")):
        if data.get(field):
            data["who_name" if key in data else key] = cast.name(data[field])
    if isinstance(event, Rolled | Stood):
        data["why"] = [_worded(part) for part in event.why]
    if isinstance(event, Damaged):
        data["why"] = list(map(str, event.why))
    if isinstance(event, Happened) and isinstance(event.text, Message):
        values = event.text.values
        data |= {"key": event.text.key, "figures": {name: each for name, each in values.items() if type(each) is int}}
    if isinstance(event, CampaignBegan):
        del data["seed_hash"]
    return data


def _worded(record: Event | Part) -> dict[str, Any]:
    return {name: str(value) if isinstance(value, Message) else value for name, value in asdict(record).items()}


def action_data(action: Action, cast: Cast) -> dict[str, Any]:
    return {
        "action": action.number,
        "command": action.words,
        "events": [event_data(event, cast) for event in action.events],
        "origin": action.origin,
        "branch": action.branch,
        "time": action.time,
        "secret": action.secret,
        "standing": action.standing,
        "asked_by": list(map(cast.name, dict.fromkeys(action.askers or [NARRATOR]))),
    }


def outcome_data(campaign: Campaign, outcome: Outcome, viewer: Viewer = NARRATORS) -> dict[str, Any]:
    view = campaign.view(viewer)
    cast = view.cast
    if viewer.players:
        from longbox.engine.narration.known_outcomes import known_outcome

        outcome = known_outcome(view, outcome)
    data = action_data(outcome.action, cast) | {"notices": outcome.notices}
    if outcome.changes:
        data["changes"] = (change_data(change, cast) for change in outcome.changes)
    if any(isinstance(event, SessionEnded) for event in outcome.events):
        data["head"] = campaign.journal.last.hash
    return data


def change_data(change: Change, cast: Cast) -> dict[str, Any]:
    """`events` are the new ones, and are left out where nothing has changed."""
    events = change.after.events if change.after and change.differs else ()
    return {
        "before": change.before and change.before.number,
        "after": change.after and change.after.number,
        "changed": change.differs,
        "events": [event_data(event, cast) for event in events],
        "other_rules": change.other_rules,
        "refusal": str(change.refusal),
        "unspent": change.unspent,
        "needless": change.needless,
    }
