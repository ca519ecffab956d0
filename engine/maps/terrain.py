"""The map's standing walls and roofs, indexed by place: ground height, where someone fits, and what blocks a step.

A question costs only as much as the walls near it.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

from longbox.engine.maps.segments import HALF, Segment, sections_of, segments_of, touches
from longbox.events.places import UNIT, Cell, Position, Wall
from longbox.projections.state import GameState, Map

BUCKET = 4 * UNIT
STEPS = ((1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1))
MOST_REMEMBERED = 100_000


class WallIndex:
    """The numbers of the walls that pass through each bucket, a square of `BUCKET` a side."""

    def __init__(self, walls: tuple[Wall, ...]) -> None:
        self.walls = walls
        self.buckets = buckets = defaultdict[Cell, list[int]](list)
        for number, wall in enumerate(walls):
            first, last = (wall.x1 // BUCKET, wall.y1 // BUCKET), (wall.x2 // BUCKET, wall.y2 // BUCKET)
            if first == last:
                buckets[first].append(number)
            elif abs(first[0] - last[0]) + abs(first[1] - last[1]) == 1:  # as most of the rest are
                buckets[first].append(number)
                buckets[last].append(number)
            else:
                along = _buckets_in if wall.block else _buckets_along
                for bucket in along(wall.x1, wall.y1, 0, wall.x2 - wall.x1, wall.y2 - wall.y1):
                    buckets[bucket].append(number)

    def near(self, x: int, y: int, side: int, across: int = 0, down: int = 0) -> set[int]:
        """Every wall that a moving square could touch, as for `touches`, and some that it could not."""
        get = self.buckets.get
        return {number for bucket in _buckets_along(x, y, side, across, down) for number in get(bucket, ())}

    @cached_property
    def corners(self) -> list[Cell]:
        """The least and the greatest bucket along both axes, or none."""
        columns, rows = zip(*self.buckets, strict=True) if self.buckets else ((), ())
        return [(pick(columns), pick(rows)) for pick in (min, max) if columns]

    @cached_property
    def heights(self) -> list[int]:
        return sorted({wall.height for wall in self.walls} - {0})


class Terrain:
    """The walls as they stand: without holes and open doors, and with the fences of zones. It never changes."""

    def __init__(self, index: WallIndex, gaps: dict[int, set[int]], fences: tuple[Wall, ...] = ()) -> None:
        self.index, self.walls, self.gaps, self.fences = index, index.walls, gaps, fences
        self.fence_segments = [segment for fence in fences for segment in segments_of(fence)]
        self.memo: dict[Any, Any] = {}  # for anything worked out from this terrain alone
        self.views: dict[tuple[Position, Position, bool], Any] = {}  # what `sight.view` has answered
        self._segments: dict[int, list[Segment]] = {}
        self._exits: dict[tuple[int, int, int, int], tuple[Cell, ...]] = {}

    @cached_property
    def bounds(self) -> list[Cell]:
        """Two opposite corners of a box that holds every wall, or none. Outside it the ground is open."""
        ends = [(x * BUCKET + way, y * BUCKET + way) for x, y in self.index.corners for way in (0, BUCKET)]
        ends += [end for each in self.fence_segments for end in (each[:2], each[2:4])]
        return [(pick(x for x, _ in ends) // UNIT, pick(y for _, y in ends) // UNIT) for pick in (min, max) if ends]

    def standing(self, number: int) -> Iterator[tuple[int, Wall]]:
        """A wall's sections that are not holes, each with its number."""
        gaps = self.gaps.get(number, ())
        return (each for each in enumerate(sections_of(self.walls[number])) if each[0] not in gaps)

    def remains(self, number: int) -> list[Wall]:
        return [section for _, section in self.standing(number)] if number in self.gaps else [self.walls[number]]

    def segments(self, numbers: Iterable[int]) -> list[Segment]:
        found: list[Segment] = []
        for number in numbers:
            if number not in self._segments:
                self._segments[number] = [each for part in self.remains(number) for each in segments_of(part)]
            found += self._segments[number]
        return found

    def ground(self, position: Position) -> int:
        """The height of the highest roof under any part of it, or 0."""
        return max((block.height for block in self._blocks_at(position)), default=0) if self.index.heights else 0

    def fits(self, position: Position) -> bool:
        """Whether it is clear of walls. Only the centres of its outer squares need be."""
        x, y, side = _core(position)
        if any(not 0 < block.height <= position.z for block in self._blocks_at(position)):
            return False
        return not any(touches(each, x, y, side, 0, 0) for each in self._obstacles(x, y, side, position.z))

    def exits(self, x: int, y: int, z: int, size: int) -> tuple[Cell, ...]:
        """The steps that touch no wall, so none cuts a corner."""
        found = self._exits.get((x, y, z, size))
        if found is None:
            left, top, side = x * UNIT + HALF, y * UNIT + HALF, (size - 1) * UNIT
            found = STEPS
            for wall in self._obstacles(left - UNIT, top - UNIT, side + 2 * UNIT, z):
                found = tuple([at for at in found if not touches(wall, left, top, side, at[0] * UNIT, at[1] * UNIT)])
            if len(self._exits) < MOST_REMEMBERED:
                self._exits[x, y, z, size] = found
        return found

    def can_step(self, start: Position, end: Position) -> bool:
        return (end.x - start.x, end.y - start.y) in self.exits(*start)

    def in_the_way(self, start: Position, end: Position) -> list[tuple[int, int]]:
        """The wall and section numbers of all that one step touches."""
        sweep = (*_core(start), (end.x - start.x) * UNIT, (end.y - start.y) * UNIT)
        return [
            (number, place)
            for number in sorted(self.index.near(*sweep))
            for place, section in self.standing(number)
            if not 0 < section.height <= start.z and any(touches(each, *sweep) for each in segments_of(section))
        ]

    def _obstacles(self, x: int, y: int, side: int, z: int) -> list[Segment]:
        right, bottom = x + side, y + side
        return [
            each
            for each in self.segments(self.index.near(x, y, side)) + self.fence_segments
            if each[0] <= right and each[2] >= x and each[1] <= bottom and each[3] >= y and not 0 < each[8] <= z
        ]

    def _blocks_at(self, position: Position) -> Iterator[Wall]:
        x, y, side = _core(position)
        for number in self.index.near(x, y, side):
            wall = self.walls[number]
            inside = wall.x1 <= x + side and x <= wall.x2 and wall.y1 <= y + side and y <= wall.y2
            if wall.block and inside and number not in self.gaps:
                yield wall


