"""Barrier: raising one, loading it, and taking it down."""

from longbox.engine.core import limits, tactics
from longbox.engine.core.names import pick
from longbox.engine.games.blues import BARRIER, RULEBOOK, SYSTEM
from longbox.engine.games.blues.benchmarks import cell, mass_rank, measure
from longbox.engine.games.blues.extras import GearExtra, SheetExtra
from longbox.engine.games.blues.gather import has_feature, is_barrier, rank_of
from longbox.engine.games.blues.harm import land, protection
from longbox.engine.games.blues.hooks import ROUNDS, Blow, Using, procedure_for
from longbox.engine.games.blues.life import LASTING
from longbox.engine.games.blues.tasks import attempt, call_extreme, power_task
from longbox.engine.mechanics import effects, roster
from longbox.engine.mechanics.additive_rolls import total
from longbox.engine.mechanics.roles import cast_of
from longbox.engine.rulebook.hooks import Trait, step
from longbox.engine.toolkit import Character, Effect, Gear, Play, Refusal, Sheet, say

LOADED = "loaded"
BARRIER_NAME = "Barrier"  # in the stored names of a barrier and of its protection


@ROUNDS(LOADED)
@step
def _strain(play: Play, trait: Trait, passing: tuple[Character, int]) -> None:
    barrier, rounds = passing
    if _is_overloaded(play, barrier):
        lost = min(barrier.hits, rounds * RULEBOOK.values(play.state, LOADED)["endurance_a_round"])
        land(play, Blow(barrier, lost, why=(say("blues.barrier.overloaded"),), exact=True))


@procedure_for("barrier")
def _use_barrier(play: Play, using: Using) -> None:
    if other := next((target for target in using.targets if not is_barrier(target)), None):
        raise Refusal("blues.barrier.not-a-barrier", who=other.name)
    if using.off:
        _take_down(play, using)
    elif using.targets:
        tactics.allow(using.tactics, ["load", "weight"])
        for barrier in using.targets:
            _load(play, barrier, mass_rank(play.state, using.tactics, word="load"))
    else:
        _raise(play, using)


def _raise(play: Play, using: Using) -> None:
    state, who, power, options = play.state, using.who, using.power, using.tactics
    tactics.allow(options, ["shape", "difficulty", "length", "size", "name"])
    if "shape" in options and "difficulty" in options:
        raise Refusal("blues.barrier.shape-and-difficulty")
    figures, rank = RULEBOOK.values(state, "barrier"), rank_of(who, power)
    shape: int = pick(options.get("shape", "simple"), figures["shapes"], say("blues.barrier.shape"))
    difficulty = tactics.number(options, "difficulty", shape)
    _check_length(play, using, rank)
    name = limits.name(options.get("name") or f"{power.type.title()} {BARRIER_NAME}")
    secret = play.command.secret or who.secret
    taken = roster.is_taken(state, name, secret=secret)
    if not taken:
        roster.check_name_is_free(state, name, secret=secret)
    task = power_task(who, power)
    if (result := attempt(play, task, difficulty)) < difficulty:
        return
    endurance = rank
    if call_extreme(play, task, result, difficulty):
        endurance += figures["extreme_endurance"]
    body = Gear("", BARRIER_NAME, GearExtra(protection=rank).stored())
    extra = SheetExtra(endurance=endurance).stored()
    sheet = Sheet(name, SYSTEM, BARRIER, {}, endurance, equipment=(body,), extra=extra)
    (barrier,) = roster.enter(play, sheet, count=1 if taken else None, owner=who.id, secret=secret)
    play.tell(barrier, "blues.barrier.raised", rank=rank, span=measure(state, "affects", rank))
    if has_feature(power, "permanent"):
        effects.begin(play, barrier, Effect(LASTING, quiet=True))


def _check_length(play: Play, using: Using, rank: int) -> None:
    too_long = tactics.number(using.tactics, "size") > rank
    if "length" in using.tactics:
        feet, longest = tactics.number(using.tactics, "length"), cell(play.state, "affects", rank)
        if longest is None:
            raise Refusal("blues.barrier.no-length", rank=rank)
        too_long = too_long or feet > longest
    if too_long:
        play.forbid(using.who, "blues.barrier.too-long", span=measure(play.state, "affects", rank))


def _load(play: Play, barrier: Character, rank: int) -> None:
    if not rank:
        effects.end(play, barrier, LOADED, say("blues.barrier.unloaded"))
        return
    effects.begin(play, barrier, Effect(LOADED, level=rank))
    play.tell(barrier, "blues.barrier.load/too-heavy" if _is_overloaded(play, barrier) else "blues.barrier.load")


def _is_overloaded(play: Play, barrier: Character) -> bool:
    return barrier.effects[LOADED].level > total(protection(play.state, barrier))


def _take_down(play: Play, using: Using) -> None:
    tactics.allow(using.tactics, [])
    cast = cast_of(play.state, SYSTEM)
    barriers = using.targets or [each for each in cast if is_barrier(each) and each.owner == using.who.id]
    if not barriers:
        raise Refusal("blues.barrier.none-up", who=using.who.name)
    for barrier in barriers:
        if barrier.owner != using.who.id:
            play.forbid(using.who, "blues.barrier.not-theirs")
        roster.leave(play, barrier)
