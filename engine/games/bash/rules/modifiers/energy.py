"""Energy Cost: energy pools, spending and refilling them, Second Wind, and the optional energy rules."""

from typing import cast

from longbox.engine.core import tactics
from longbox.engine.games.bash import RULEBOOK, STATS, purses, pushing
from longbox.engine.games.bash.extras import PowerExtra
from longbox.engine.games.bash.rules.figures import values_of
from longbox.engine.games.bash.rules.holdings import level_of
from longbox.engine.games.bash.sheets.pricing import power_cost
from longbox.engine.games.bash.traits import hooks
from longbox.engine.games.bash.traits.answers import Figure, WhyNot
from longbox.engine.games.bash.traits.gather import (
    SWITCHED,
    HeldPower,
    category_of,
    figure,
    has_flag,
    held_by,
    qualities_of,
    stat,
)
from longbox.engine.games.bash.traits.questions import Act, EnergyPool, Moment, Subject
from longbox.engine.games.bash.traits.switches import is_working
from longbox.engine.mechanics import pools
from longbox.engine.rulebook.hooks import Trait, power_of, step
from longbox.engine.toolkit import Character, GameState, Play, Power, Refusal, Step, Wording, say
from longbox.events.vocabulary import RuleSwitched

ENERGY = "energy"
EVERY_POOL = (ENERGY, *(f"{name}_energy" for name in STATS))
FOR_ALL = "energy-for-all"
OPTIONS = (FOR_ALL, "energy-each-page", "larger-energy-pools", "three-energy-pools")
EXERTED = "exerted"  # the quality of a power that is otherwise always on, and the effect that says it is paid for
LIMITATION = "energy-cost"


def exerted(who: Character, power: Power) -> int:
    """How many of its levels they are putting to work."""
    return level_of(who, EXERTED, power.name)


def drawing(state: GameState, who: Character) -> list[HeldPower]:
    """The powers that use energy."""
    all_draw = has_flag(state, who, hooks.ALL_POWERS_DRAW_ENERGY)
    kinds = (LIMITATION, "attack", "action", SWITCHED, EXERTED) if all_draw else (LIMITATION,)
    return [each for each in held_by(state, who).values() if not each.qualities.isdisjoint(kinds)]


def pool_for(state: GameState, who: Character, power: Power) -> str:
    if not has_flag(state, who, hooks.ENERGY_BY_STAT):
        return ENERGY
    categories = RULEBOOK.values(state, "three-energy-pools")
    category = category_of(power)
    if category == "combat" and (power.range not in ("", "touch") or power.area):
        return f"{PowerExtra.of(power).stat or 'mind'}_energy"
    return next((f"{name}_energy" for name in STATS if category in categories[name]), "brawn_energy")


def pools_of(state: GameState, who: Character) -> list[str]:
    return list(dict.fromkeys(pool_for(state, who, each.power) for each in drawing(state, who)))


def pool_size(state: GameState, who: Character, pool: str) -> int:
    """What is tied up in a Maintained power cannot come back while it is on."""
    mine = [each for each in drawing(state, who) if pool_for(state, who, each.power) == pool]
    further = max(0, sum(LIMITATION in each.qualities for each in mine) - 1)
    size = RULEBOOK.values(state, LIMITATION)["pool"] + figure(state, who, "energy-for-powers", further)
    size = figure(state, who, cast(EnergyPool, pool), size) + figure(state, who, "extra-energy", 0)
    maintained = (each for each in mine if "maintained" in each.qualities and is_working(state, who, each))
    tied = sum(power_cost(each.power) for each in maintained)
    tied += sum(exerted(who, each.power) for each in mine if "ties-energy" in each.qualities)
    return max(0, size - tied - figure(state, who, "energy-lost", 0))


def left_in(state: GameState, who: Character, pool: str) -> int:
    return who.pools.get(pool, pool_size(state, who, pool))


def recover(play: Play, who: Character, pool: str, amount: int | None, reason: Wording) -> None:
    """With no amount, all of it."""
    room = max(0, pool_size(play.state, who, pool) - who.pools.get(pool, 0))
    pools.gain(play, who, pool, room if amount is None else min(amount, room), reason)


def resize(play: Play, who: Character) -> None:
    """The rules have changed. Between fights each pool is full; in one, none holds more than it can."""
    mine, reason = pools_of(play.state, who), say("bash.energy.rules-changed")
    for pool in [each for each in EVERY_POOL if each in who.pools]:
        pools.trim(play, who, pool, pool_size(play.state, who, pool) if pool in mine else 0, reason)
    if not play.state.fight:
        for pool in mine:
            recover(play, who, pool, None, reason)


