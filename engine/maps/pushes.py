"""Where a pushed or knocked-back character stops on the map, and what solid thing is in the way."""

from msgspec import Struct

from longbox.engine.maps.distance import straight_on
from longbox.engine.maps.terrain import Terrain
from longbox.events.places import Cell, Position


class Push(Struct, frozen=True):
    steps: tuple[Position, ...]  # from the start to the last that is clear
    beyond: Position | None = None  # the step that was stopped, if one was
    struck: tuple[tuple[int, int], ...] = ()  # the wall and section numbers that stopped it; none for a fence


def pushed(terrain: Terrain, start: Position, direction: Cell, squares: int, alternating: bool = False) -> Push:
    steps = [start]
    for step in straight_on(start, direction, squares, alternating):
        if not terrain.can_step(steps[-1], step):
            return Push(tuple(steps), step, tuple(terrain.in_the_way(steps[-1], step)))
        steps.append(step)
    return Push(tuple(steps))
