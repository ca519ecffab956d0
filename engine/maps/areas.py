"""Areas of effect on the grid: the squares of a cube, a straight band or a chain, and who is inside them."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from longbox.engine.maps.distance import cells_of, distance, heading
from longbox.engine.maps.sight import Sight, view
from longbox.engine.maps.terrain import Terrain
from longbox.events.places import Cell, Position


class Area(Struct, frozen=True):
    columns: dict[Cell, tuple[int, int]]  # with the lowest and highest Z of each
    origin: Position | None = None  # it spreads from here, so walls shelter those behind them

    def overlaps(self, position: Position) -> bool:
        low, high = position.z, position.z + position.size - 1
        cells = cells_of(position) if position.size > 1 else [position[:2]]
        return any((span := self.columns.get(cell)) and span[0] <= high and low <= span[1] for cell in cells)

    def exposure(self, terrain: Terrain, position: Position) -> Sight:
        """It is "blocked" for anyone whom the area does not catch."""
        if not self.overlaps(position):
            return "blocked"
        return view(terrain, self.origin, position, from_centre=True) if self.origin else "clear"

    def reached(self, terrain: Terrain) -> list[Cell]:
        """Its squares, less those that walls shelter wholly."""
        floor = self.origin.z if self.origin else 0
        places = (Position(*cell, min(max(low, floor), high)) for cell, (low, high) in self.columns.items())
        return [place[:2] for place in places if self.exposure(terrain, place) != "blocked"]


def cubes(centre: Position, side: int) -> Iterator[Area]:
    """One, or the four that are as near to centred as a side that does not share the centre's parity can be."""
    spare = side - centre.size
    offsets, low = dict.fromkeys((spare // 2, spare - spare // 2)), centre.z - spare // 2
    span = low, low + side - 1
    for up in offsets:
        for back in offsets:
            cells = cells_of(Position(centre.x - back, centre.y - up, 0, side))
            yield Area(dict.fromkeys(cells, span), centre)


def bands(start: Position, aim: Position, long: int, wide: int, alternating: bool = False) -> Iterator[Area]:
    """Straight away from `start`, with the squares whose centres are inside.

    Centres that lie on its edges count along one edge only, so there are two bands where that happens.
    """
    across, down = heading(start, aim)
    length, longest = across * across + down * down, max(abs(across), abs(down))
    if not length:
        return
    reach = long + start.size
    end_x, end_y = start.x + across * reach // longest, start.y + down * reach // longest
    margin = wide + start.size
    inside: dict[Cell, tuple[int, int]] = {}
    edges: dict[bool, dict[Cell, tuple[int, int]]] = {True: {}, False: {}}
    for y in range(min(start.y, end_y) - margin, max(start.y, end_y) + margin + 1):
        for x in range(min(start.x, end_x) - margin, max(start.x, end_x) + margin + 1):
            off_x, off_y = 2 * (x - start.x) + 1 - start.size, 2 * (y - start.y) + 1 - start.size
            ahead, aside = off_x * across + off_y * down, off_x * down - off_y * across
            outside = aside * aside - wide * wide * length
            if ahead <= 0 or outside > 0 or not 0 < distance(start, Position(x, y, start.z), alternating) <= long:
                continue
            z = start.z + round((aim.z - start.z) * ahead / length)
            (edges[aside > 0] if outside == 0 else inside)[x, y] = z - (wide - 1) // 2, z + wide // 2
    for edge in edges.values() if any(edges.values()) else [edges[True]]:
        yield Area(inside | edge, start)


def chain(links: Iterable[Position]) -> Area:
    return Area({(link.x, link.y): (link.z, link.z) for link in links})
