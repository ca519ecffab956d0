"""What `time` does: growing up, healing, study routines, rust, and the daily saves that insanities call for."""

from datetime import datetime

from longbox.engine.core.calendar import MINUTE
from longbox.engine.games.supermen import RULEBOOK, control, credit, growing, learning, study, training
from longbox.engine.games.supermen.checks import RECOGNITION
from longbox.engine.games.supermen.extras import SheetExtra
from longbox.engine.games.supermen.faculties import knowledge
from longbox.engine.games.supermen.harm import recover
from longbox.engine.games.supermen.hooks import TERROR
from longbox.engine.games.supermen.sanity import insanity
from longbox.engine.games.supermen.sanity.days import Days, has_daily_saves
from longbox.engine.games.supermen.scores import is_guest
from longbox.engine.mechanics import healing
from longbox.engine.mechanics.clock import is_fighting
from longbox.engine.mechanics.effects import DEAD
from longbox.engine.toolkit import Character, Message, Play, say


def time_passes(play: Play, who: Character, start: datetime, end: datetime) -> None:
    if DEAD in who.effects:
        return
    state, days = play.state, (start.date(), end.date())
    known, trained = knowledge(state, who), training.held(state, who, days[0])
    rusty, since = control.shortfalls(state, who, days[0]), start
    daily = Days(play, who, start, end) if TERROR in state.rules and has_daily_saves(state, who) else None
    if not is_guest(who):
        for moment, aged in growing.steps(state, who, start, end):
            _live(play, who, since, moment, daily)
            since, changed = moment, aged.stats != who.aged
            arrived = any(not who.aged[name] and aged.stats.get(name, 1) for name in who.aged)
            play.emit(aged)
            if changed:
                growing.credit_chart(play, who)
                growing.fit_dp(play, who)
            if arrived:
                control.watch(play, who, moment.date())
    _live(play, who, since, end, daily)
    for area, level in knowledge(state, who).items():
        if level != known[area]:
            study.tell_knowledge(play, who, area)
    if days[0] != days[1]:
        _report(play, who, end, trained, rusty)
    _remind_of_recognition(play, who, start, end)
    if TERROR in state.rules:
        insanity.surface(play, who, end)


def _live(play: Play, who: Character, start: datetime, end: datetime, daily: Days | None) -> None:
    if who.hits < who.sheet.hits and not is_guest(who) and not is_fighting(play.state, who):
        before = who.hits
        healing.rest(play, who, (end - start) // MINUTE, RULEBOOK.values(play.state, "natural-healing"))
        if who.hits > before:
            recover(play, who)
    if daily:
        daily.live(start.date(), end.date())
    elif who.effects:
        learning.keep_routines(play, who, start.date(), end.date())


def _report(play: Play, who: Character, end: datetime, trained: dict[str, int], rusty: dict[str, int]) -> None:
    state, today = play.state, end.date()
    held = training.held(state, who, today)
    for name in dict.fromkeys((*trained, *held)):
        if held.get(name) != trained.get(name):
            learning.tell_training(play, who, name, today)
    now_rusty = control.shortfalls(state, who, today)
    worse = [f"{name} {percent}%" for name, percent in now_rusty.items() if percent < rusty.get(name, control.FULL)]
    if worse:
        play.tell(who, Message("supermen.clock.rust", {**now_rusty, "worse": tuple(worse)}))
        credit(play, "action-charts")


def _remind_of_recognition(play: Play, who: Character, start: datetime, end: datetime) -> None:
    every = RULEBOOK.values(play.state, RECOGNITION)["months_between_reviews"]
    first, last = ((moment.year * 12 + moment.month - 1) // every for moment in (start, end))
    reminder = say("supermen.clock.review")
    if SheetExtra.of(who.sheet).recognition and first != last and reminder not in play.notices:
        play.notices.append(reminder)
