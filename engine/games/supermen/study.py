"""Knowledge Scores: the hours that a point takes in each area, and how fast a character learns."""

from bisect import bisect_right
from collections.abc import Iterable

from longbox.engine.core.calendar import HOUR
from longbox.engine.core.limits import NUMBER
from longbox.engine.core.names import choice, matching, pick, squash
from longbox.engine.games.supermen import ABILITIES, RULEBOOK, control, credit
from longbox.engine.games.supermen.faculties import BEGUN, KNOWLEDGE, STUDIED, Faculty, faculties, knowledge
from longbox.engine.games.supermen.scores import score
from longbox.engine.mechanics.accrual import accrue
from longbox.engine.mechanics.tallies import Tally
from longbox.engine.toolkit import Character, GameState, Play, Refusal, say

HOURS, HELPED_BY = Tally("hours:{}"), Tally("helped by:{}")  # what the Narrator said about an area
PROGRESS = Tally("progress:{}")  # towards its next point


def area_named(state: GameState, who: Character, text: str) -> str:
    """One that they know, or else a new one."""
    known = {area: area for area in knowledge(state, who)}
    known |= {name: name for name in faculties(state, who) if squash(name) == squash(text)}
    if matching(text, known):
        return pick(text, known, say("supermen.study.area"))
    return text.title() if text.islower() else text


def take_up(play: Play, who: Character, area: str, *, hours: int | None, like: str, helped_by: str) -> Faculty:
    """Note how the area is learned, if that is said or not yet known."""
    state = play.state
    if (own := faculties(state, who).get(area)) and own.kind != KNOWLEDGE:
        raise Refusal("supermen.study.not-knowledge", name=own.title)
    if like and not (hours := learning_time(state, who, like)):
        raise Refusal("supermen.study.like-unknown", like=like)
    if hours:
        HOURS.of(area).set(play, who, hours)
    elif not learning_time(state, who, area):
        raise Refusal("supermen.study.no-time", area=area)
    if helped_by:
        ability = choice(helped_by, ABILITIES, say("supermen.study.ability"))
        HELPED_BY.of(area).set(play, who, ABILITIES.index(ability) + 1)
    BEGUN.of(area).set(play, who, 1)
    control.neglect(play, who, area, state.now.date())
    return Faculty(KNOWLEDGE, area, knowledge(state, who)[area])


def learning_time(state: GameState, who: Character, area: str) -> int:
    """Hours a point, or 0 when unknown. American History takes as long as History."""
    times: dict[str, int] = RULEBOOK.values(state, "learning-times")["hours"] | HOURS.by_subject(state, who)
    return times.get(_closest(area, times), 0)


def speed(state: GameState, who: Character, area: str) -> int:
    """The inverse of the Learning Modifier, as a percentage."""
    helpers: dict[str, str] = RULEBOOK.values(state, "learning-times")["helped_by"]
    said = HELPED_BY.of(area).get(state, who)
    helper = ABILITIES[said - 1] if said else helpers.get(_closest(area, helpers))
    learning = score(state, who, "learning")
    if helper in ABILITIES:
        learning = (learning + score(state, who, helper)) // 2
    modifiers = RULEBOOK.values(state, "learning-modifier")
    row = min(bisect_right(modifiers["learning_from"], learning), len(modifiers["speed_percent"]))
    return modifiers["speed_percent"][max(0, row - 1)]


def advance(play: Play, who: Character, area: str, minutes: int) -> None:
    """Hours short of a whole point are kept for next time."""
    state = play.state
    a_point = learning_time(state, who, area) * HOUR * 100
    if a_point:
        gained = accrue(play, who, PROGRESS.of(area), minutes * speed(state, who, area), a_point, NUMBER * NUMBER)
        STUDIED.of(area).add(play, who, gained)


def tell_knowledge(play: Play, who: Character, area: str) -> None:
    state = play.state
    level, pace = knowledge(state, who)[area], learning_time(state, who, area) * 100 / speed(state, who, area)
    printed = (score(state, who, "learning"), speed(state, who, area)) == (18, 500)
    if _closest(area, RULEBOOK.values(state, "learning-times")["hours"]) not in ("", "biology"):
        credit(play, "learning-times")
    play.tell(who, "supermen.study.knowledge", area=area, pace=pace, house=not printed, score=level)


def _closest(area: str, known: Iterable[str]) -> str:
    """The longest of `known` that the area's name ends with."""
    words = area.split()
    spelt = {squash(name): name for name in known}
    endings = (squash("".join(words[first:])) for first in range(len(words)))
    return next((spelt[ending] for ending in endings if ending in spelt), "")
