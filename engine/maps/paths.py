"""Pathfinding round walls: the shortest path, and every square within reach.

Costs are in half squares, so that alternating diagonals are exact: a step is 2, and such a diagonal is 3.
"""

from collections.abc import Callable, Iterator, Sequence
from heapq import heappop, heappush
from math import inf

from msgspec import Struct

from longbox.engine.maps.distance import distance
from longbox.engine.maps.terrain import Terrain
from longbox.events.places import Cell, Position

MOST_SEARCHED = 40_000  # squares looked at, beyond the straight distance, before a search gives up
MOST_STRAYED = 20  # squares outside the walls, in looking for a place with a line of sight


class Goal(Struct, frozen=True):
    """Anywhere within so many squares of `target` that `accepts` allows; with no `within`, that very position."""

    target: Position
    within: int | None = None
    accepts: Callable[[Position], bool] | None = None


class Path(Struct, frozen=True):
    steps: tuple[Position, ...]  # from the start to the end, both included
    squares: int


def shortest(
    terrain: Terrain,
    start: Position,
    goal: Goal,
    alternating: bool = False,
    most: float = inf,
    *,
    may_enter: Callable[[Position], bool] | None = None,
) -> Path | None:
    """At the height of `start`, by A*. Of equal paths it prefers the one nearest the straight line."""
    start_x, start_y, z, size = start
    target, within = goal.target, goal.within
    # The corners of the box of places from which no gap is left to the target.
    left, top, right, bottom = target.x, target.y, target.x, target.y
    if within is not None:
        left, top, right, bottom = left - size + 1, top - size + 1, right + target.size - 1, bottom + target.size - 1
    diagonal, spare = 2 + alternating, 2 * within + alternating if within is not None else 0
    aim_x, aim_y = left + right - 2 * start_x, top + bottom - 2 * start_y
    # No shortest path strays far outside the box that holds the walls, the start and the goal.
    xs, ys = zip((start_x, start_y), (left, top), (right, bottom), *terrain.bounds, strict=True)
    margin = size + 1 + min(within or 0, MOST_STRAYED)
    west, north, east, south = min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin
    costs: dict[Cell, int] = {(start_x, start_y): 0}
    before: dict[Cell, Cell] = {}
    queue = [(0, 0, 0, 0, start_x, start_y)]
    for _ in range(MOST_SEARCHED + distance(start, target)):
        if not queue:
            break
        _, rest, _, cost, x, y = heappop(queue)
        if cost > costs[x, y]:
            continue
        if not rest and _has_arrived(Position(x, y, z, size), goal, alternating):
            return Path(tuple(Position(*cell, z, size) for cell in _trail(before, (x, y))), cost // 2)
        for across, down in terrain.exits(x, y, z, size):
            next_x, next_y, further = x + across, y + down, cost + (diagonal if across and down else 2)
            if further >= costs.get((next_x, next_y), inf) or not (west <= next_x <= east and north <= next_y <= south):
                continue
            wide = left - next_x if next_x < left else next_x - right if next_x > right else 0
            tall = top - next_y if next_y < top else next_y - bottom if next_y > bottom else 0
            rest = (2 * wide + alternating * tall if wide > tall else 2 * tall + alternating * wide) - spare
            rest = rest if rest > 0 else 0
            if (further + rest) // 2 > most or (may_enter and not may_enter(Position(next_x, next_y, z, size))):
                continue
            costs[next_x, next_y], before[next_x, next_y] = further, (x, y)
            astray = abs(aim_x * (next_y - start_y) - aim_y * (next_x - start_x))
            heappush(queue, (further + rest, rest, astray, further, next_x, next_y))
    return None


def spreading(
    terrain: Terrain,
    start: Position,
    most: int,
    alternating: bool = False,
    *,
    may_enter: Callable[[Position], bool] | None = None,
) -> Iterator[Position]:
    """Everywhere that a path of at most so many squares leads, the nearest first."""
    start_x, start_y, z, size = start
    costs, queue = {(start_x, start_y): 0}, [(0, 0, start_y, start_x)]
    while queue:
        cost, _, y, x = heappop(queue)
        if cost > costs[x, y]:
            continue
        yield Position(x, y, z, size)
        for across, down in terrain.exits(x, y, z, size):
            cell, further = (x + across, y + down), cost + (3 if alternating and across and down else 2)
            if (
                further // 2 <= most
                and further < costs.get(cell, inf)
                and (not may_enter or may_enter(Position(*cell, z, size)))
            ):
                costs[cell] = further
                heappush(queue, (further, abs(cell[0] - start_x) + abs(cell[1] - start_y), cell[1], cell[0]))


def lengths_along(path: Path, alternating: bool = False) -> Iterator[int]:
    """The squares covered as far as each step, starting with 0."""
    cost = 0
    for last, step in zip((path.steps[0], *path.steps), path.steps, strict=False):
        across, down = step.x != last.x, step.y != last.y
        cost += 2 * (across or down) + (alternating and across and down)
        yield cost // 2


def turns(steps: Sequence[Position]) -> tuple[Cell, ...]:
    """The first and last squares, and those where the direction changes."""
    corners = [
        (x, y)
        for (last_x, last_y, *_), (x, y, *_), (next_x, next_y, *_) in zip(steps, steps[1:], steps[2:], strict=False)
        if (x - last_x, y - last_y) != (next_x - x, next_y - y)
    ]
    return steps[0][:2], *corners, steps[-1][:2]


def _has_arrived(position: Position, goal: Goal, alternating: bool) -> bool:
    if goal.within is None:
        return position[:2] == goal.target[:2]
    level = position._replace(z=goal.target.z)
    return distance(level, goal.target, alternating) <= goal.within and (not goal.accepts or goal.accepts(position))


def _trail(before: dict[Cell, Cell], end: Cell) -> list[Cell]:
    cells = [end]
    while cells[-1] in before:
        cells.append(before[cells[-1]])
    return cells[::-1]
