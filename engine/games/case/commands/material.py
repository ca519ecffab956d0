"""`material`: testing an object against fire, heat or cold."""

from typing import Annotated

from longbox.engine.core.command import Command
from longbox.engine.core.games import games_at
from longbox.engine.games.case import RULEBOOK, materials
from longbox.engine.games.case.ranks import ladder
from longbox.engine.toolkit import GameState, Play, Refusal
from longbox.engine.verbs.parameters import Argument, Option, flag
from longbox.engine.verbs.verb import plays


class Material(Command, frozen=True, tag="material"):
    strength: int
    ice: bool = False
    hazards: dict[str, int] = {}  # empty for the scene's

    def decide(self, play: Play) -> None:
        if not any(each.system == "case" for each in games_at(play.state)):
            raise Refusal("case.materials.not-played")
        hazards = self.hazards or materials.surroundings(play.state)
        if not hazards:
            raise Refusal("case.materials.no-hazard")
        materials.test_object(play, self.strength, hazards, ice=self.ice)


@plays("Playing", "material good", example_options=["fire=remarkable"], rolls=True)
def material(
    state: GameState,
    strength: Annotated[str | int, Argument("text", "Its material strength, or `ice`.", "RANK")],
    *,
    ice: Annotated[bool, flag("It is ice of that strength.")] = False,
    fire: Annotated[str | int, Option("text", "In place of the scene's hazards.", "RANK")] = "",
    heat: Annotated[str | int, Option("text", "Likewise.", "RANK")] = "",
    cold: Annotated[str | int, Option("text", "Likewise.", "RANK")] = "",
) -> Command:
    """CASE: test an object against fire, heat or cold."""
    natural = str(strength).lower() == "ice"
    rank = ladder(state).named(str(RULEBOOK.values(state, "ice")["usual"] if natural else strength))
    given = zip(materials.HAZARDS, map(str, (fire, heat, cold)), strict=True)
    return Material(rank, ice or natural, {name: ladder(state).named(text) for name, text in given if text})
