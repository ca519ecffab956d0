"""`wall`, `door`, `map load`, `map spot`, `map roof` and `map clear`: the verbs that change the map."""

from functools import partial
from pathlib import Path
from typing import Annotated

from longbox.engine.core import limits
from longbox.engine.core.command import Command
from longbox.engine.maps.building import BuildWall, ClearMap, DrawMap, NameSpot, RemoveWall, SetDoor, door_near
from longbox.engine.maps.placing import check_map, material_named
from longbox.engine.maps.squares import aims_named, position_of, spot_name, square_named
from longbox.engine.verbs.parameters import Argument, Option, flag
from longbox.engine.verbs.verb import plays
from longbox.events.message import say
from longbox.events.places import UNIT, Wall
from longbox.events.refusal import Refusal
from longbox.projections.state import GameState

Corner = Annotated[str, Argument("text", "X,Y is the top left corner of square X,Y.", "CORNER", signed=True)]
Square = Annotated[str, Argument("text", shown_as="SQUARE", signed=True)]
Material = Annotated[str, Option("text", "Such as wood or concrete. A wall with none never breaks.", "M")]


@plays("Playing", "wall 5,0 5,8", example_options=["material=concrete"], extras=("force",), needs_part="positions")
def wall(
    state: GameState,
    start: Corner,
    end: Corner,
    *,
    material: Material = "",
    height: Annotated[int | None, Option("number", "In squares; else too high to get over.")] = None,
    door: Annotated[bool, flag("It is a door, and closed.")] = False,
    remove: Annotated[bool, flag("Take away whatever lies along this line.")] = False,
) -> Command:
    """Draw a wall on the map, from corner to corner."""
    check_map(state)
    one, other = square_named(state, start), square_named(state, end)
    if one[2:] or other[2:]:
        raise Refusal("map.corner-height")
    if one == other:
        raise Refusal("map.no-length")
    x1, y1, x2, y2 = (each * UNIT for each in (*one, *other))
    line = Wall(x1, y1, x2, y2, material_named(state, material), 0 if height is None else _height(height), door)
    return RemoveWall(line) if remove else BuildWall(line)


@plays("Playing", "door 5,4", extras=("force",), needs_part="positions")
def door(
    state: GameState,
    near: Annotated[str, Argument("character", "A square or a character beside it.", "SQUARE|NAME", signed=True)],
) -> Command:
    """Open a door on the map that is closed, or close one that is open."""
    aim = aims_named(state, near)[0]
    where = position_of(state.characters[aim])[:2] if isinstance(aim, str) else aim
    return SetDoor(where, door_near(state, where) not in (state.map.opened if state.map else ()))


@plays("Playing", "map load warehouse.txt", needs_part="positions")
def map_load(
    state: GameState,
    file: Annotated[str | Path, Argument("file", "A plan typed as text, or a Universal VTT file.")],
    *,
    material: Material = "",
) -> Command:
    """Replace the map's walls, doors and spots with those of a file."""
    from longbox.engine.maps.plans import read_plan

    check_map(state)
    return DrawMap(read_plan(Path(file), partial(material_named, state), material), str(file))


@plays("Playing", "map spot crane 8,2", extras=("dice",), needs_part="positions")
def map_spot(
    state: GameState,
    name: Annotated[str, Argument("name")],
    square: Annotated[str, Argument("text", shown_as="SQUARE", required=True, unless="off", signed=True)] = "",
    *,
    off: Annotated[bool, flag("Forget the name.")] = False,
) -> Command:
    """Give a square a name, which any command then takes in its place."""
    return NameSpot(spot_name(name), () if off else square_named(state, square))


@plays("Playing", "map roof 0,0 5,3 6", needs_part="positions")
def map_roof(
    state: GameState,
    first: Square,
    last: Square,
    height: Annotated[int, Argument("number", "In squares, of which a storey is 2.", "HEIGHT")],
) -> Command:
    """Raise the ground between two squares, as a building to stand on and fall from."""
    (left, right), (top, bottom) = map(
        sorted, zip(square_named(state, first)[:2], square_named(state, last)[:2], strict=True)
    )
    return BuildWall(
        Wall(left * UNIT, top * UNIT, (right + 1) * UNIT, (bottom + 1) * UNIT, "", _height(height), block=True)
    )


@plays("Playing", "map clear", needs_part="positions")
def map_clear(state: GameState) -> Command:
    """Put the map away, with everyone's positions."""
    return ClearMap()


def _height(squares: int) -> int:
    return limits.number(squares, say("map.the-height"), 1, limits.COORDINATE)