OPEN_GROUND = Terrain(WallIndex(()), {})
_latest = [OPEN_GROUND]  # a few, as a rehearsal or a players' view may alternate with the real one


def terrain_of(state: GameState, *, unseen: bool = False) -> Terrain:
    """Routes are planned without the `unseen` fences, since a path that went round one would show where it is."""
    drawn = state.map or Map()
    gaps = {number: {0} for number in drawn.opened}
    for number, sections in drawn.hits.items():
        if holes := {place for place, hits in sections.items() if not hits}:
            gaps[number] = holes
    cast = state.characters.values()
    zones = (zone for who in cast for zone in who.zones if unseen or not (who.secret or zone.secret))
    fences = tuple(fence for zone in zones for fence in zone.fence)
    alike = [each for each in _latest if each.walls is drawn.walls]
    if not alike:  # a state that was loaded again, as after an undo, has equal walls that are not the same ones
        index = next(
            (each for each in dict.fromkeys(each.index for each in _latest) if each.walls == drawn.walls), None
        )
        alike = [each for each in _latest if each.index is index]
        for terrain in alike:
            terrain.walls = drawn.walls
    for terrain in alike:
        if terrain.gaps == gaps and terrain.fences == fences:
            return terrain
    _latest[:] = [Terrain(alike[0].index if alike else WallIndex(drawn.walls), gaps, fences), *_latest[:7]]
    return _latest[0]


def crosses(fence: Iterable[Wall], start: Position, end: Position) -> bool:
    """Whether a straight move, made at the greater of the two heights, touches it."""
    sweep, z = (*_core(start), (end.x - start.x) * UNIT, (end.y - start.y) * UNIT), max(start.z, end.z)
    return any(touches(each, *sweep) for wall in fence if not 0 < wall.height <= z for each in segments_of(wall))


def forget() -> None:
    """Drop the indexes, as a new process would have none."""
    _latest.clear()


def _core(position: Position) -> tuple[int, int, int]:
    """The square that joins the centres of its outer squares: its least corner, and its side."""
    return position.x * UNIT + HALF, position.y * UNIT + HALF, (position.size - 1) * UNIT


def _buckets_in(x: int, y: int, side: int, across: int, down: int) -> list[Cell]:
    columns = range((x + min(0, across)) // BUCKET, (x + side + max(0, across)) // BUCKET + 1)
    rows = range((y + min(0, down)) // BUCKET, (y + side + max(0, down)) // BUCKET + 1)
    return [(column, row) for column in columns for row in rows]


def _buckets_along(x: int, y: int, side: int, across: int, down: int) -> Iterable[Cell]:
    """A long diagonal is taken in stretches, so that it costs its length and not its bounding box."""
    stretches = min(abs(across), abs(down)) // BUCKET + 1
    if stretches == 1:
        return _buckets_in(x, y, side, across, down)
    step_x, step_y = across // stretches, down // stretches
    starts = ((x + across * each // stretches, y + down * each // stretches) for each in range(stretches))
    return {bucket for left, top in starts for bucket in _buckets_in(left, top, side + 2, step_x, step_y)}
