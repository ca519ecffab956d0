"""Training Points: earning them by practice, their fading, and drawing on them."""

from datetime import date

from longbox.engine.games.supermen import RULEBOOK
from longbox.engine.mechanics.tallies import Tally
from longbox.engine.toolkit import Character, Effect, Extra, GameState, Play

WHOLE = 1_000_000  # points are tallied in millionths, so that sums are exact
TRAINING = Tally("training:{}")
PRACTISED = Tally("practised:{}")  # the last day of practice, as an ordinal
BANKED = Tally("banked:{}")  # points that do not fade
STUDYING, PRACTISING = "studying", "practising"


class Routine(Extra, frozen=True):
    minutes: int = 0  # a day
    since: int = 0  # its first day, as an ordinal


def routines(who: Character) -> list[Effect]:
    return [each for each in who.effects.values() if each.name in (STUDYING, PRACTISING) and Routine.of(each).minutes]


def practised(state: GameState, who: Character, name: str, today: date) -> int:
    figures = RULEBOOK.values(state, "practice")
    idle = today.toordinal() - PRACTISED.of(name).get(state, who) - figures["days_of_grace"]
    faded = max(0, idle) * round(figures["points_lost_a_day"] * WHOLE)
    return max(0, TRAINING.of(name).get(state, who) - faded)


def held(state: GameState, who: Character, today: date) -> dict[str, int]:
    names = (*TRAINING.by_subject(state, who), *BANKED.by_subject(state, who))
    found = {name: practised(state, who, name, today) + BANKED.of(name).get(state, who) for name in names}
    return {name: points for name, points in found.items() if points}


def earn(play: Play, who: Character, name: str, points: int, first: date, last: date) -> None:
    """Add the points of practice on every day from `first` to `last`."""
    TRAINING.of(name).set(play, who, practised(play.state, who, name, first) + points)
    PRACTISED.of(name).set(play, who, last.toordinal())


def draw(play: Play, who: Character, name: str, most: int, today: date) -> int:
    """Use up to `most` whole points, those that would fade first. Return how many."""
    points = min(most, held(play.state, who, today).get(name, 0) // WHOLE)
    fading = min(points * WHOLE, practised(play.state, who, name, today))
    TRAINING.of(name).add(play, who, -fading)
    BANKED.of(name).add(play, who, fading - points * WHOLE)
    return points


def shown(points: int) -> str:
    return f"{points // (WHOLE // 1000) / 1000:g}"
