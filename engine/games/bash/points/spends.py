"""Checking a `spend`, `setback` or `reroll` after a roll: which roll it goes on, if it is allowed, and how much."""

from collections.abc import Iterator, Sequence
from math import ceil

from msgspec.structs import replace

from longbox.engine.core.command import Amendment
from longbox.engine.core.names import choice, pick
from longbox.engine.core.outcome import Offer
from longbox.engine.games.bash import part_rules
from longbox.engine.games.bash.rolls.apply_spends import worth
from longbox.engine.games.bash.rolls.roll import other_dice
from longbox.engine.games.bash.rolls.spend_kinds import PUSHED, Kind, bought_by, is_pushed
from longbox.engine.games.bash.sides import is_hero, is_minion
from longbox.engine.games.bash.traits.gather import has_flag
from longbox.engine.games.bash.traits.hooks import SPENDS_SEVERAL_DICE
from longbox.engine.games.bash.traits.occupants import DRIVING, tied_to
from longbox.engine.history.rolls_in_action import REUSED, JudgedRoll, throw_of, throws
from longbox.engine.mechanics.roles import with_the_heroes
from longbox.engine.mechanics.stored_commands import Spending
from longbox.engine.toolkit import Character, GameState, Refusal, say
from longbox.events.vocabulary import Damaged, Event, Rolled, Stood
from longbox.projections.timeline.actions import Action

_POOLS = ("personal", "earned", "team")
_USES = say("bash.spends.die-uses")


def amendment(state: GameState, action: Action, spending: Spending) -> Amendment:
    who, kind, pushed = spending.who, bought_by(spending.kind), is_pushed(spending.kind)
    payer = None if spending.payer is who and spending.kind != Kind.SETBACK else spending.payer
    if kind == Kind.POINTS and not with_the_heroes(who):
        kind = Kind.SETBACK
    elif kind == Kind.DIE:
        uses = (Kind.DIE, Kind.SUCCEED, Kind.BANK, Kind.CANCEL)
        kind = pick(spending.use or kind, {use.value: use for use in uses}, say("bash.spends.die-use"), _USES)
    if kind in (Kind.BANK, Kind.CANCEL):
        if spending.pool:
            raise Refusal("bash.spends.no-pool", kind=kind.value)
        if pushed or payer:
            raise Refusal("bash.spends.own-doubles", kind=kind.value)
        return _on_doubles(state, action, spending, kind)
    lowering = kind == Kind.SETBACK and with_the_heroes(who)
    to_turn = kind == Kind.SUCCEED or (spending.amount is None and kind in (Kind.POINTS, Kind.SETBACK))
    lost = not lowering if to_turn else None
    who = _roller(state, action, who, spending.label, lost)
    throw = throw_of(action, who, spending.label, lost=lost)
    if kind == Kind.REROLL:
        if throw.rerolled:
            raise Refusal("bash.spends.rerolled")
        if REUSED in throw.roll.why:
            raise Refusal("bash.spends.reused")
        amount = 0
    elif kind == Kind.NARRATION:
        amount = spending.amount or 0
    elif kind in (Kind.DIE, Kind.SUCCEED):
        amount = _for_a_die(throw, kind, several=kind == Kind.DIE and _keeps_best_die(state, who))
    else:
        _check_points_may_go(state, action, throw, kind, to_win=to_turn)
        amount = spending.amount or ceil(_gap(throw, who, lowering) / worth(state, who, payer))
    made = throw.amendment(
        PUSHED[kind] if pushed else kind, amount=amount, payer=payer.id if payer else "", detail=throw.foe
    )
    return replace(made, pool=choice(spending.pool, _POOLS, say("bash.spends.pool"))) if spending.pool else made


def hints(state: GameState, events: Sequence[Event]) -> Iterator[Offer]:
    from longbox.engine.games.bash.points.offers import hints

    return hints(state, events)


def has_extra_die(throw: JudgedRoll) -> bool:
    return any(part_rules.rule_of(part) in part_rules.EXTRA_DICE for part in throw.roll.why)


def rival_spend(events: Sequence[Event], kind: Kind) -> str:
    """The key of the part that locks this kind out: an action takes Hero Points or Setbacks, never both."""
    rival = part_rules.SETBACKS if kind == Kind.POINTS else part_rules.HERO_POINTS
    rolls = (event for event in events if isinstance(event, Rolled | Stood))
    return rival if any(part_rules.rule_of(part) == rival for roll in rolls for part in roll.why) else ""


