"""The stored commands that draw or clear the map, build or remove walls, open doors and name spots."""

from collections.abc import Sequence
from typing import ClassVar

from longbox.engine.core import limits
from longbox.engine.core.command import Command
from longbox.engine.core.names import squash
from longbox.engine.core.play import Play
from longbox.engine.maps.placing import check_map
from longbox.engine.maps.segments import HALF, middle_of, sections_of, segments_of, touches
from longbox.engine.maps.squares import Where, square_text
from longbox.engine.maps.terrain import terrain_of
from longbox.events.places import UNIT, Wall
from longbox.events.refusal import Refusal
from longbox.events.vocabulary import DoorSet, MapDrawn, Placed, SpotNamed, WallBuilt, WallDamaged, ZoneEnded
from longbox.projections.state import Character, GameState, Map


class DrawMap(Command, frozen=True, tag="map_load"):
    """Replaces the walls and spots. Everyone stays where they are, unless that is now inside a wall."""

    aside: ClassVar[bool] = True
    plan: MapDrawn
    file: str = ""  # as it was typed; the picture is read from there

    def decide(self, play: Play) -> None:
        check_map(play.state)
        play.emit(self.plan)
        for who in _walled_in(play.state):
            play.emit(Placed(who.id, None))


class ClearMap(Command, frozen=True, tag="map_clear"):
    aside: ClassVar[bool] = True

    def decide(self, play: Play) -> None:
        if play.state.map is None:
            raise Refusal("map.empty")
        for who in play.state.characters.values():
            play.follow([ZoneEnded(who.id, zone.key) for zone in who.zones])
            if who.position:
                play.emit(Placed(who.id, None))
        play.emit(MapDrawn(cleared=True))


class BuildWall(Command, frozen=True, tag="wall"):
    aside: ClassVar[bool] = True
    wall: Wall

    def decide(self, play: Play) -> None:
        state = play.state
        check_map(state)
        check_size([*(state.map.walls if state.map else ()), self.wall])
        stuck = {who.id for who in _walled_in(state)}
        play.emit(WallBuilt(self.wall))
        for who in _walled_in(state):
            if who.position and self.wall.block and self.wall.height:
                play.emit(Placed(who.id, who.position._replace(z=self.wall.height)))
            elif who.id not in stuck:
                play.forbid(who, "map.in-the-way")


class RemoveWall(Command, frozen=True, tag="wall_remove"):
    """Every section that lies along this line goes, or with a block every one inside it."""

    aside: ClassVar[bool] = True
    line: Wall

    def decide(self, play: Play) -> None:
        terrain, line, before = terrain_of(play.state), self.line, len(play.events)
        for number, wall in enumerate(terrain.walls):
            for place, section in enumerate(sections_of(wall)):
                is_there = play.state.map and play.state.map.hits.get(number, {}).get(place) != 0
                if is_there and _covers(line, section):
                    play.emit(WallDamaged(number, place, 0))
        if len(play.events) == before:
            raise Refusal("map.no-wall")
        play.note("map.removed", sections=len(play.events) - before)


class SetDoor(Command, frozen=True, tag="door"):
    aside: ClassVar[bool] = True
    near: Where
    open: bool

    def decide(self, play: Play) -> None:
        number, drawn = door_near(play.state, self.near), play.state.map or Map()
        if (number in drawn.opened) == self.open:
            raise Refusal("map.door-as-asked", open=self.open)
        stuck = {who.id for who in _walled_in(play.state)}
        play.emit(DoorSet(number, self.open, middle_of(drawn.walls[number])))
        for who in _walled_in(play.state):
            if who.id not in stuck:
                play.forbid(who, "map.in-the-way")


class NameSpot(Command, frozen=True, tag="map_spot"):
    aside: ClassVar[bool] = True
    name: str
    where: Where = ()  # none forgets it

    def decide(self, play: Play) -> None:
        check_map(play.state)
        spots = play.state.map.spots if play.state.map else {}
        name = next((known for known in spots if squash(known) == squash(self.name)), self.name)
        if name not in spots and not self.where:
            raise Refusal("map.no-spot", name=name)
        if name not in spots and len(spots) >= limits.SPOTS:
            raise Refusal("map.too-many-spots", most=limits.SPOTS)
        play.emit(SpotNamed(name, self.where))


def door_near(state: GameState, where: Where) -> int:
    """The nearest unbroken door that is within a square or so."""
    terrain, drawn = terrain_of(state), state.map or Map()
    x, y = where[0] * UNIT + HALF, where[1] * UNIT + HALF
    reach = x - UNIT - HALF, y - UNIT - HALF, 3 * UNIT
    doors = [
        ((2 * x - wall.x1 - wall.x2) ** 2 + (2 * y - wall.y1 - wall.y2) ** 2, number)
        for number in terrain.index.near(*reach)
        if (wall := terrain.walls[number]).door and drawn.hits.get(number, {}).get(0) != 0
        if any(touches(segment, *reach, 0, 0) for segment in segments_of(wall))
    ]
    if not doors:
        raise Refusal("map.no-door", square=square_text(where))
    return min(doors)[1]


def check_size(walls: Sequence[Wall]) -> None:
    if len(walls) > limits.WALLS:
        raise Refusal("map.too-many-walls", most=limits.WALLS)
    sides = ((abs(wall.x2 - wall.x1) // UNIT, abs(wall.y2 - wall.y1) // UNIT, wall.block) for wall in walls)
    if sum(wide * tall if block else max(wide, tall) for wide, tall, block in sides) > limits.WALL_SQUARES:
        raise Refusal("map.too-much-wall", most=limits.WALL_SQUARES)


def _covers(line: Wall, section: Wall) -> bool:
    ends = (section.x1, section.y1), (section.x2, section.y2)
    if line.block:
        return all(line.x1 <= x <= line.x2 and line.y1 <= y <= line.y2 for x, y in ends)
    return all(touches(segments_of(line)[0], x - 1, y - 1, 2, 0, 0) for x, y in ends)


def _walled_in(state: GameState) -> list[Character]:
    terrain = terrain_of(state)
    return [who for who in state.characters.values() if who.position and not terrain.fits(who.position)]
