"""Powers whose `effects` are written on the sheet: attacks, conditions inflicted, protection and bonuses."""

from functools import partial

from msgspec.structs import replace

from longbox.engine.core import tactics
from longbox.engine.games.blues.attacks import plain_plan, strike
from longbox.engine.games.blues.gather import amount_of, is_barrier, rank_of
from longbox.engine.games.blues.hooks import (
    MEANS,
    MODIFIER,
    PROTECTION,
    USE,
    Aim,
    Landing,
    Means,
    Plan,
    Procedure,
    Threat,
    Using,
    means_from,
)
from longbox.engine.games.blues.tasks import attempt, attribute_task, opposed
from longbox.engine.mechanics import shapes
from longbox.engine.mechanics.additive_rolls import part_if_any
from longbox.engine.mechanics.shapes import POWER_EFFECTS, shapes_of
from longbox.engine.rulebook.hooks import Subject, Trait, power_of
from longbox.engine.toolkit import Part, Play, Power, Refusal, say


@MEANS(POWER_EFFECTS, always=True)
def _attack(trait: Trait, subject: Subject) -> Means | None:
    power = power_of(trait)
    if not (shape := shapes.attack_of(power)):
        return None
    rating = amount_of(subject.state, subject.who, power, shape)
    means = means_from(trait, "prowess" if shape.close else "accuracy", rating, ranged=not shape.close)
    return replace(means, plan=partial(_plan, power=power, on=trait.on))


def _plan(aim: Aim, power: Power, *, on: bool) -> Plan:
    plain = plain_plan(aim)

    def landing(extreme: bool) -> Landing:
        blows = plain.landing(extreme).blows if aim.means.rating else ()
        return Landing(blows, then=None if is_barrier(aim.target) else lambda play: _inflict(play, aim, power))

    return replace(plain, landing=landing, bars=() if on else (say("shapes.is-off", power=power.name),))


def _inflict(play: Play, aim: Aim, power: Power) -> None:
    def resists(name: str) -> bool:
        difficulty = opposed(play.state, ()) + rank_of(aim.who, power)
        return attempt(play, attribute_task(aim.target, "resist", name), difficulty) >= difficulty

    shapes.inflict(play, power, aim.target, resists)


@PROTECTION(POWER_EFFECTS)
def _protect(trait: Trait, threat: Threat) -> Part | None:
    power = power_of(trait)
    covering = [each for each in shapes_of(power, "protection") if each.covers([threat.kind])]
    return part_if_any(trait.name, sum(amount_of(threat.state, threat.who, power, each) for each in covering))


@MODIFIER(POWER_EFFECTS, on="attack")
def _attack_bonus(trait: Trait, subject: Subject) -> Part | None:
    return part_if_any(trait.name, shapes.bonus(power_of(trait), "attack"))


@MODIFIER(POWER_EFFECTS, on="defense")
def _defense_bonus(trait: Trait, subject: Subject) -> Part | None:
    power = power_of(trait)
    unseen = sum(amount_of(subject.state, subject.who, power, each) for each in shapes_of(power, "invisible"))
    return part_if_any(trait.name, shapes.bonus(power, "defense") + unseen)


@USE(POWER_EFFECTS)
def _offer_switch(trait: Trait, power: Power) -> Procedure | None:
    return _switch_or_strike if trait.power == power and shapes_of(power, *shapes.LASTING) else None


def _switch_or_strike(play: Play, using: Using) -> None:
    who, power = using.who, using.power
    if using.targets and not using.off and shapes.attack_of(power):
        strike(play, who, using.targets, power.name, using.tactics)
    elif using.targets:
        raise Refusal("blues.powers.switch-alone", name=power.name)
    else:
        tactics.allow(using.tactics, [])
        shapes.flip(play, who, shapes.switch_of(power), off=using.off)
