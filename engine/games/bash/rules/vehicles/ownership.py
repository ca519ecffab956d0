"""The Headquarters and Super Vehicle advantages: their point budgets, and who owns what."""

from math import ceil
from typing import cast

from longbox.engine.games.bash import RULEBOOK, purses
from longbox.engine.games.bash.sheets.vehicles import limits_on, needs_a_limit
from longbox.engine.games.bash.sides import is_hero
from longbox.engine.games.bash.traits import hooks
from longbox.engine.games.bash.traits.answers import Allowance
from longbox.engine.games.bash.traits.gather import figure, traits_of
from longbox.engine.games.bash.traits.occupants import BASE, VEHICLE
from longbox.engine.games.bash.traits.questions import Budget, Pair, Subject
from longbox.engine.games.bash.vehicles import driving
from longbox.engine.mechanics import pools
from longbox.engine.rulebook.hooks import Trait, step
from longbox.engine.toolkit import Character, GameState, Play, say

OWNING = ("headquarters", "super-vehicle")
BUILT = (VEHICLE, BASE)


def _budget(trait: Trait, state: GameState, owner: Character) -> int:
    figures = RULEBOOK.values(state, trait.rule)
    usual = max(0, ceil(state.scale * figures["share"]) - figures["less"])
    return figure(state, owner, cast(Budget, f"{trait.rule}-points"), usual)


@hooks.BUDGETS(*OWNING)
def gives_budget(trait: Trait, subject: Subject) -> tuple[str, int]:
    return (trait.name, _budget(trait, subject.state, subject.who))


@hooks.ALLOWS("super-vehicle")
def gives_vehicle_pools(trait: Trait, pair: Pair) -> Allowance | None:
    """Where several Heroes share one, it is built on the first one's points."""
    state, vehicle = pair.state, pair.other
    if vehicle.sheet.role != VEHICLE or driving.claims(state, pair.who, vehicle)[:1] != [trait]:
        return None
    builders = [who for who in driving.owners(state, vehicle) if is_hero(who) and driving.claims(state, who, vehicle)]
    return Allowance(_opening_pools(trait, state, pair.who, vehicle)) if builders[:1] == [pair.who] else None


def _opening_pools(trait: Trait, state: GameState, owner: Character, vehicle: Character) -> dict[str, int]:
    spare = _budget(trait, state, owner) - vehicle.sheet.cost
    return {purses.PERSONAL_POINTS if spare > 0 else purses.PERSONAL_SETBACKS: abs(spare)}


def _take_possession(play: Play, owner: Character, thing: Character) -> None:
    state = play.state
    driving.take_side(play, thing, owner)
    for trait in driving.claims(state, owner, thing)[:1]:
        if thing.sheet.role == BASE and thing.sheet.cost > (budget := _budget(trait, state, owner)):
            play.note("bash.bases.over-budget", thing=thing.name, cost=thing.sheet.cost, budget=budget)
        if thing.sheet.role == VEHICLE and is_hero(owner):
            for pool, amount in _opening_pools(trait, state, owner, thing).items():
                pools.refresh(play, thing, pool, amount, say("bash.issues.opening-balance"))
        powers = thing.sheet.powers
        if free := [each.name for each in powers if needs_a_limit(thing.sheet.role, each) and not limits_on(each)]:
            play.note("bash.vehicles.needs-limit", free=tuple(free))


@hooks.DUE(*BUILT, on="added")
@step
def finds_owner(play: Play, trait: Trait, subject: Subject) -> None:
    for owner in driving.owners(play.state, subject.who)[:1]:
        _take_possession(play, owner, subject.who)
        _check_means(play, owner, subject.who)


@hooks.DUE(*OWNING, on="added")
@step
def claims_things(play: Play, trait: Trait, subject: Subject) -> None:
    owner = subject.who
    for thing in list(play.state.characters.values()):
        if driving.claims(play.state, owner, thing)[:1] == [trait] and driving.owners(play.state, thing)[0] is owner:
            _take_possession(play, owner, thing)


def _check_means(play: Play, owner: Character, thing: Character) -> None:
    """For an ordinary vehicle, which is listed as equipment."""
    if thing.sheet.role != VEHICLE or driving.claims(play.state, owner, thing):
        return
    theirs, its = traits_of(play.state, owner), {power.rule for power in thing.sheet.powers}
    if theirs.has("destitute"):
        play.note("bash.vehicles.destitute", owner=owner.name)
    elif its & {"flight", "armor"} and not theirs.has("resources"):
        play.note("bash.vehicles.needs-resources", owner=owner.name)
