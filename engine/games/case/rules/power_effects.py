"""Powers whose `effects` are written on the sheet: protection, bonuses, movement and conditions inflicted."""

from functools import partial

from longbox.engine.games.case import ABILITIES, credit, hooks, strikes
from longbox.engine.games.case.gather import amount_of, figure, flagged
from longbox.engine.games.case.hooks import AttackTerms, Blow, Change, Guard, Landing, Shift, Strike, Subject
from longbox.engine.games.case.protection import INSIDE
from longbox.engine.games.case.ranks import GREEN, RED, YELLOW, ladder
from longbox.engine.games.case.results import affliction
from longbox.engine.games.case.rolls import passes
from longbox.engine.games.case.rules.tactics import speed_penalty
from longbox.engine.mechanics import effects, shapes
from longbox.engine.mechanics.shapes import POWER_EFFECTS, shapes_of
from longbox.engine.rulebook.hooks import Trait, power_of
from longbox.engine.toolkit import Message, Play, Step


@hooks.GUARDS(POWER_EFFECTS)
def _protect(trait: Trait, blow: Blow) -> Guard | None:
    power = power_of(trait)
    for shape in shapes_of(power, "protection"):
        rank = amount_of(blow.state, power, shape)
        if not shape.against:
            return Guard(trait.name, "armor", rank, blow.figures("body-armor").get(blow.harm.kind, 0), "body-armor")
        if shape.covers(blow.words):
            return Guard(trait.name, "resistance", rank)
    return None


@hooks.GUARDS(POWER_EFFECTS)
def _pass_through(trait: Trait, blow: Blow) -> Guard | None:
    """An attack is refused instead, so that the Narrator can overrule it."""
    from_outside = blow.harm.kind and not blow.by and INSIDE not in blow.harm.tags
    return Guard(trait.name, "immunity") if from_outside and shapes.untouchable([power_of(trait)], blow.words) else None


@hooks.FORBIDS(POWER_EFFECTS, on="by")
def _cannot_touch(trait: Trait, strike: Strike) -> Message | None:
    return next(shapes.out_of_touch([power_of(trait)], [], strikes.blow_of(strike).words), None)


@hooks.FORBIDS(POWER_EFFECTS, on="at")
def _cannot_be_touched(trait: Trait, strike: Strike) -> Message | None:
    return next(shapes.out_of_touch([], [power_of(trait)], strikes.blow_of(strike).words), None)


@hooks.TO_HIT(POWER_EFFECTS, on="by")
def _attack_bonus(trait: Trait, strike: Strike) -> Shift:
    return _shift(trait, shapes.bonus(power_of(trait), "attack"))


@hooks.TO_HIT(POWER_EFFECTS, on="at")
def _defense_bonus(trait: Trait, strike: Strike) -> Shift:
    power = power_of(trait)
    unseen = () if flagged(strike, hooks.SEES) else shapes_of(power, "invisible")
    return _shift(trait, -shapes.bonus(power, "defense") - sum(amount_of(strike.state, power, each) for each in unseen))


@hooks.TO_HIT(POWER_EFFECTS, on="at")
def _on_the_move(trait: Trait, strike: Strike) -> Shift | None:
    """Only one movement counts, and none if the Narrator has given a speed."""
    movers = (each for each in strike.theirs.all if each.rule == POWER_EFFECTS and each.on)
    first = next((each for each in movers if shapes_of(power_of(each), "movement")), None)
    if first != trait or strike.theirs.has("moving") or not effects.standing(strike.target):
        return None
    return speed_penalty(strike, figure(strike.state, strike.target, "speed", 0))


@hooks.FIGURE(POWER_EFFECTS, on="speed")
def _move(trait: Trait, subject: Subject) -> Change:
    power = power_of(trait)
    return lambda speed: max([speed, *(amount_of(subject.state, power, each) for each in shapes_of(power, "movement"))])


def _raise_ability(ability: str, trait: Trait, subject: Subject) -> Change | None:
    columns = shapes.bonus(power_of(trait), ability)
    return (lambda rank: ladder(subject.state).shifted(int(rank), columns)) if columns else None


for _ability in ABILITIES:
    hooks.FIGURE(POWER_EFFECTS, on=_ability)(partial(_raise_ability, _ability))


@hooks.TERMS(POWER_EFFECTS, on="by", always=True)
def _only_touch(trait: Trait, strike: Strike) -> AttackTerms | None:
    harmless = trait.power == strike.means.power and not strike.means.harm.amount
    return AttackTerms(results=dict.fromkeys((GREEN, YELLOW, RED), strikes.TOUCH)) if harmless else None


@hooks.AFTER(POWER_EFFECTS, on="by", always=True)
def _after_a_hit(trait: Trait, landing: Landing) -> Step | None:
    hit = trait.power == landing.strike.means.power and landing.result != strikes.MISS
    return partial(_inflict, trait, landing.strike) if hit else None


def _inflict(trait: Trait, strike: Strike, play: Play) -> None:
    power = power_of(trait)
    credit(play, POWER_EFFECTS)
    if not shapes_of(power, *shapes.INFLICTED):
        return
    if test_of := affliction(strike, power):
        shapes.inflict(play, power, strike.target, lambda ability: passes(play, test_of(ability)))
    else:
        play.tell(strike.target, "shapes.resists", power=power.name)


def _shift(trait: Trait, columns: int) -> Shift:
    return Shift(trait.name, columns, credit=POWER_EFFECTS)
