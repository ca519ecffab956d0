"""Starvation and thirst: the Hits and energy that are lost day by day.

Each effect's level counts the days, and its `extra` what has been lost.
"""

from datetime import datetime

from msgspec.structs import replace

from longbox.engine.core.calendar import DAY, MINUTE
from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.combat.damage import is_harmless, strike
from longbox.engine.games.bash.combat.wounds import die, end_quietly
from longbox.engine.games.bash.downtime.hazards import MINUTES_WITHOUT
from longbox.engine.games.bash.rules.modifiers import energy
from longbox.engine.games.bash.traits import hooks
from longbox.engine.games.bash.traits.answers import Figure
from longbox.engine.games.bash.traits.occupants import is_thing
from longbox.engine.games.bash.traits.questions import Blow, Stretch, Subject
from longbox.engine.games.bash.traits.tags import Tag
from longbox.engine.mechanics import effects, pools
from longbox.engine.mechanics.effects import DEAD
from longbox.engine.rulebook.hooks import Trait, effect_of, step
from longbox.engine.toolkit import Character, Extra, GameState, Part, Play, say

THIRST, HUNGER = "thirst", "hunger"
MOST_DAYS_DOUBLED = 10


class Wasting(Extra, frozen=True, omit_defaults=False):
    """What has been lost so far, and cannot be regained while the effect lasts."""

    hits: int = 0
    energy: int = 0


@hooks.FIGURE(THIRST, HUNGER, on="unhealable")
def keeps_hits_lost(trait: Trait, _: Subject) -> Figure:
    return Figure(add=Wasting.of(effect_of(trait)).hits)


@hooks.FIGURE(THIRST, HUNGER, on="energy-lost")
def keeps_energy_lost(trait: Trait, _: Subject) -> Figure:
    return Figure(add=Wasting.of(effect_of(trait)).energy)


def _blow(state: GameState, who: Character, rule: str) -> Blow:
    return Blow(state, who, frozenset([rule, "starvation", Tag.UNSOAKABLE]))


@hooks.BEFORE(THIRST, HUNGER)
@step
def spares_the_immune(play: Play, trait: Trait, stretch: Stretch) -> None:
    if is_harmless(_blow(play.state, stretch.who, trait.rule)) or is_thing(stretch.who) or DEAD in stretch.who.effects:
        effects.end(play, stretch.who, trait.rule, say("bash.dangers.immune"))


@hooks.DEADLINE(THIRST, HUNGER)
def end_of_day(trait: Trait, stretch: Stretch) -> datetime:
    minutes = MINUTES_WITHOUT.of(trait.rule).get(stretch.state, stretch.who)
    return stretch.start + min((DAY - minutes) * MINUTE, stretch.end - stretch.start)


@hooks.TIME(THIRST, HUNGER)
@step
def counts_the_days(play: Play, trait: Trait, stretch: Stretch) -> None:
    who = stretch.who
    if who.id not in play.state.characters or DEAD in who.effects:
        return
    tally = MINUTES_WITHOUT.of(trait.rule)
    minutes = tally.get(play.state, who) + (stretch.end - stretch.start) // MINUTE
    tally.set(play, who, minutes % DAY)
    if minutes >= DAY:
        _another_day(play, who, trait.rule)


def _another_day(play: Play, who: Character, rule: str) -> None:
    state, effect, values = play.state, who.effects[rule], RULEBOOK.values(play.state, rule)
    day, before, lack = effect.level + 1, who.hits, say(f"bash.dangers.lack/{rule}")
    mine = energy.pools_of(state, who) or [energy.ENERGY]
    left = max(energy.pool_size(state, who, pool) for pool in mine)
    drained = min(left, day if rule == THIRST else 1)
    if drained and not energy.pools_of(state, who):  # else the ledger says it
        play.tell(who, f"bash.dangers.{rule}", energy=drained, left=left - drained)
    if rule == THIRST or drained == left:
        multiplier = values["first"] * values.get("times", 1) ** min(day - 1, MOST_DAYS_DOUBLED)
        strike(play, _blow(state, who, rule), [Part(lack, multiplier)])
    if who.id not in state.characters:
        return
    earlier = Wasting.of(effect)
    lost = Wasting(earlier.hits + before - who.hits, earlier.energy + drained)
    effects.begin(play, who, replace(effect, level=day, extra=effect.extra | lost.stored()))
    for pool in mine:
        pools.trim(play, who, pool, energy.pool_size(state, who, pool), lack)
    if lost.hits > who.sheet.hits:
        end_quietly(play, who, rule)
        die(play, who, say("bash.dangers.died-of", lack=lack))
