"""Percent Control: powers and skills going rusty from disuse, and being unfamiliar when new.

Only the day of last use and the points regained are stored. The rest follows from the date, so it cannot matter in
what steps the clock moved.
"""

from collections.abc import Collection
from datetime import date

from longbox.engine.core.calendar import add_months, midnight, months_old
from longbox.engine.games.supermen import RULEBOOK
from longbox.engine.games.supermen.charts import look_up
from longbox.engine.games.supermen.faculties import (
    ABILITY,
    ATTRIBUTE,
    NEW_USE,
    POWER,
    TRIED,
    ZERO_GRAVITY,
    Faculty,
    faculties,
    learned,
)
from longbox.engine.mechanics.tallies import Tally
from longbox.engine.toolkit import Character, GameState, Play

FULL = 100
USED = Tally("used:{}")  # the day of last use, as an ordinal
REGAINED = Tally("regained:{}")


def control(state: GameState, who: Character, faculty: Faculty, today: date | None = None) -> int:
    lost = rust(state, who, faculty.name, today or state.now.date())
    if faculty.name == ZERO_GRAVITY:
        lost = FULL - RULEBOOK.values(state, "percent-control")["zero_gravity"]
    elif faculty.kind == NEW_USE:
        lost = FULL - RULEBOOK.values(state, "percent-control")["new_use"]
    return max(0, min(FULL, FULL - lost + REGAINED.of(faculty.name).get(state, who)))


def rust(state: GameState, who: Character, name: str, today: date) -> int:
    if not (used := USED.of(name).get(state, who)):
        return 0
    since = date.fromordinal(used)
    if midnight(today) <= add_months(midnight(since), RULEBOOK.values(state, "percent-control")["months_of_grace"]):
        return 0
    return look_up(state, "sphere", months_old(since, midnight(today)))


def shortfalls(state: GameState, who: Character, today: date | None = None) -> dict[str, int]:
    """Everything that is below full control, but for zero gravity, which most never meet."""
    found = {name: control(state, who, each, today) for name, each in faculties(state, who).items()}
    return {name: percent for name, percent in found.items() if percent < FULL and name != ZERO_GRAVITY}


def watch(play: Play, who: Character, today: date, skipping: Collection[str] = ()) -> None:
    """Start the count of disuse for each power, skill and knowledge area that has none yet."""
    for faculty in learned(play.state, who):
        if faculty.name not in skipping and (faculty.level or faculty.kind != POWER):
            neglect(play, who, faculty.name, today)


def is_watched(state: GameState, who: Character, name: str) -> bool:
    return bool(USED.of(name).get(state, who))


def neglect(play: Play, who: Character, name: str, since: date) -> None:
    if not is_watched(play.state, who, name):
        USED.of(name).set(play, who, since.toordinal())


def exercise(play: Play, who: Character, faculty: Faculty, first: date, last: date | None = None) -> None:
    """Use on these days keeps rust away, but does not stop it once it has begun."""
    if is_watched(play.state, who, faculty.name) and not rust(play.state, who, faculty.name, first):
        _refresh(play, who, faculty, last or first)


def try_out(play: Play, who: Character, name: str, start: int) -> None:
    TRIED.of(name).set(play, who, 1)
    REGAINED.of(name).set(play, who, start - RULEBOOK.values(play.state, "percent-control")["new_use"])


def regain(play: Play, who: Character, faculty: Faculty) -> None:
    state = play.state
    REGAINED.of(faculty.name).add(play, who, RULEBOOK.values(state, "percent-control")["a_point"])
    percent = control(state, who, faculty)
    play.tell(who, "supermen.control.control", control=percent, name=faculty.title)
    if percent == FULL and faculty.kind != NEW_USE:
        REGAINED.of(faculty.name).set(play, who, 0)
        _refresh(play, who, faculty, state.now.date())


def _refresh(play: Play, who: Character, faculty: Faculty, today: date) -> None:
    """An ability counts as in daily use until the Narrator says otherwise."""
    daily = faculty.kind in (ABILITY, ATTRIBUTE)
    USED.of(faculty.name).set(play, who, 0 if daily else today.toordinal())