def _lacks(state: GameState, who: Character, power: Power) -> WhyNot | None:
    left, price = left_in(state, who, pool_for(state, who, power)), power_cost(power)
    why_not = say("bash.energy.too-little", who=who.name, left=left, price=price, power=power.name)
    return why_not if left < price else None


def _pay(play: Play, who: Character, power: Power) -> None:
    pool = pool_for(play.state, who, power)
    if pool not in who.pools:
        recover(play, who, pool, None, say("bash.energy.refill/settled"))
    pools.pay(play, [(who, pool)], min(power_cost(power), who.pools.get(pool, 0)), power.name)


@hooks.MAY(LIMITATION, on="own")
def needs_energy(trait: Trait, act: Act) -> WhyNot | None:
    return _lacks(act.state, act.who, power_of(trait))


@hooks.COST(LIMITATION, on="own")
def spends_energy(trait: Trait, act: Act) -> Step:
    return lambda play: _pay(play, act.who, power_of(trait))


def _unlimited(act: Act) -> Power | None:
    """The power in use, if it does not pay by a limitation of its own."""
    return act.power if act.power and LIMITATION not in qualities_of(act.power) else None


@hooks.MAY(FOR_ALL, on=("attack", "use"))
def all_need_energy(trait: Trait, act: Act) -> WhyNot | None:
    return _lacks(act.state, act.who, power) if (power := _unlimited(act)) else None


@hooks.COST(FOR_ALL, on=("attack", "use"))
def all_spend_energy(trait: Trait, act: Act) -> Step | None:
    power = _unlimited(act)
    return (lambda play: _pay(play, act.who, power)) if power else None


def _refill(play: Play, who: Character, moment: Moment) -> None:
    state = play.state
    amount = {"rest": RULEBOOK.values(state, LIMITATION)["rest"], "page": stat(state, who, "agility")}.get(moment)
    switched = (event.rule for event in play.events if isinstance(event, RuleSwitched))
    if moment == "settled" and any(rule in OPTIONS for rule in switched):
        resize(play, who)
    for pool in pools_of(state, who):
        if moment != "settled" or pool not in who.pools:
            recover(play, who, pool, amount, say(f"bash.energy.refill/{moment}"))


def _refills(moment: Moment) -> None:
    @hooks.DUE(LIMITATION, on=moment, always=True)
    def refills_pools(trait: Trait, subject: Subject) -> Step | None:
        state, who = subject.state, subject.who
        first = drawing(state, who)[0].power.name == power_of(trait).name  # one refill serves them all
        return (lambda play: _refill(play, who, moment)) if first and FOR_ALL not in state.rules else None

    @hooks.DUE(FOR_ALL, on=moment)
    def refills_for_all(trait: Trait, subject: Subject) -> Step:
        return lambda play: _refill(play, subject.who, moment)


for _moment in ("settled", "rest", "scene-end"):
    _refills(_moment)


@hooks.DUE("energy-each-page", on="page")
def refills_each_page(trait: Trait, subject: Subject) -> Step | None:
    fight = subject.state.fight
    return (lambda play: _refill(play, subject.who, "page")) if fight and fight.page > 1 else None


def _larger(topic: EnergyPool, base: str) -> None:
    @hooks.FIGURE("larger-energy-pools", on=topic)
    def enlarges_pool(trait: Trait, subject: Subject) -> Figure:
        values = values_of(trait, subject)
        if trait.detail == "stat":
            return Figure(instead=values["a_point"] * stat(subject.state, subject.who, base))
        return Figure(times=values[trait.detail])


_larger("energy", "agility")
_larger("brawn_energy", "brawn")
_larger("agility_energy", "agility")
_larger("mind_energy", "mind")


@hooks.USE("second-wind")
@step
def gets_second_wind(play: Play, trait: Trait, act: Act) -> None:
    """It goes to the pool with most room."""
    state, who = act.state, act.who
    rooms = {pool: pool_size(state, who, pool) - left_in(state, who, pool) for pool in pools_of(state, who)}
    room, points = max(rooms.values(), default=0), tactics.number(act.tactics, "points", 1)
    if not 0 < points <= room:
        raise Refusal("bash.energy.no-room", who=who.name, room=max(0, room))
    if "push" in act.tactics:
        pushing.pay_for_now(play, who, points * pushing.cost(state, "point"))
    else:
        pools.pay(play, purses.points(state, who), points, say("bash.energy.bought"))
    recover(play, who, max(rooms, key=rooms.__getitem__), points, say("bash.energy.second-wind"))
