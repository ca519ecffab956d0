"""Running study and practice sessions, for a day or as a daily routine, and the daily limit on hours."""

from datetime import date, timedelta

from longbox.engine.core.calendar import DAY, HOUR, Duration, midnight
from longbox.engine.games.supermen import RULEBOOK, control, credit, study, training
from longbox.engine.games.supermen.charts import look_up
from longbox.engine.games.supermen.deeds import check_able
from longbox.engine.games.supermen.extras import PowerExtra
from longbox.engine.games.supermen.faculties import ABILITY, ATTRIBUTE, KNOWLEDGE, POWER, Faculty, faculties
from longbox.engine.games.supermen.hooks import BARRED, GATE, Acting, troubles_of
from longbox.engine.games.supermen.rolls import passes, slowed
from longbox.engine.games.supermen.scores import is_a, is_guest, mapping, point_multiplier, score
from longbox.engine.games.supermen.training import PRACTISING, STUDYING, Routine, routines
from longbox.engine.mechanics import effects, pools
from longbox.engine.mechanics.effects import DEAD
from longbox.engine.mechanics.tallies import Tally
from longbox.engine.toolkit import Character, Effect, GameState, Message, Play, Refusal, say

WORKED = Tally("minutes of study and practice", "day")


def daily_minutes(state: GameState, who: Character) -> int:
    figures, charisma = RULEBOOK.values(state, "daily-limit"), score(state, who, "charisma")
    charted = "square-chart-limit" in state.rules
    drive = look_up(state, "square", charisma) if charted else charisma - figures["charisma_less"]
    minutes = (drive + score(state, who, "newoen")) * HOUR // figures["divisor"]
    return max(0, min(DAY - figures["set_up_minutes"], minutes))


def work(play: Play, who: Character, faculty: Faculty, minutes: int, days: int) -> None:
    """Today's session and, with several `days`, a routine that the clock keeps up."""
    state, today = play.state, play.state.now.date()
    kind = STUDYING if faculty.kind == KNOWLEDGE else PRACTISING
    if DEAD in who.effects:
        raise Refusal("supermen.learning.dead", who=who.name)
    acting = Acting(state, who, faculty, work=True)
    check_able(play, acting)
    _check_limit(play, who, minutes)
    if days > 1 and f"{kind}:{faculty.name}" in who.effects:
        raise Refusal("supermen.learning.has-routine", who=who.name, kind=kind)
    if not (useful := _useful_minutes(play, acting, minutes)):
        return
    WORKED.add(play, who, minutes)
    set_up = RULEBOOK.values(state, "daily-limit")["set_up_minutes"]
    play.tell(who, f"supermen.sessions.{kind}", time=hours(minutes), name=faculty.title, set_up=set_up)
    _put_in(play, who, faculty, useful, today, today)
    if kind == STUDYING:
        study.tell_knowledge(play, who, faculty.name)
    if kind == PRACTISING or faculty.name in training.held(state, who, today):
        tell_training(play, who, faculty.name, today)
    if days > 1:
        ends = Duration(minutes=days * DAY).after(midnight(today))
        terms = Routine(minutes, today.toordinal()).stored()
        effects.begin(play, who, Effect(kind, faculty.name, until="time", ends=ends, extra=terms))


def check_trainable(play: Play, who: Character, faculty: Faculty) -> None:
    if faculty.kind == KNOWLEDGE:
        raise Refusal("supermen.learning.is-knowledge", faculty=faculty.name)
    if faculty.kind == ATTRIBUTE:
        play.forbid(who, "supermen.learning.is-attribute", faculty=faculty.title)
    if faculty.kind in (ABILITY, POWER) and is_a(who, "robot"):
        play.forbid(who, "supermen.learning.robot")
    if any(power.name == faculty.name and PowerExtra.of(power).item for power in who.sheet.powers):
        play.forbid(who, "supermen.learning.from-item", faculty=faculty.name)


def sessions(state: GameState, who: Character) -> list[tuple[Effect, Faculty]]:
    """Each routine, with what it works on."""
    known = faculties(state, who) if routines(who) else {}
    return [(routine, known[routine.detail]) for routine in routines(who) if routine.detail in known]


def keep_routines(play: Play, who: Character, start: date, end: date) -> None:
    """Each day's session is credited as the day begins."""
    for routine, faculty in sessions(play.state, who):
        first, last = start + timedelta(1), min(end, routine.ends.date() - timedelta(1)) if routine.ends else end
        if first <= last:
            _put_in(play, who, faculty, Routine.of(routine).minutes, first, last)


def keep_troubled_routines(play: Play, who: Character, day: date) -> None:
    """One day's sessions, each of which an insanity may stop or slow."""
    for routine, faculty in sessions(play.state, who):
        acting = Acting(play.state, who, faculty, work=True)
        if causes := BARRED.ask(troubles_of(play.state, who), acting):
            play.tell(who, "supermen.rolls.stopped", why=causes[0])
        elif useful := _useful_minutes(play, acting, Routine.of(routine).minutes):
            _put_in(play, who, faculty, useful, day, day)


def tell_training(play: Play, who: Character, name: str, today: date) -> None:
    points = training.held(play.state, who, today).get(name, 0)
    title = name.title() if name in who.stats else name
    play.tell(who, "supermen.learning.training", millionths=points, points=training.shown(points), title=title)


def hours(minutes: int) -> Message:
    whole, left = divmod(minutes, HOUR)
    return say("supermen.learning.duration", hours=whole, minutes=left)


def _useful_minutes(play: Play, acting: Acting, minutes: int) -> int:
    """How much of a session counts."""
    gates = GATE.ask(troubles_of(play.state, acting.who), acting)
    return int(minutes / slowed(gates)) if passes(play, gates) else 0


def _put_in(play: Play, who: Character, faculty: Faculty, minutes: int, first: date, last: date) -> None:
    state, days = play.state, (last - first).days + 1
    control.exercise(play, who, faculty, first, last)
    if faculty.kind == KNOWLEDGE:
        study.advance(play, who, faculty.name, minutes * days)
        if not control.rust(state, who, faculty.name, first):  # only going over old ground earns Training Points
            return
    rate = round(RULEBOOK.values(state, "practice")["points_an_hour"] * training.WHOLE)
    percent = point_multiplier(state, who)
    training.earn(play, who, faculty.name, days * (minutes * rate * percent // (HOUR * 100)), first, last)
    if percent != 100:
        credit(play, "experience")
    if is_guest(who) and not control.rust(state, who, faculty.name, last):
        points = training.draw(play, who, faculty.name, training.WHOLE, last)
        xp = points * mapping(state, who)["xp_a_training_point"]
        pools.gain(play, who, "xp", xp, say("supermen.learning.practice"))


def _check_limit(play: Play, who: Character, minutes: int) -> None:
    state = play.state
    older = [each for each in map(Routine.of, routines(who)) if each.since < state.now.date().toordinal()]
    done = WORKED.get(state, who) + sum(each.minutes for each in older)
    if done + minutes > (limit := daily_minutes(state, who)):
        play.forbid(who, "supermen.learning.daily-limit", limit=hours(limit), done=hours(done) if done else None)
