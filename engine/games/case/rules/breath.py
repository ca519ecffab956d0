"""Smoke, coughing, holding one's breath, and fighting underwater."""

from longbox.engine.games.case import credit, hooks, wounds
from longbox.engine.games.case.gather import flagged, has, has_quality, with_quality
from longbox.engine.games.case.hooks import SURROUNDINGS, TIMERS, Act, Change, Shift, Strike, Subject, Timer, shift
from longbox.engine.games.case.ranks import rising
from longbox.engine.games.case.rolls import endures
from longbox.engine.games.case.rules.fatigue import stamina
from longbox.engine.games.case.rules.surroundings import blindness, unbraced
from longbox.engine.mechanics import effects
from longbox.engine.mechanics.effects import standing
from longbox.engine.rulebook.hooks import Trait
from longbox.engine.toolkit import Effect, Message, Play, Step, say

COUGHING, HOLDING = "coughing", "holding-breath"

hooks.TO_HIT("smoke", on="by")(blindness)
hooks.MAY(COUGHING)(lambda trait, act: say("case.breath.coughing"))
hooks.FIGURE("submerged", on="slam")(unbraced)


@hooks.USE(HOLDING)
def _hold_breath(trait: Trait, act: Act) -> Step:
    return lambda play: effects.begin(play, act.who, Effect(HOLDING, until="scene"))


@TIMERS("smoke", "submerged")
def _lack_air(trait: Trait, subject: Subject) -> Timer | None:
    if not _needs_air(subject) or trait is not with_quality(subject, "airless")[0]:
        return None
    if _breathes_it(subject):
        return Timer(lambda play, _: _inhale(play, subject), order=SURROUNDINGS)
    return Timer(lambda play, nth: _gasp(play, subject, nth), "breath", stamina(subject), order=SURROUNDINGS)


@TIMERS(COUGHING)
def _cough(trait: Trait, subject: Subject) -> Timer:
    if _needs_air(subject) and _breathes_it(subject):
        return Timer(lambda play, nth: _gasp(play, subject, nth), COUGHING)
    return Timer(lambda play, _: effects.end(play, subject.who, COUGHING))


def _needs_air(subject: Subject) -> bool:
    lacking = with_quality(subject, "airless") and not flagged(subject, hooks.BREATHES)
    return bool(lacking) and not has(subject, wounds.DYING)


def _breathes_it(subject: Subject) -> bool:
    """Someone unconscious is treated as holding their breath."""
    return standing(subject.who) and not has(subject, HOLDING) and not has(subject, "submerged")


def _inhale(play: Play, subject: Subject) -> None:
    if not standing(subject.who) or endures(play, subject.who, "smoke"):
        effects.end(play, subject.who, COUGHING)
    else:
        effects.begin(play, subject.who, Effect(COUGHING, until="scene"))


def _gasp(play: Play, subject: Subject, nth: int) -> None:
    if not endures(play, subject.who, "breath", rising(nth)):
        wounds.start_dying(play, subject.who)
    credit(play, "exhaustion", *[COUGHING] * has(subject, COUGHING))


@hooks.TO_HIT("submerged", on="by")
def _water_hinders(trait: Trait, strike: Strike) -> Shift:
    return shift("under-water", strike.figures("submerged")["to_hit"])


@hooks.FORBIDS("submerged", on="by")
def _cannot_fire(trait: Trait, strike: Strike) -> Message | None:
    useless = has_quality(strike.means.form, "fired") and "waterproof" not in strike.means.harm.riders
    return say("case.breath.under-water", means=strike.means.name) if useless else None


@hooks.REACH("submerged", on="by")
def _shorter_range(trait: Trait, strike: Strike) -> Change:
    return lambda reach: reach * strike.figures("submerged")["range"]


@hooks.FIGURE("submerged", on="slam-distance")
def _shorter_slam(trait: Trait, subject: Subject) -> Change:
    return lambda areas: areas * subject.figures("submerged")["slam_distance"]
