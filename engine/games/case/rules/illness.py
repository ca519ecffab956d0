"""Minor and major illness after exposure, and recovering as time passes."""

from functools import partial

from longbox.engine.games.case import credit, hooks, timers, wounds
from longbox.engine.games.case.gather import Given, flagged, level
from longbox.engine.games.case.hooks import DUE, TIMERS, WAKING, Subject, Timer
from longbox.engine.games.case.ranks import GREEN
from longbox.engine.games.case.rolls import duration, endures
from longbox.engine.mechanics import effects
from longbox.engine.mechanics.effects import DEAD
from longbox.engine.rulebook.hooks import Trait, effect_of
from longbox.engine.toolkit import Character, Effect, Extra, Play, Step, say

MINOR, MAJOR, RECOVERING, IRRADIATED = "minor-illness", "major-illness", "recovering", "irradiated"
EXPOSURES = {"exposed": MINOR, "gravely-exposed": MAJOR, IRRADIATED: MAJOR}

_TIME_ILL = "with {}"  # the stored name of a timer


class Convalescence(Extra, frozen=True):
    turns: int


def note_radiation(play: Play, who: Character) -> None:
    if IRRADIATED not in who.effects and DEAD not in who.effects:
        effects.begin(play, who, Effect(IRRADIATED))


@DUE(*EXPOSURES, on="onset")
def _check_at_once(trait: Trait, subject: Subject) -> Step | None:
    return None if subject.state.fight else _check_for_illness(trait, subject)


@DUE(*EXPOSURES, on="aftermath")
def _check_for_illness(trait: Trait, subject: Subject) -> Step | None:
    who, illness = subject.who, EXPOSURES[trait.rule]

    def reckon(play: Play) -> None:
        effects.end(play, who, trait.rule)
        credit(play, trait.rule)
        needs = Given.of(effect_of(trait)).needs or GREEN
        if not endures(play, who, "illness", needs) and illness not in who.effects:
            months = duration(play, who, "1d10", "months") if illness == MAJOR else 0
            effects.begin(play, who, Effect(illness, level=months))

    glowing = trait.rule == IRRADIATED and (level(subject, "radiation") or "decreasing:radiation" in who.effects)
    return None if glowing else reckon


@DUE(MAJOR, on="onset")
def _roll_length(trait: Trait, subject: Subject) -> Step | None:
    def roll_months(play: Play) -> None:
        effects.begin(play, subject.who, Effect(MAJOR, level=duration(play, subject.who, "1d10", "months")))

    return None if trait.level else roll_months


@TIMERS(MINOR, MAJOR)
def _count_time_ill(trait: Trait, subject: Subject) -> Timer:
    """Never due: it only counts how long they have been ill."""
    return Timer(lambda play, _: None, _TIME_ILL.format(trait.rule), timers.NEVER, order=WAKING)


@TIMERS(MINOR)
def _minor_course(trait: Trait, subject: Subject) -> Timer:
    figures = subject.figures(MINOR)
    rate = figures["times_faster_in_bed"] if flagged(subject, hooks.RESTING) else 1
    return Timer(lambda play, _: _recover(subject, MINOR, play), MINOR, figures["days"] * timers.DAY, rate=rate)


@TIMERS(MAJOR)
def _major_course(trait: Trait, subject: Subject) -> Timer:
    who, month = subject.who, subject.figures(MAJOR)["weeks_a_month"] * timers.WEEK

    def month_ends(play: Play, earlier: int) -> None:
        if wounds.ranks_left(play, who) > 0 and not endures(play, who, "illness"):
            wounds.lose_rank(play, who)
        if earlier + 1 < trait.level:
            return
        if wounds.ranks_left(play, who) > 0:
            _recover(subject, MAJOR, play)
        else:
            wounds.die(play, who)

    return Timer(month_ends, MAJOR, month, month)


DUE(MINOR, MAJOR, on="lifted")(lambda trait, subject: partial(_recover, subject, trait.rule))


def _recover(subject: Subject, illness: str, play: Play) -> None:
    who = subject.who
    turns = int(timers.progress(play.state, who, _TIME_ILL.format(illness)) * subject.figures(RECOVERING)["share"])
    effects.end(play, who, illness)
    if turns:
        timers.reset(play, who, RECOVERING)
        effects.begin(play, who, Effect(RECOVERING, extra=Convalescence(turns).stored()))
        play.tell(who, "case.illness.recovery", days=turns / timers.DAY, hours=turns // timers.HOUR)


@TIMERS(RECOVERING)
def _convalesce(trait: Trait, subject: Subject) -> Timer:
    turns = Convalescence.of(effect_of(trait)).turns
    return timers.expiry(subject.who, RECOVERING, turns, say("case.illness.recovered"))
