"""The notice that a result used house or borrowed figures, which are not the game's own."""

from __future__ import annotations

from typing import TYPE_CHECKING, cast

from longbox.engine.rulebook.entries import Rulebook
from longbox.events.message import Message, Wording

if TYPE_CHECKING:
    from longbox.engine.core.play import Play


def credit_in(rulebook: Rulebook, play: Play, *keys: str) -> None:
    """Name these entries in the action's closing notes, unless the campaign has put in figures of its own."""
    for key in keys:
        entry = rulebook[key]
        if entry.house and not rulebook.is_replaced(play.state, key):
            _list_under(play.notices, "sources.borrowed" if entry.borrowed else "sources.house", entry.name.lower())


def _list_under(notices: list[Wording], key: str, name: str) -> None:
    """An action has one notice with this key, and it lists each name once."""
    for place, notice in enumerate(notices):
        if isinstance(notice, Message) and notice.key == key:
            names = cast(tuple[str, ...], notice.values["names"])
            notices[place] = notice if name in names else Message(key, {"names": (*names, name)})
            return
    notices.append(Message(key, {"names": (name,)}))
