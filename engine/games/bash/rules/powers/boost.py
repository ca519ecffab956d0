"""Raising a stat or certain rolls with Boost, and the conditions that trigger it."""

import re
from typing import get_args

from longbox.engine.games.bash.combat.own_words import any_in, holds
from longbox.engine.games.bash.extras import PowerExtra
from longbox.engine.games.bash.rules.holdings import details_of
from longbox.engine.games.bash.traits import hooks
from longbox.engine.games.bash.traits.answers import Figure, Remark
from longbox.engine.games.bash.traits.questions import Act, FigureName, Stat, Subject, Test
from longbox.engine.games.bash.traits.switches import bestow
from longbox.engine.mechanics import effects
from longbox.engine.rulebook.hooks import Trait, power_of, step
from longbox.engine.toolkit import Effect, Part, Play, Power, Sheet, Step, say

BOOSTED = "boosted"
_HITS = re.compile(r"\D*([0-9]{1,6}) ?hits\D*")
_ROLLS = ("attack", "damage", "defense", "soak")
_SYNONYMS = {"attacking": "attack", "defending": "defense"}


def _stat(power: Power) -> str:
    return PowerExtra.of(power).stat or "brawn"


def _active(power: Power, subject: Subject) -> bool:
    """One that is only for certain uses needs no trigger."""
    when = PowerExtra.of(power).when
    if f"{BOOSTED}:{power.name}" in subject.who.effects:
        return True
    return holds(subject.state, subject.who, when) if when else bool(power.to)


def _raises(name: FigureName, use: str = "") -> None:
    @hooks.FIGURE("boost", on=name)
    def raises_figure(trait: Trait, subject: Subject) -> Figure | None:
        power = power_of(trait)
        fits = use in power.to and _stat(power) == "agility" if use else not power.to and _stat(power) == name
        return Figure(add=trait.level) if fits and _active(power, subject) else None


for _name in get_args(Stat):
    _raises(_name)
_raises("priority", "priority")
_raises("stride", "movement")


def _serves(power: Power, test: Test) -> bool:
    """Whether the roll is one of the uses in the power's `to`."""
    if test.label in _ROLLS and test.label in (_SYNONYMS.get(use, use) for use in power.to):
        return True
    if test.label == "check" and any_in(power.to, test.tags):
        return True
    if not test.means or test.label in ("defense", "soak"):
        return False
    return any_in(power.to, (*test.means.names, *details_of(test.means.power, "multi-power")))


@hooks.ROLL("boost", steady=True)
def raises_roll(trait: Trait, test: Test) -> Part | None:
    power = power_of(trait)
    rests_on_it = power.to and test.base and test.base[0].rule == _stat(power) and _stat(power) in test.tags
    return Part(trait.name, trait.level) if rests_on_it and _serves(power, test) and _active(power, test) else None


@hooks.USE("boost")
@step
def boosts(play: Play, trait: Trait, act: Act) -> None:
    if not act.targets or act.who in act.targets:
        bestow(play, act.who, trait.power, act.who, Effect(BOOSTED, trait.name, trait.level, until="scene"))
    for who in (who for who in act.targets if who is not act.who):
        change = Effect("stat-change", f"{_stat(power_of(trait))}+{trait.level}", trait.level, until="scene")
        bestow(play, act.who, trait.power, who, change)


@hooks.DUE("boost", on=("hurt", "healed", "settled", "panel"))
def triggers_by_hits(trait: Trait, subject: Subject) -> Step | None:
    """A `when` such as "under 50 hits" needs no one to say that it holds."""
    if not (mark := _HITS.fullmatch(PowerExtra.of(power_of(trait)).when)):
        return None
    effect = Effect(BOOSTED, trait.name, trait.level)
    if subject.who.hits <= int(mark[1]):
        return lambda play: effects.begin(play, subject.who, effect)
    return lambda play: effects.end(play, subject.who, effect.key)


@hooks.REVIEW("boost")
def needs_a_stat(trait: Trait, _: Sheet) -> Remark | None:
    remark = Remark(say("bash.boost.no-stat", power=trait.name), fault=False)
    return None if PowerExtra.of(power_of(trait)).stat else remark
