"""Where the telling of an action pauses, so that a spend can be offered before the damage is known."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from longbox.engine.core.games import games_at
from longbox.engine.core.outcome import Offer
from longbox.events.vocabulary import Damaged, Event, Judged, Rolled, Stood
from longbox.projections.state import GameState


class Stop(NamedTuple):
    place: int  # how many of the action's events are told before it
    offer: Offer


def next_stop(state: GameState, events: Sequence[Event], is_open: Callable[[Offer], bool]) -> Stop | None:
    """Just before the first damage that a spend could still head off, or else at the end."""
    judged = False
    for place, event in enumerate([*events, None]):
        if judged and (event is None or _is_damage(event)):
            judged = False
            offers = (offer for game in games_at(state) for offer in game.spends.hints(state, events[:place]))
            if offer := next(filter(is_open, offers), None):
                return Stop(place, offer)
        judged = judged or isinstance(event, Judged)
    return None


def blow_start(events: Sequence[Event], place: int) -> int:
    """Where the rolls begin that lead up to the one at `place`."""
    while place and isinstance(events[place - 1], Rolled | Stood):
        place -= 1
    return place


def _is_damage(event: Event) -> bool:
    return isinstance(event, Damaged) or (isinstance(event, Rolled | Stood) and event.label in ("damage", "soak"))
