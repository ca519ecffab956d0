"""`scene` and `time`: cutting to a new scene, and advancing the campaign's clock."""

from typing import Annotated

from longbox.engine.core import limits
from longbox.engine.core.calendar import Duration
from longbox.engine.core.command import Command
from longbox.engine.core.play import Play
from longbox.engine.mechanics import amounts, clock, effects, fights
from longbox.engine.verbs.parameters import Argument, Title
from longbox.engine.verbs.verb import plays
from longbox.events.message import say
from longbox.projections.state import GameState


class Scene(Command, frozen=True, tag="scene"):
    title: str

    def decide(self, play: Play) -> None:
        fights.end_scene(play)
        play.tell(play.state.narrator, "sessions.scene", title=self.title)


@plays("Between fights", 'scene "The harbour master\'s office"', rolls=True)
def scene(state: GameState, title: Title = "") -> Command:
    """End the scene and begin the next: effects expire and charges refresh."""
    return Scene(limits.text("" if title == "end" else title, say("sessions.title"), 200))


class Time(Command, frozen=True, tag="time"):
    length: Duration
    amount_dice: str = ""  # how many times that length

    def decide(self, play: Play) -> None:
        pass_time(play, self.length.times(amounts.rolled(play, self.amount_dice, least=1) if self.amount_dice else 1))


@plays("Between fights", "time 3h", rolls=True)
def time(
    state: GameState,
    length: Annotated[
        str, Argument("text", "In m, h, d, w, mo or y; or dice and a unit, as in 1d6 hours.", "LENGTH", joined=True)
    ],
) -> Command:
    """Advance the clock: healing, durations and birthdays. Any fight ends."""
    return Time(*amounts.length_of_time(length))


def pass_time(play: Play, length: Duration) -> None:
    state = play.state
    if state.fight:
        fights.finish(play)
    end = length.after(state.now)
    effects.end_all(play, lambda effect: effect.until == "page", say("effects.time-up"))
    # The clock stops wherever an effect ends, since what follows may heal at another rate.
    while (start := state.now) < end:
        held = [effect for who in (state.narrator, *state.characters.values()) for effect in who.effects.values()]
        stops = [ends for ends, _, effect in clock.timed(state) if effect.until == "time" and ends > start]
        if any(effect.until in ("scene", "day") for effect in held):
            stops.append(Duration(minutes=24 * 60).after(start).replace(hour=0, minute=0))
        stop = min([end, *stops])
        clock.move_to(play, stop)
        clock.end_timed(play)
        if stop.date() > start.date():
            effects.end_span(play, "scene")
            effects.end_span(play, "day")
