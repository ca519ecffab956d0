"""Timers that count turns until a check falls due or an effect ends.

A fight and the clock both run this.
"""

from collections.abc import Sequence

from longbox.engine.core import calendar
from longbox.engine.games.case.gather import gather, traits_of
from longbox.engine.games.case.hooks import TIMERS, Subject, Timer
from longbox.engine.mechanics import effects
from longbox.engine.mechanics.effects import DEAD
from longbox.engine.mechanics.tallies import Tally
from longbox.engine.toolkit import Character, GameState, Message, Play

MINUTE = 10  # a turn is six seconds
HOUR, DAY, WEEK = (MINUTE * minutes for minutes in (calendar.HOUR, calendar.DAY, calendar.WEEK))
NEVER = 10**12
PROGRESS = Tally("turns {}")  # for each named timer


def running(state: GameState, who: Character, *, in_the_scene: bool = True) -> list[Timer]:
    if DEAD in who.effects:
        return []
    traits = traits_of(state, who) if in_the_scene else gather(state, who, in_the_scene=False)
    return sorted(TIMERS.ask(traits, Subject(state, who)), key=lambda timer: timer.order)


def turns_until_due(state: GameState, who: Character, timer: Timer) -> int:
    if not timer.name:
        return 1
    done = progress(state, who, timer.name)
    due = timer.first + max(1, timer.every) * _times_due(timer, done)
    return max(1, -((done - due) // max(1, timer.rate)))


def advance(play: Play, who: Character, timers: Sequence[Timer], turns: int) -> None:
    """`turns` must not pass the next moment at which one of them is due."""
    forget_all_but(play, who, timers)
    for timer in timers:
        if DEAD in who.effects:
            return
        nth = _times_due(timer, progress(play.state, who, timer.name))
        if timer.name:
            PROGRESS.of(timer.name).add(play, who, turns * max(1, timer.rate))
        if not timer.name or _times_due(timer, progress(play.state, who, timer.name)) > nth:
            _fire(play, timer, nth)


def expiry(who: Character, key: str, turns: int, reason: Message) -> Timer:
    """A timer that ends an effect, and is named after it."""
    return Timer(lambda play, _: effects.end(play, who, key, reason), key, turns)


def forget_all_but(play: Play, who: Character, timers: Sequence[Timer]) -> None:
    """A timer that has stopped starts from nothing next time."""
    for name in PROGRESS.by_subject(play.state, who):
        if all(timer.name != name for timer in timers):
            reset(play, who, name)


def progress(state: GameState, who: Character, name: str) -> int:
    return PROGRESS.of(name).get(state, who)


def reset(play: Play, who: Character, name: str) -> None:
    PROGRESS.of(name).set(play, who, 0)


def _fire(play: Play, timer: Timer, nth: int) -> None:
    play.caused_by(timer.rule, lambda play: timer.step(play, nth))


def _times_due(timer: Timer, done: int) -> int:
    first = max(1, timer.first)
    return 0 if done < first else 1 + (done - first) // max(1, timer.every)
