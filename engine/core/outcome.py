"""`Outcome`, which a writing verb returns, with `Change` for a re-decided action and `Offer` for a possible spend."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec import Struct

from longbox.engine.core.command import Amendment
from longbox.events.message import Message, NextStep, Wording
from longbox.events.vocabulary import Event
from longbox.projections.timeline.actions import Action

E = TypeVar("E", bound=Event)


class Change(Struct, frozen=True):
    """An action, as it was and as it has been decided again. Either is None for an insert or a drop."""

    before: Action | None
    after: Action | None
    unspent: Sequence[Amendment] = ()  # spends whose roll no longer happens, and which were not charged
    refusal: Wording = ""  # why it was skipped or, if it is still played, why its spends were taken back
    needless: Sequence[Amendment] = ()  # spends that were charged, on a roll that now ends the same without them
    differs: bool = True  # whether it goes differently; new wording alone does not count
    other_rules: bool = False  # it was played under other rules, and now follows today's


class Offer(Struct, frozen=True):
    """A spend that could turn a roll just made."""

    who: str  # the id of whoever it is offered to
    why: Message
    step: NextStep
    short: int = 0  # what the roll lacked
    price: int = 0  # in points; 0 where it costs something else, which `why` says


class Outcome(Struct, frozen=True):
    action: Action
    messages: Sequence[Wording] = ()  # remarks that are not logged
    changes: Sequence[Change] = ()

    @property
    def notices(self) -> list[str]:
        return list(map(str, self.messages))

    @property
    def number(self) -> int:
        return self.action.number

    @property
    def events(self) -> Sequence[Event]:
        return self.action.events

    def events_of(self, kind: type[E]) -> list[E]:
        """In the order in which they happened."""
        return [event for event in self.events if isinstance(event, kind)]
