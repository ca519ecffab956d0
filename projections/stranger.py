"""`Stranger`: a character whose sheet is closed to the players, with only what they have seen of it.

It is apart from the state, which every command loads.
"""

from attrs import define

from longbox.events.message import Message
from longbox.projections.state import Character


@define(repr=False)
class Stranger(Character):
    """In a players' view, someone whose sheet is closed. It has only what was revealed."""

    seen: tuple[str, ...] = ()  # the names of the powers that they have used in the open
    health: Message | None = None  # where their Hits are not known either, and `hits` is only a stand-in
