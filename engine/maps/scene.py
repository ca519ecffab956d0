"""What a drawing of the map shows, as plain data: the visible window, tokens and their labels, walls and zones.

It is made from a state, so a viewer's state gives their picture.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from msgspec import Struct

from longbox.engine.maps.segments import sections_of
from longbox.engine.maps.terrain import terrain_of
from longbox.engine.mechanics.effects import standing
from longbox.engine.mechanics.roles import with_the_heroes
from longbox.events.places import UNIT, Cell, Position, Wall
from longbox.projections.state import Character, GameState, Map

WallKind = Literal["wall", "low", "door", "open", "roof"]
SQUARES_ACROSS = 22  # the most that a terminal of 80 columns shows
MARGIN = 2  # squares shown beyond the outermost character


class Window(Struct, frozen=True):
    x: int
    y: int
    wide: int
    tall: int

    def holds(self, x: int, y: int) -> bool:
        return self.x <= x < self.x + self.wide and self.y <= y < self.y + self.tall


class Token(Struct, frozen=True):
    name: str
    label: str  # one or two letters or digits
    position: tuple[int, int, int]
    size: int
    side: Literal["hero", "villain"]
    down: bool
    secret: bool
    acting: bool  # it is their panel
    shift: float | None = None  # from -1 to 1, if others who are standing have the same squares


class Stroke(Struct, frozen=True):
    """What is left of a wall. Its ends are in squares."""

    kind: WallKind
    start: tuple[float, float]
    end: tuple[float, float]
    filled: bool  # it is the rectangle between its ends
    material: str
    height: int


class Patch(Struct, frozen=True):
    name: str
    cells: Sequence[Cell]


class Marks(Struct, frozen=True):
    kind: Literal["reach", "area"]
    cells: Sequence[Cell]
    caught: Sequence[str] = ()


class Scene(Struct, frozen=True):
    name: str
    window: Window
    tokens: list[Token]  # all of them, whether or not the window holds them
    walls: list[Stroke]
    spots: dict[str, Cell]
    zones: list[Patch]
    marks: Marks | None = None


def scene_of(state: GameState, window: Window | None = None, marks: Marks | None = None) -> Scene:
    drawn, window = state.map or Map(), window or window_on(state)
    panel = state.fight.panel if state.fight else ()
    labels = _labels([who for who in state.characters.values() if who.position])
    shifts = _shifts([who for who in state.characters.values() if standing(who)])
    tokens = [
        Token(
            who.name,
            labels[who.id],
            who.position[:3],
            who.position.size,
            "hero" if with_the_heroes(who) else "villain",
            not standing(who),
            who.secret,
            who.id in panel,
            shifts.get(who.id),
        )
        for who in state.characters.values()
        if who.position
    ]
    spots = {name: (square[0], square[1]) for name, square in drawn.spots.items()}
    zones = [Patch(zone.name, zone.cells) for who in state.characters.values() for zone in who.zones]
    return Scene(drawn.name, window, tokens, _strokes(state, window), spots, zones, marks)


def window_on(
    state: GameState, most: int | None = None, around: Position | None = None, also: Iterable[Cell] = ()
) -> Window:
    """All of the map if it fits in `most` squares a side. Otherwise `around` a place, or else where the fight is."""
    drawn, terrain = state.map or Map(), terrain_of(state)
    people = [who.position for who in state.characters.values() if who.position]
    near = [(each.x + way, each.y + way) for each in people for way in (-MARGIN, each.size - 1 + MARGIN)]
    if "corners" not in terrain.memo:
        ends = [end for wall in drawn.walls for end in ((wall.x1, wall.y1), (wall.x2, wall.y2))]
        xs, ys = zip(*ends, strict=True) if ends else ((), ())
        terrain.memo["corners"] = (
            [(min(xs) // UNIT - 1, min(ys) // UNIT - 1), (max(xs) // UNIT, max(ys) // UNIT)] if ends else []
        )
    plan = [(0, 0), (drawn.extent[0] - 1, drawn.extent[1] - 1)] if all(drawn.extent) else []
    on_plan = Window(0, 0, *drawn.extent)
    if plan and all(on_plan.holds(each.x, each.y) for each in people):
        near = []
    spots = [(square[0], square[1]) for square in drawn.spots.values()]
    cells: list[Cell] = [*near, *(() if plan else also), *spots, *(plan or terrain.memo["corners"])] or [(0, 0), (9, 9)]
    panel = state.fight.panel if state.fight else ()
    acting = [who.position for who in state.characters.values() if who.position and who.id in panel]
    keep = around or next(iter(acting), None)
    (x, wide), (y, tall) = (
        _stretch(
            [cell[axis] for cell in cells],
            [each[axis] for each in ([around] if around else people)],
            most,
            keep and keep[axis],
        )
        for axis in (0, 1)
    )
    return Window(x, y, wide, tall)


def _stretch(everything: Sequence[int], people: Sequence[int], most: int | None, keep: int | None) -> tuple[int, int]:
    """Along one axis: its start and its length. It holds as many people as it can, and `keep` whatever else."""
    low, high = min((*everything, *people)), max((*everything, *people))
    if most is None or high - low < most:
        return low, high - low + 1
    groups = ([each for each in people if first <= each < first + most] for first in sorted(set(people)))
    held = max((group for group in groups if keep is None or keep in group), key=len, default=[low])
    return max(low, min(high - most + 1, (min(held) + max(held) + 1 - most + 1) // 2)), most


def _shifts(cast: Sequence[Character]) -> dict[str, float]:
    """Spreads out those who would be drawn on top of each other."""
    crowds = defaultdict[Position, list[str]](list)
    for who in cast:
        if who.position:
            crowds[who.position._replace(z=0)].append(who.id)
    shared = (crowd for crowd in crowds.values() if crowd[1:])
    return {who: round(2 * place / (len(crowd) - 1) - 1, 2) for crowd in shared for place, who in enumerate(crowd)}


def _labels(cast: Sequence[Character]) -> dict[str, str]:
    """A name's first two letters, or a copy's first letter and number. The secret choose last, and so change none."""
    labels: dict[str, str] = {}
    taken = set[str]()
    for who in sorted(cast, key=lambda who: who.secret):
        labels[who.id] = next((label for label in _labels_for(who) if label not in taken), "??")
        taken.add(labels[who.id])
    return labels


def _labels_for(who: Character) -> Iterator[str]:
    letters = [letter for letter in who.name if letter.isascii() and letter.isalnum()] or ["X"]
    number, first = who.name.rpartition(" ")[2], letters[0].upper()
    if who.group and number.isascii() and number.isdigit():
        yield from (first.lower() + number, first + number) if len(number) == 1 else (number[-2:],)
    yield from (first + letter.lower() for letter in (*letters[1:], *"123456789abcdefghijklmnopqrstuvwxyz"))


def _strokes(state: GameState, window: Window) -> list[Stroke]:
    terrain, opened = terrain_of(state), state.map.opened if state.map else ()
    if (known := terrain.memo.get("strokes")) and known[0] == window:
        return known[1]
    left, top, right, bottom = (
        UNIT * each for each in (window.x, window.y, window.x + window.wide, window.y + window.tall)
    )
    side = max(right - left, bottom - top)
    is_small = (side // UNIT) ** 2 < 16 * len(terrain.walls)
    strokes: list[Stroke] = []
    for number in sorted(terrain.index.near(left, top, side)) if is_small else range(len(terrain.walls)):
        wall, is_open = terrain.walls[number], number in opened
        if min(wall.x1, wall.x2) > right or max(wall.x1, wall.x2) < left:
            continue
        if min(wall.y1, wall.y2) <= bottom and max(wall.y1, wall.y2) >= top:
            strokes += (_stroke(part, is_open) for part in (sections_of(wall) if is_open else terrain.remains(number)))
    terrain.memo["strokes"] = window, strokes
    return strokes


def _stroke(wall: Wall, is_open: bool) -> Stroke:
    is_roof = wall.block and wall.height and not wall.material
    kind = "open" if is_open else "door" if wall.door else "roof" if is_roof else "low" if wall.height else "wall"
    start, end = (wall.x1 / UNIT, wall.y1 / UNIT), (wall.x2 / UNIT, wall.y2 / UNIT)
    return Stroke(kind, start, end, wall.block, wall.material, wall.height)
