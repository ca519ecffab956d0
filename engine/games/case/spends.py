"""`spend`: Karma on a roll that has been seen, pulling a blow after the dice, and the hint for a near miss."""

from collections.abc import Iterator, Sequence
from typing import cast

from longbox.engine.core.command import Amendment
from longbox.engine.core.outcome import Offer
from longbox.engine.games.case import KARMA, PERCENTILE, RULEBOOK, SYSTEM
from longbox.engine.games.case.ranks import colour_named, is_colour, ladder
from longbox.engine.history.rolls_in_action import JudgedRoll, throw_of, throws
from longbox.engine.mechanics.roles import with_the_heroes
from longbox.engine.mechanics.stored_commands import Spending
from longbox.engine.toolkit import GameState, Message, Refusal, Wording, say
from longbox.events.message import NextStep
from longbox.events.vocabulary import Event
from longbox.projections.timeline.actions import Action

SOFTEN, PULL = "soften", "restraint"  # what may be decided about an attack once its roll has been seen
_USES = say("case.karma.uses")


def amendment(state: GameState, action: Action, spending: Spending) -> Amendment:
    who, (use, _, detail) = spending.who, spending.use.lower().partition(":")
    if spending.kind != "points" and not (spending.kind == "die" and use):
        raise Refusal("case.karma.only-karma", _USES)
    if spending.payer not in (None, who):
        raise Refusal("case.karma.own-rolls")
    if use == SOFTEN or (use == "pull" and detail):
        throw = throw_of(action, who, spending.label or "attack")
        if throw.roll.label != "attack":
            raise Refusal("case.karma.not-an-attack")
        if throw.lost:
            raise Refusal("case.karma.missed", who=who.name)
        return throw.amendment(SOFTEN if use == SOFTEN else PULL, detail=detail)
    if use and not is_colour(use):
        raise Refusal("case.karma.unknown-use", _USES, use=spending.use[:80])
    throw, least = _throw(action, spending), RULEBOOK.values(state, "karma")["least"]
    if spending.amount is not None and spending.amount < least:
        raise Refusal("case.karma.too-little", least=least)
    amount = spending.amount or max(least, _to_reach(state, throw, use) if use else _to_turn(throw))
    return throw.amendment(KARMA, amount=amount)


def hints(state: GameState, events: Sequence[Event]) -> Iterator[Offer]:
    """A hero's first near miss, or any failed Kill check."""
    figures, hinted = RULEBOOK.values(state, "karma"), set[str]()
    for throw in throws(events):
        who, label = state.characters.get(throw.roll.who), throw.roll.label
        if not who or who.sheet.system != SYSTEM or not with_the_heroes(who) or who.id in hinted:
            continue
        short, held = _shortfall(throw), who.pools.get(KARMA, 0)
        if short and max(short, figures["least"]) <= held and (short <= 2 * figures["least"] or label == "kill"):
            hinted.add(who.id)
            why = say("case.karma.offer", who=who.name, short=short, held=held)
            yield Offer(
                who.id,
                why,
                NextStep("spend", (who.name,), {"to-win": "", "on": label}),
                short,
                max(short, figures["least"]),
            )


def _throw(action: Action, spending: Spending) -> JudgedRoll:
    """The roll named; else their first ACTION roll, or for a spend to win the first that fell short."""
    who = spending.who
    mine = [each for each in throws(action.events) if each.roll.who == who.id and each.roll.dice == PERCENTILE]
    turning = spending.amount is None and not spending.use
    if spending.label or not mine:
        throw = throw_of(action, who, spending.label, lost=True if turning else None)
    else:
        throw = next((each for each in mine if turning and _shortfall(each)), mine[0])
    if throw.roll.dice != PERCENTILE:
        raise Refusal("case.karma.not-percentile")
    return throw


def _shortfall(throw: JudgedRoll) -> int:
    """0 for a defensive maneuver, which has no verdict of its own to turn."""
    return 0 if throw.roll.label == "defense" else throw.short


def _to_turn(throw: JudgedRoll) -> int:
    if not (short := _shortfall(throw)):
        raise Refusal("case.karma.not-short", _USES, label=throw.roll.label)
    return short


def _to_reach(state: GameState, throw: JudgedRoll, colour: str) -> int:
    short = ladder(state).lowest_roll(_rank_read(state, throw.roll.reads), colour_named(colour))
    if short <= throw.roll.result:
        raise Refusal("case.karma.already-reached", _USES, reads=throw.roll.reads)
    return short - throw.roll.result


def _rank_read(state: GameState, reads: Wording) -> int:
    if isinstance(reads, Message):
        return cast(int, reads.values["rank"])
    return ladder(state).named(reads.partition(" on ")[2])  # format 1 stored only the words: "yellow on Good"
