"""The environment: darkness, light, fog, weather, slippery footing and gravity."""

import math

from longbox.engine.games.case import hooks
from longbox.engine.games.case.gather import Given, flagged, has_quality, level, with_quality
from longbox.engine.games.case.hooks import Act, Change, Shift, Strike, Subject, Test, Trial, shift
from longbox.engine.games.case.ranks import ladder
from longbox.engine.games.case.rolls import attempt
from longbox.engine.games.case.strikes import is_ranged
from longbox.engine.rulebook.hooks import Trait
from longbox.engine.toolkit import say

GRAVITIES = ("gravity", "microgravity")


def heat_of(subject: Subject, fire: Trait) -> int:
    return ladder(subject.state).shifted(fire.level, subject.figures(fire.rule)["heat"])


def unbraced(trait: Trait, subject: Subject) -> Change | None:
    """Adrift, a Slam is resisted on Shift 0. A travel power in use has its own rule."""
    return None if flagged(subject, hooks.ANCHORS) or flagged(subject, hooks.TRAVEL) else lambda _: 0


@hooks.TO_HIT("darkness", "fog", on="by")
def blindness(trait: Trait, strike: Strike) -> Shift | None:
    """Whichever of darkness, fog and smoke comes first answers for them all. With darkness it is one penalty."""
    ranks, figures = ladder(strike.state), strike.figures("sight")
    first = next(rule for rule in ("darkness", "fog", "smoke") if level(strike, rule))
    lost = _darkness(strike) + ranks.column(level(strike, "fog")) + ranks.column(level(strike, "smoke"))
    total = _darkness(strike) >= ranks.column(strike.figures("darkness")["total_from"])
    seen = not total and (not lost or strike.distance <= max(figures["at_least"], figures["areas"] - lost))
    if trait.rule != first or seen or flagged(strike, hooks.SEES):
        return None
    return shift("unseen", min(0, figures["blind"] - _dimness(strike)), credit="" if total else "sight")


@hooks.SHIFT("darkness")
def _darkness_hinders(trait: Trait, test: Test) -> Shift | None:
    if flagged(test, hooks.SEES) or (test.resisting and not test.figures("darkness")["hinders_resisting"]):
        return None
    return shift("darkness", _dimness(test), credit="light" if _light(test) else "")


def _dimness(subject: Subject) -> int:
    figures = subject.figures("darkness")
    return max(figures["at_most"], figures["a_rank"] * _darkness(subject))


def _darkness(subject: Subject) -> int:
    """In ranks, after light."""
    ranks = ladder(subject.state)
    return max(0, ranks.column(level(subject, "darkness")) - ranks.column(_light(subject)))


def _light(subject: Subject) -> int:
    fires = [] if level(subject, "smoke") else with_quality(subject, "blazing")
    return max([level(subject, "light"), *(heat_of(subject, fire) for fire in fires)])


@hooks.TO_HIT("weather", on="by")
def _wind(trait: Trait, strike: Strike) -> Shift | None:
    figures = strike.figures("weather")
    strong = ladder(strike.state).reaches(trait.level, figures["strong_from"])
    return shift("weather", figures["ranged"]) if strong and is_ranged(strike) else None


@hooks.SHIFT("weather")
def _severe_weather(trait: Trait, test: Test) -> Shift | None:
    figures = test.figures("weather")
    severe = ladder(test.state).reaches(trait.level, figures["severe_from"])
    return shift("severe-weather", figures["everything"]) if severe else None


@hooks.TRIAL("slickness", "ice")
def _keep_footing(trait: Trait, act: Act) -> Trial | None:
    if not act.bodily or flagged(act, hooks.FLYING):
        return None
    footing = attempt(act, "footing", "agility", intensity=trait.level)
    return Trial(footing, say("case.surroundings.lost-action/slips"), trait.rule)


@hooks.REACH(*GRAVITIES, on="by")
def _range_in_gravity(trait: Trait, strike: Strike) -> Change | None:
    if not (gs := _gs(trait, strike)):
        return (lambda _: math.inf) if is_ranged(strike) else None
    return (lambda reach: reach / max(1, gs)) if has_quality(strike.means.form, "projectile") else None


@hooks.FIGURE(*GRAVITIES, on="speed")
def _speed_in_gravity(trait: Trait, subject: Subject) -> Change:
    gs = _gs(trait, subject)
    return lambda speed: speed / max(1, gs) if gs else 0


@hooks.FIGURE(*GRAVITIES, on="slam")
def _slam_adrift(trait: Trait, subject: Subject) -> Change | None:
    return None if _gs(trait, subject) else unbraced(trait, subject)


def _gs(trait: Trait, subject: Subject) -> float:
    """0 in microgravity."""
    gs = (trait.effect and Given.of(trait.effect).value) or 0
    return gs if gs > subject.figures("gravity")["micro_up_to"] else 0
