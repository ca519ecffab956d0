"""`twist`: paying Hero Points for a Plot Twist."""

from typing import Annotated

from longbox.engine.core.command import Command
from longbox.engine.core.names import ids
from longbox.engine.games.bash import RULEBOOK, purses
from longbox.engine.games.bash.commands.arguments import bash_ids, checked_reason
from longbox.engine.games.bash.downtime import sessions
from longbox.engine.games.bash.sides import principals
from longbox.engine.toolkit import GameState, Play, Refusal, say
from longbox.engine.verbs.parameters import Argument, Option
from longbox.engine.verbs.verb import plays


class Twist(Command, frozen=True, tag="twist"):
    who: tuple[str, ...]
    reason: str

    def decide(self, play: Play) -> None:
        if not self.who:
            raise Refusal("bash.twist.no-heroes")
        points = RULEBOOK.values(play.state, "plot-twist")["points"]
        for who in play.characters(self.who):
            sessions.award(play, who, purses.EARNED_POINTS, points, say("bash.twist.plot-twist", reason=self.reason))


@plays("Playing", "twist", example_options=["for=knockout gas"], rolls=True)
def twist(
    state: GameState,
    *names: Annotated[str, Argument("character", "Else every Hero.", optional=True)],
    reason: Annotated[str, Option("text", "What befalls them.", word="for")] = "",
) -> Command:
    """Pay 3 Hero Points each for a Plot Twist that allows no roll."""
    heroes = (who for who in principals(state) if sessions.is_player(state, who) and not who.secret)
    return Twist(bash_ids(state, names) if names else ids(heroes), checked_reason(reason))
