"""Conditions: unconscious, dying, dead, lost Endurance, held, ensnared, and a changed rank or height."""

from functools import partial

from msgspec.structs import replace

from longbox.engine.games.case import ABILITIES, STANDING, credit, hooks, timers, wounds
from longbox.engine.games.case.attacks import strike_instead
from longbox.engine.games.case.gather import Given, has, level
from longbox.engine.games.case.hooks import Act, Change, Landing, Shift, Strike, Subject, Test, Timer, shift
from longbox.engine.games.case.ranks import ladder
from longbox.engine.games.case.results import FULL_HOLD, PARTIAL_HOLD, holder_of
from longbox.engine.games.case.strikes import CHARGING, MISS
from longbox.engine.games.case.wounds import DYING, HOLDS, WEAKENED
from longbox.engine.mechanics import effects
from longbox.engine.mechanics.effects import DEAD, UNCONSCIOUS
from longbox.engine.rulebook.hooks import Trait
from longbox.engine.toolkit import Character, Effect, Message, Play, Step, say

HOLDING_ON = "holding-on"
_GUARDS = ("dodging", "evading", "blocking", "shielding")

hooks.MAY(UNCONSCIOUS, DEAD)(lambda trait, act: say("case.conditions.out", condition=trait.rule))
hooks.UNGUARDED(UNCONSCIOUS, DEAD, "ensnared", on="at")(
    lambda trait, strike: say("case.conditions.unguarded", condition=trait.rule)
)
hooks.UNGUARDED(*HOLDS, on="at")(lambda trait, strike: say("case.conditions.unguarded/held"))
hooks.FIGURE("ensnared", FULL_HOLD, on="speed")(lambda trait, subject: lambda _: 0)
hooks.DUE(UNCONSCIOUS, DYING, on="onset")(lambda trait, subject: lambda play: wounds.stay_down(play, subject.who, 0))
hooks.DUE(DYING, on="lifted")(lambda trait, subject: lambda play: wounds.stop_dying(play, subject.who, ""))
hooks.DUE(DEAD, on="onset")(lambda trait, subject: lambda play: wounds.die(play, subject.who))
hooks.DUE(UNCONSCIOUS, DEAD, on="lifted")(lambda trait, subject: lambda play: wounds.wake(play, subject.who))


@hooks.TIMERS(UNCONSCIOUS)
def _come_round(trait: Trait, subject: Subject) -> Timer | None:
    who, turns = subject.who, wounds.WAKES_AFTER.get(subject.state, subject.who)
    waking = Timer(lambda play, _: wounds.wake(play, who), wounds.WAKING_TIMER, turns, order=hooks.WAKING)
    return waking if turns else None


@hooks.TIMERS(DYING)
def _decline(trait: Trait, subject: Subject) -> Timer:
    return Timer(lambda play, _: _sink(play, subject))


def _sink(play: Play, subject: Subject) -> None:
    who = subject.who
    if has(subject, HOLDING_ON):
        _count_down(play, who, who.effects[HOLDING_ON])
    elif wounds.ranks_left(play, who) > 0:
        wounds.lose_rank(play, who)
    else:
        wounds.die(play, who)
    credit(play, DYING)


@hooks.FIGURE(WEAKENED, on="endurance")
def _lower_endurance(trait: Trait, subject: Subject) -> Change:
    return lambda rank: ladder(subject.state).lowered(int(rank), trait.level)


@hooks.SHIFT(WEAKENED)
def _weakness(trait: Trait, test: Test) -> Shift:
    return shift("lost-endurance", test.figures(WEAKENED)["shift"], credit=WEAKENED)


@hooks.TIMERS(WEAKENED)
def _regain_rank(trait: Trait, subject: Subject) -> Timer | None:
    if has(subject, DYING) or level(subject, "major-illness"):
        return None
    who, period = subject.who, subject.figures(WEAKENED)["days_a_rank"] * timers.DAY
    nursed = has(subject, "medical-care") and not has(subject, "recovering")
    rate = subject.figures("medical-care")["times_faster"] if nursed else 1
    return Timer(lambda play, _: _count_down(play, who, who.effects[WEAKENED]), WEAKENED, period, period, rate)


def _count_down(play: Play, who: Character, effect: Effect) -> None:
    if effect.level > 1:
        effects.begin(play, who, replace(effect, level=effect.level - 1))
    else:
        effects.end(play, who, effect.key)


@hooks.SHIFT(PARTIAL_HOLD)
def _hold_hinders(trait: Trait, test: Test) -> Shift | None:
    return None if test.resisting else shift("held", test.figures(PARTIAL_HOLD)["shift"], credit=PARTIAL_HOLD)


@hooks.MAY(*HOLDS, "ensnared")
def _cannot_act(trait: Trait, act: Act) -> Message | None:
    stopped = act.what in _GUARDS or (trait.rule == FULL_HOLD and act.bodily)
    return say("case.conditions.held" if trait.rule in HOLDS else "case.conditions.ensnared") if stopped else None


@hooks.FORBIDS("ensnared", on="by")
def _cannot_charge(trait: Trait, strike: Strike) -> Message | None:
    return say("case.conditions.cannot-charge") if strike.means.form == CHARGING else None


@hooks.TO_HIT(*HOLDS, on="at")
def _ganging_up(trait: Trait, strike: Strike) -> Shift | None:
    others = trait.effect and trait.effect.source != strike.who.id
    return shift("ganging-up", strike.figures("ganging-up")["to_hit"]) if others else None


@hooks.AFTER(*HOLDS, on="at")
def _miss_strikes_holder(trait: Trait, landing: Landing) -> Step | None:
    strike, holder = landing.strike, holder_of(landing.strike)
    if landing.result != MISS or holder is None:
        return None
    return lambda play: strike_instead(play, strike.who, holder, strike.means, rolled=True)


@hooks.FIGURE("height", on="height")
def _given_height(trait: Trait, subject: Subject) -> Change | None:
    feet = trait.effect and Given.of(trait.effect).value
    return (lambda _: feet) if feet else None


def _shifted_rank(ability: str, trait: Trait, subject: Subject) -> Change | None:
    mine = trait.detail.startswith(ability)
    return (lambda rank: ladder(subject.state).shifted(int(rank), trait.level)) if mine else None


for _ability in (*ABILITIES, *STANDING):
    hooks.FIGURE("stat-change", on=_ability)(partial(_shifted_rank, _ability))
