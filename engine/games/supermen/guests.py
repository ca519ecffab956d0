"""Checking that another game's character may use the life-course commands, and reading a study session's length.

It loads none of Men & Supermen, so that a refusal costs nothing.
"""

from collections.abc import Iterable

from longbox.engine.core import limits
from longbox.engine.core.calendar import DAY, HOUR, duration
from longbox.engine.core.games import game_of
from longbox.engine.games.supermen import SYSTEM
from longbox.engine.toolkit import Character, GameState, Play, Refusal, say

LIFE_COURSE = "life-course"
LONGEST_ROUTINE = 36_500  # days


def check_covered(state: GameState, who: Character) -> Character:
    game = game_of(who)
    if game.system != SYSTEM:
        if LIFE_COURSE not in game.rulebook:
            raise Refusal("supermen.guests.no-rules", who=who.name, game=game.title)
        if LIFE_COURSE not in state.rules:
            raise Refusal("supermen.guests.rules-off", who=who.name, game=game.title, rule=LIFE_COURSE)
    return who


def covered(play: Play, several: Iterable[str]) -> list[Character]:
    return [check_covered(play.state, who) for who in play.characters(several)]


def session_minutes(length: str | int, days: int) -> int:
    """A bare number is hours."""
    limits.number(days, say("supermen.guests.the-days"), 1, LONGEST_ROUTINE)
    text = str(length).strip()
    whole, point, fraction = text.removesuffix("h").partition(".")
    if whole.isdecimal() and len(text) < 10 and (fraction.isdecimal() or not point):
        minutes = round(float(text.removesuffix("h")) * HOUR)
    else:
        typed = duration(text)
        minutes = typed.minutes + typed.months * 31 * DAY
    if not 0 < minutes <= DAY:
        raise Refusal("supermen.guests.session-length")
    return minutes
