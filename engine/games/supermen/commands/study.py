"""`study` and `practice`: raising a Knowledge Score, earning Training Points, and regaining Percent Control."""

from typing import Annotated

from longbox.engine.core import limits
from longbox.engine.core.command import Command
from longbox.engine.core.names import everyone, ids
from longbox.engine.games.supermen.guests import LIFE_COURSE, covered, session_minutes
from longbox.engine.toolkit import GameState, Play, Refusal, say
from longbox.engine.verbs.parameters import Argument, Misuse, Name, Names, Option, flag
from longbox.engine.verbs.verb import plays

_SESSION = "One day's session, such as 3h or 90m."
Days = Annotated[int, Option("number", "Keep it up for N days as `time` passes.")]


class Study(Command, frozen=True, tag="study"):
    who: tuple[str, ...]
    area: str
    minutes: int
    days: int = 1
    hours_a_point: int | None = None
    like: str = ""
    helped_by: str = ""

    def decide(self, play: Play) -> None:
        for who in covered(play, self.who):
            from longbox.engine.games.supermen import learning, study

            area = study.area_named(play.state, who, self.area)
            known = study.take_up(play, who, area, hours=self.hours_a_point, like=self.like, helped_by=self.helped_by)
            learning.work(play, who, known, self.minutes, self.days)


@plays("Between fights", "study Wren Biology 3h", example_options=["days=30"], rolls=True, lent_by_rule=LIFE_COURSE)
def study(
    state: GameState,
    name: Name,
    *others: str,
    area: Annotated[str, Argument("text", "A knowledge area, known or new.", "AREA")],
    length: Annotated[str | int, Argument("text", _SESSION, "LENGTH")],
    days: Days = 1,
    hours_a_point: Annotated[int | None, Option("number", "The area's Learning Time.")] = None,
    like: Annotated[str, Option("text", "It takes as long to learn as this one.", "AREA")] = "",
    helped_by: Annotated[str, Option("ability", "Average Learning with this.", "ABILITY")] = "",
) -> Command:
    """Raise a Knowledge Score (life-course rules)."""
    minutes, area = session_minutes(length, days), limits.name(area, say("supermen.study.the-area"))
    if hours_a_point is not None:
        limits.number(hours_a_point, say("supermen.study.the-learning-time"), 1)
        if like:
            raise Refusal("supermen.study.one-learning-time")
    like, helped_by = (limits.text(text, say("limits.the-name"), limits.NAME_LENGTH) for text in (like, helped_by))
    return Study(ids(everyone(state, name, *others)), area, minutes, days, hours_a_point, like, helped_by)


class Practice(Command, frozen=True, tag="practice"):
    who: tuple[str, ...]
    what: str
    minutes: int = 0  # none when a point goes on Percent Control instead
    days: int = 1

    def decide(self, play: Play) -> None:
        for who in covered(play, self.who):
            from longbox.engine.games.supermen import faculties, growth, learning

            faculty = faculties.faculty_named(play.state, who, self.what)
            if self.minutes:
                learning.check_trainable(play, who, faculty)
                learning.work(play, who, faculty, self.minutes, self.days)
            else:
                growth.regain_control(play, who, faculty)


@plays("Between fights", "practice Wren strength 2h", example_options=["days=30"], rolls=True, lent_by_rule=LIFE_COURSE)
def practice(
    state: GameState,
    name: Name,
    *others: str,
    what: Annotated[str, Argument("ability", "An ability, power or skill.", "WHAT", entries=("power",))],
    length: Annotated[str | int, Argument("text", _SESSION, "LENGTH")] = "",
    days: Days = 1,
    control: Annotated[bool, flag("Instead, spend a point on Percent Control.")] = False,
) -> Command:
    """Earn Training Points (life-course rules)."""
    if control == (length != "") or (control and days != 1):
        raise Misuse("supermen.study.length-or-control")
    minutes = 0 if control else session_minutes(length, days)
    return Practice(ids(everyone(state, name, *others)), limits.name(what), minutes, days)


@plays(rolls=True)
def practice_control(state: GameState, *names: Names, what: str) -> Command:
    """Spend a Training Point on Percent Control in something rusty or new."""
    return Practice(ids(everyone(state, *names)), limits.name(what))
