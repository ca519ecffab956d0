"""`call`: asking players to roll a check, which appears on their phones."""

from typing import Annotated, ClassVar

from longbox.engine.core import limits
from longbox.engine.core.command import Command
from longbox.engine.core.games import game_of
from longbox.engine.core.names import everyone, ids
from longbox.engine.core.play import Play
from longbox.engine.mechanics import called_rolls
from longbox.engine.verbs.parameters import Argument, Names, Option
from longbox.engine.verbs.verb import plays
from longbox.events.message import say
from longbox.projections.state import GameState


class CallForRoll(Command, frozen=True, tag="call"):
    aside: ClassVar[bool] = True
    who: tuple[str, ...]
    ability: str
    vs: tuple[int, ...] = ()

    def decide(self, play: Play) -> None:
        for who in play.characters(self.who):
            called_rolls.call(play, who, called_rolls.Called(self.ability, self.vs))


@plays("Playing", "call Ember mind", example_options=["vs=20"])
def call(
    state: GameState,
    *names: Names,
    ability: Annotated[str, Argument("ability", "A stat or skill.")],
    vs: Annotated[int | None, Option("number", "The difficulty, which the players see.")] = None,
) -> Command:
    """Call for a check. It appears on the players' phones, and they may roll it out of turn."""
    rollers = everyone(state, *names)
    named = game_of(*rollers).checks.ability_named(state, rollers[0], ability)
    tiers = () if vs is None else (limits.number(vs, say("rolling.difficulty"), -limits.NUMBER),)
    return CallForRoll(ids(rollers), named, tiers)
