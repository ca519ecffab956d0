"""`next` and `hold`: going to the next turn (panel) of a fight, and delaying one."""

from typing import Annotated, ClassVar

from longbox.engine.core.command import Command
from longbox.engine.core.names import everyone
from longbox.engine.core.play import Play
from longbox.engine.mechanics import fights
from longbox.engine.mechanics.stored_commands import Next
from longbox.engine.verbs.parameters import Argument, flag
from longbox.engine.verbs.verb import SeatMay, plays
from longbox.projections.state import GameState


@plays("Playing", "next", rolls=True, follows_play=True, seat=SeatMay("with-the-panel"))
def next(
    state: GameState,
    name: Annotated[
        str,
        Argument("character", "Whoever now takes a held panel, or a Hero who goes before one of the same priority."),
    ] = "",
) -> Command:
    """Go to the next panel, running whatever is due."""
    return Next(everyone(state, name)[0].id if name else "")


class Hold(Command, frozen=True, tag="hold"):
    aside: ClassVar[bool] = True
    last: bool = False

    def decide(self, play: Play) -> None:
        fights.hold(play, last=self.last)


@plays("Playing", "hold", rolls=True, follows_play=True, seat=SeatMay("with-the-panel", ("last",)))
def hold(state: GameState, *, last: Annotated[bool, flag("Take it when everyone else has acted.")] = False) -> Command:
    """Hold this panel, to take it later in the page."""
    return Hold(last)
