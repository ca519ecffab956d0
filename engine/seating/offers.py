"""At a live table: the last roll that players can still change, and the spend offer that play waits on."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from longbox.engine.core.outcome import Offer
from longbox.engine.history.pauses import Stop, next_stop
from longbox.engine.narration.known_outcomes import is_known_offer
from longbox.events.store.row import Row
from longbox.events.vocabulary import Marked, Noted, Rolled, Stood
from longbox.projections.state import GameState
from longbox.projections.timeline.actions import Action, action_of, rows_back_from
from longbox.projections.view import View


class Pause(Struct, frozen=True):
    action: Action  # as far as the offer
    offer: Offer
    holds_back: bool  # whether any of the action is still to be told


def open_row(view: View) -> Row | None:
    """The last action, if the viewer saw it and it has a roll. Only notes and marks may have followed it."""
    for row in rows_back_from(view.log, view.head):
        action = action_of(row)
        if not action.events or not all(isinstance(event, Noted | Marked) for event in action.events):
            known = view.action(action)
            return row if known and any(isinstance(event, Rolled | Stood) for event in known.events) else None
    return None


def stop_in(state: GameState, view: View, row: Row, waits_for: Callable[[Offer], bool]) -> Stop | None:
    """The first offer in an action that the viewer may know of and that someone has yet to answer."""
    return next_stop(state, action_of(row).events, lambda offer: waits_for(offer) and is_known_offer(view, offer))


def pause_at(view: View, row: Row, stop: Stop) -> Pause | None:
    action = action_of(row)
    told = view.action(replace(action, events=action.events[: stop.place]))
    return told and Pause(told, stop.offer, stop.place < len(action.events))
