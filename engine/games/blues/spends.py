"""`spend`: Plot Points on a roll or a defense after it is seen, and the hint that they would turn it."""

from collections.abc import Iterator, Sequence

from longbox.engine.core.command import Amendment
from longbox.engine.core.outcome import Offer
from longbox.engine.games.blues import PLOT_POINTS, RULEBOOK, SYSTEM
from longbox.engine.history.rolls_in_action import throw_of, throws
from longbox.engine.mechanics.stored_commands import Spending
from longbox.engine.toolkit import Character, GameState, Refusal, say
from longbox.events.message import NextStep
from longbox.events.vocabulary import Attacked, Event, Rolled
from longbox.projections.timeline.actions import Action


def amendment(state: GameState, action: Action, spending: Spending) -> Amendment:
    who = spending.who
    if spending.kind != "points":
        raise Refusal("blues.points.only-plot-points", who=who.name)
    payer = spending.payer or state.characters.get(who.owner) or who
    merged = payer.effects.get("combined")
    if payer is not who and not (merged and merged.source == who.id):
        raise Refusal("blues.points.own-rolls", who=payer.name)
    attacked = [(slot, hit) for slot, hit in _attacks(action.events) if hit.target == who.id]
    rolled = any(throw.roll.who == who.id and throw.roll.label != "keep" for throw in throws(action.events))
    if attacked and (spending.label.lower() in ("defense", "defence") or not (spending.label or rolled)):
        slot, hit = attacked[0]
        amount = spending.amount or _needed(state, who, hit.short if hit.won else 0)
        return Amendment("points", who.id, "defense", slot, amount=amount, payer=payer.id)
    throw = throw_of(action, who, spending.label, lost=None if spending.amount else True)
    return throw.amendment("points", amount=spending.amount or _needed(state, who, throw.short), payer=payer.id)


def hints(state: GameState, events: Sequence[Event]) -> Iterator[Offer]:
    lost = [(throw.roll.who, throw.short) for throw in throws(events) if throw.lost]
    for roller, short in dict(reversed(lost)).items():
        who = state.characters.get(roller)
        if who and short and who.sheet.system == SYSTEM and _needed(state, who, short) <= who.pools.get(PLOT_POINTS, 0):
            why = say("blues.points.offer", who=who.name, short=short)
            yield Offer(who.id, why, NextStep("spend", (who.name,), {"to-win": ""}), short, _needed(state, who, short))


def _attacks(events: Sequence[Event]) -> Iterator[tuple[int, Attacked]]:
    slot = 0
    for event in events:
        if isinstance(event, Rolled):
            slot = event.slot
        elif isinstance(event, Attacked):
            yield slot, event


def _needed(state: GameState, who: Character, short: int) -> int:
    if not short:
        raise Refusal("blues.points.not-short", who=who.name)
    return -(-short // max(1, RULEBOOK.values(state, "plot-points")["bonus"]))
