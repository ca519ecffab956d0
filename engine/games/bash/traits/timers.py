"""Running traits' steps at a moment such as a new page or a scene's end, and when a timed effect runs out."""

from collections.abc import Callable
from datetime import datetime

from longbox.engine.core.lifetimes import ends_at
from longbox.engine.games.bash.traits.gather import traits_of
from longbox.engine.games.bash.traits.hooks import DEADLINE, DUE, TIME
from longbox.engine.games.bash.traits.questions import Moment, Stretch, Subject
from longbox.engine.rulebook.hooks import Trait, effect_of
from longbox.engine.toolkit import Character, Effect, Play, Step


def due(play: Play, who: Character, moment: Moment) -> None:
    if who.id in play.state.characters and DUE.answers(traits := traits_of(play.state, who), moment):
        play.follow(DUE.ask(traits, Subject(play.state, who), moment))


def at_its_end(rule: str, expire: Callable[[Play, Character, Effect], object]) -> None:
    """Stop the clock when this effect ends, and call `expire`. With no end time, it never does."""

    @DEADLINE(rule)
    def end_time(trait: Trait, stretch: Stretch) -> datetime | None:
        return ends_at(stretch.state, effect_of(trait))

    @TIME(rule)
    def expires(trait: Trait, stretch: Stretch) -> Step | None:
        ends = end_time(trait, stretch)
        return runs_out(trait, stretch) if ends and ends <= stretch.end and not stretch.state.fight else None

    @DUE(rule, on="time-up")  # in a fight, which counts seconds
    def runs_out(trait: Trait, subject: Subject) -> Step:
        return lambda play: expire(play, subject.who, effect_of(trait))
