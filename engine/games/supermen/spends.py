"""`spend`: Editing Points on an action roll after it is seen, and the hint that they would turn it."""

from collections.abc import Iterator, Sequence

from longbox.engine.core.command import Amendment
from longbox.engine.core.outcome import Offer
from longbox.engine.games.supermen import EDITING_POINTS, RULEBOOK
from longbox.engine.history.rolls_in_action import JudgedRoll, throws
from longbox.engine.mechanics.stored_commands import Spending
from longbox.engine.toolkit import Character, GameState, Refusal, say
from longbox.events.message import NextStep
from longbox.events.vocabulary import Event
from longbox.projections.timeline.actions import Action


def amendment(state: GameState, action: Action, spending: Spending) -> Amendment:
    who = spending.who
    if spending.kind != "points" or spending.payer:
        raise Refusal("supermen.spends.own-points", who=who.name)
    label, _, place = spending.label.lower().partition(":")
    mine = [throw for throw in _throws(action.events) if throw.roll.who == who.id and label in ("", throw.roll.label)]
    mine = [throw for nth, throw in enumerate(mine, 1) if place in ("", str(nth))]
    if not mine:
        raise Refusal("supermen.spends.no-roll", who=who.name, action=action.number)
    throw = next((throw for throw in mine if _needed(state, throw)), mine[0])
    if not (amount := spending.amount or _needed(state, throw)):
        raise Refusal("supermen.spends.not-short", who=who.name)
    return throw.amendment("points", amount=amount)


def hints(state: GameState, events: Sequence[Event]) -> Iterator[Offer]:
    for throw in _throws(events):
        who: Character | None = state.characters.get(throw.roll.who)
        if who and 0 < (needed := _needed(state, throw)) <= who.pools.get(EDITING_POINTS, 0):
            why = say("supermen.spends.offer", who=who.name, needed=needed)
            yield Offer(who.id, why, NextStep("spend", (who.name,), {"to-win": ""}), throw.short, needed)


def _throws(events: Sequence[Event]) -> list[JudgedRoll]:
    """The action rolls."""
    return [throw for throw in throws(events) if throw.roll.label in ("check", "attack") and throw.roll.dice == "2d10"]


def _needed(state: GameState, throw: JudgedRoll) -> int:
    return -(-throw.short // RULEBOOK.values(state, "editing-points")["bonus"])
