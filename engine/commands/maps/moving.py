"""`place` and `move`: putting characters on the map and moving them."""

from typing import Annotated

from longbox.engine.core.command import Command
from longbox.engine.core.names import everyone, ids
from longbox.engine.maps.placing import Move, Place, check_map, nearest_on_foot
from longbox.engine.maps.squares import aims_named, square_named
from longbox.engine.mechanics.effects import standing
from longbox.engine.verbs.parameters import Actor, Argument, Names, Option, flag
from longbox.engine.verbs.verb import SeatMay, plays
from longbox.events.refusal import Refusal
from longbox.projections.state import GameState

SQUARE = "X,Y or X,Y,Z; C7 as on a battle mat; or a named spot."


@plays("Playing", "place Ember 3,4", extras=("dice", "force"), needs_part="positions")
def place(
    state: GameState,
    *names: Names,
    square: Annotated[str, Argument("text", SQUARE, "SQUARE", required=True, unless="off", signed=True)] = "",
    off: Annotated[bool, flag("Take them off the map; name no square.")] = False,
) -> Command:
    """Put characters on the map, at no cost. Several spread out from the square."""
    return Place(ids(everyone(state, *names)), () if off else square_named(state, square))


@plays(
    "Playing",
    "move Ember 6,4",
    extras=("dice", "mods", "force"),
    needs_part="positions",
    seat=SeatMay("in-turn", ("to", "by", "part_way", "dice")),
)
def move(
    state: GameState,
    name: Actor,
    square: Annotated[str, Argument("text", SQUARE, "SQUARE", required=True, unless="to", signed=True)] = "",
    *,
    to: Annotated[str, Option("character", "In place of a square: to within reach of them.")] = "",
    by: Annotated[str, Option("text", "Such as run, fly or jump; else the way that suits.", "WAY")] = "",
    part_way: Annotated[bool, flag("If it is too far, go as far as one move does.")] = False,
) -> Command:
    """Move by the shortest way round walls, within what the panel allows. Copies named together each move."""
    if bool(square) == bool(to):
        raise Refusal("map.one-place")
    check_map(state)
    group = everyone(state, name)
    movers = [who for who in group if standing(who) and who.position] or group[:1]
    aim = nearest_on_foot(state, movers[0], aims_named(state, to or square, movers[0]))
    return Move(ids(movers), aim, by[:40], part_way)
