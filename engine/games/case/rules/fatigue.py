"""Heat exhaustion, hypothermia, and exhaustion from heavy effort."""

from longbox.engine.games.case import credit, hooks, timers, wounds
from longbox.engine.games.case.gather import has, level, stat, traits_of
from longbox.engine.games.case.hooks import SURROUNDINGS, TIMERS, Act, Shift, Subject, Test, Timer
from longbox.engine.games.case.protection import felt
from longbox.engine.games.case.ranks import GREEN, ladder, rising
from longbox.engine.games.case.rolls import duration, endures
from longbox.engine.mechanics import effects
from longbox.engine.mechanics.effects import standing
from longbox.engine.rulebook.hooks import Trait
from longbox.engine.toolkit import Effect, Message, Play, say

AILMENTS = {"heat": "heat-exhaustion", "cold": "hypothermia"}
CAUSES = {ailment: cause for cause, ailment in AILMENTS.items()}
MILD, UNCOMFORTABLE, EXTREME = "", "uncomfortable", "extreme"


def stamina(subject: Subject) -> int:
    """How many turns they last between checks."""
    return stat(subject.state, subject.who, "endurance") * subject.figures("exhaustion")["turns_a_point"]


def _exposure(subject: Subject) -> int:
    """How many turns a check against extreme heat or cold is good for."""
    return stamina(subject) * subject.figures("temperature")["times_as_long"]


def _tireless(subject: Subject) -> bool:
    endurance = stat(subject.state, subject.who, "endurance")
    return ladder(subject.state).reaches(endurance, subject.figures("exhaustion")["tireless_from"])


def _severity(subject: Subject, cause: str) -> str:
    ranks, good = ladder(subject.state), subject.figures("temperature")[UNCOMFORTABLE]
    above = ranks.column(felt(subject, cause, level(subject, cause))) - ranks.column(good)
    traits = traits_of(subject.state, subject.who).all
    used_to_it = any(each.rule == "acclimatized" and each.detail == cause for each in traits)
    return EXTREME if above > 0 else UNCOMFORTABLE if above == 0 and not used_to_it else MILD


@hooks.SHIFT(*AILMENTS)
def _discomfort(trait: Trait, test: Test) -> Shift | None:
    severity = _severity(test, trait.rule)
    return Shift(trait.rule, test.figures("temperature")[f"{severity}_shift"]) if severity else None


@hooks.SHIFT(*CAUSES)
def _ailment_hinders(trait: Trait, test: Test) -> Shift:
    figures = test.figures(trait.rule)
    return Shift(trait.rule.replace("-", " "), figures["a_stage"] * min(trait.level, figures["stages"]))


@TIMERS(*AILMENTS)
def _suffer_extremes(trait: Trait, subject: Subject) -> Timer | None:
    if _severity(subject, trait.rule) != EXTREME or _tireless(subject) or has(subject, wounds.DYING):
        return None
    who, ailment = subject.who, AILMENTS[trait.rule]
    stage, stages = level(subject, ailment), subject.figures(ailment)["stages"]

    def succumb(play: Play, _: int) -> None:
        if wounds.fails_kill_check(play, who):
            wounds.start_dying(play, who)

    def worsen(play: Play, nth: int) -> None:
        credit(play, "exhaustion", "temperature")
        if not endures(play, who, "temperature", rising(nth)):
            timers.reset(play, who, trait.rule)
            effects.begin(play, who, Effect(ailment, level=stage + 1))
            if stage == stages:
                succumb(play, 0)

    if stage > stages:
        return Timer(succumb, order=SURROUNDINGS)
    return Timer(worsen, trait.rule, _exposure(subject), _exposure(subject), order=SURROUNDINGS)


@TIMERS(*CAUSES)
def _recover(trait: Trait, subject: Subject) -> Timer | None:
    def ease(play: Play, _: int) -> None:
        if stage := min(trait.level, subject.figures(trait.rule)["stages"]) - 1:
            effects.begin(play, subject.who, Effect(trait.rule, level=stage))
        else:
            effects.end(play, subject.who, trait.rule, say("case.fatigue.recovered"))

    relieved = _severity(subject, CAUSES[trait.rule]) != EXTREME
    return Timer(ease, trait.rule, _exposure(subject), _exposure(subject)) if relieved else None


@TIMERS("exerting")
def _exertion(trait: Trait, subject: Subject) -> Timer | None:
    who, turns = subject.who, stamina(subject)
    if any(_severity(subject, cause) for cause in AILMENTS):
        turns = int(turns * subject.figures("temperature")["stamina"])

    def tire(play: Play, nth: int) -> None:
        credit(play, "exhaustion")
        if not endures(play, who, "exhaustion", rising(nth)):
            dice = subject.figures("exhaustion")["rest_dice"][rising(nth) - GREEN]
            effects.end(play, who, "exerting")
            effects.begin(play, who, Effect("exhausted", level=duration(play, who, f"{dice}d10", "turns")))

    return Timer(tire, "exerting", turns, turns) if standing(who) and not _tireless(subject) else None


@TIMERS("exhausted")
def _rest(trait: Trait, subject: Subject) -> Timer:
    return timers.expiry(subject.who, trait.rule, trait.level, say("case.fatigue.rested"))


@hooks.MAY("exhausted")
def _must_rest(trait: Trait, act: Act) -> Message | None:
    return say("case.fatigue.exhausted") if act.bodily else None