def open_doubles(throw: JudgedRoll) -> bool:
    """They exploded, and have been neither banked nor cancelled."""
    roll = throw.roll
    count = {"2d6!": 2, "1d6!": 1}.get(roll.dice, len(roll.faces))
    settled = (part_rules.BANKED, part_rules.CANCELLED)
    return len(roll.faces) > count and all(part_rules.rule_of(part) not in settled for part in roll.why)


def minions_doubles(state: GameState, events: Sequence[Event]) -> Iterator[tuple[JudgedRoll, str]]:
    """Each damage roll of a minion's that exploded, with the id of the first whom it struck."""
    for throw in throws(events):
        roller = state.characters.get(throw.roll.who)
        if throw.roll.label == "damage" and roller and is_minion(roller) and open_doubles(throw):
            later = events[events.index(throw.roll) :]
            yield throw, next((each.who for each in later if isinstance(each, Damaged)), "")


def _roller(state: GameState, action: Action, who: Character, label: str, lost: bool | None) -> Character:
    """A driver's name also serves for the vehicle's rolls, where none of their own fits as well."""
    vehicle = tied_to(state, who, DRIVING)
    if vehicle is None:
        return who

    def fit(roller: Character) -> int:
        try:
            throw = throw_of(action, roller, label, lost=lost)
        except Refusal:
            return 0
        return 2 if throw.verdict and throw.lost == lost else 1

    return max((who, vehicle), key=fit)


def _on_doubles(state: GameState, action: Action, spending: Spending, kind: Kind) -> Amendment:
    who = spending.who
    if kind == Kind.BANK:
        rollers = [each.id for each in (who, tied_to(state, who, DRIVING)) if each]
        if spending.label:
            mine = [throw_of(action, _roller(state, action, who, spending.label, None), spending.label)]
        else:
            mine = [each for each in throws(action.events) if each.roll.who in rollers]
        found = [each for each in mine if open_doubles(each) and len(each.roll.faces) > 2]
        if not found:
            raise Refusal("bash.spends.no-doubles", who=who.name, number=action.number)
        return found[0].amendment(Kind.BANK)
    if not is_hero(who) or spending.label not in ("", "damage"):
        raise Refusal("bash.spends.cannot-cancel")
    struck = list(minions_doubles(state, action.events))
    if not struck:
        raise Refusal("bash.spends.nothing-exploded", number=action.number)
    return next((each for each, victim in struck if victim == who.id), struck[0][0]).amendment(
        Kind.CANCEL, payer=who.id
    )


def _keeps_best_die(state: GameState, who: Character) -> bool:
    return has_flag(state, who, SPENDS_SEVERAL_DICE) and not other_dice(state)


def _for_a_die(throw: JudgedRoll, kind: Kind, *, several: bool) -> int:
    """The result that an automatic success must reach, if there is one."""
    if has_extra_die(throw) and not several:
        raise Refusal("bash.spends.one-extra-die")
    verdict = throw.verdict
    if kind == Kind.DIE or verdict is None:
        return 0
    if not throw.lost:
        raise Refusal("bash.spends.succeeded")
    if not verdict.target:
        return verdict.against
    return 1 + (verdict.against if verdict.who == throw.roll.who else verdict.result)


def _check_points_may_go(state: GameState, action: Action, throw: JudgedRoll, kind: Kind, *, to_win: bool) -> None:
    if rival := rival_spend(action.events, kind):
        raise Refusal("bash.spends.locked-out", rival=part_rules.label(rival))
    if throw.roll.reads and (mechanic := other_dice(state)):
        mechanic.check_points()
        if to_win and not mechanic.sure_points:
            raise Refusal("bash.spends.points-unsure", mechanic=mechanic.name)
    elif sum(throw.roll.faces) + throw.roll.dice_bonus <= 0:
        raise Refusal("bash.spends.hopeless")


def _gap(throw: JudgedRoll, who: Character, lowering: bool) -> int:
    verdict = throw.verdict
    if verdict is None:
        raise Refusal("bash.spends.unopposed", who=who.name, label=throw.roll.label)
    if throw.lost == lowering:
        raise Refusal("bash.spends.no-gap", who=who.name, lost=lowering)
    if lowering and not verdict.target:
        return verdict.result - verdict.against + 1
    if not verdict.short:
        raise Refusal("bash.spends.cannot-turn")
    return verdict.short
