"""The stored commands for `place` and `move`, and finding free squares for characters to stand on."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from longbox.engine.core.command import Command
from longbox.engine.core.games import game_of, games_at
from longbox.engine.core.play import Play
from longbox.engine.maps.distance import cells_of
from longbox.engine.maps.paths import spreading
from longbox.engine.maps.squares import Aim, Where, position_of, square_text
from longbox.engine.maps.terrain import Terrain, terrain_of
from longbox.engine.mechanics.effects import standing
from longbox.events.places import Cell, Position
from longbox.events.refusal import Refusal
from longbox.events.vocabulary import Placed
from longbox.projections.state import Character, GameState

FARTHEST_SPREAD = 100  # squares from the one named, for the last of a group
FARTHEST_SOUGHT = 30  # squares walked in looking for the nearest of a group


class Place(Command, frozen=True, tag="place"):
    aside: ClassVar[bool] = True
    who: tuple[str, ...]
    where: Where = ()  # none takes them off the map

    def decide(self, play: Play) -> None:
        group = play.characters(self.who)
        if self.where:
            place(play, group, self.where)
            return
        for who in [who for who in group if who.position] or group:
            position_of(who)
            play.emit(Placed(who.id, None))


class Move(Command, frozen=True, tag="move"):
    """It keeps what was meant. The path is found again whenever it is decided."""

    aside: ClassVar[bool] = True
    who: tuple[str, ...]
    to: Aim  # a character's id means anywhere within reach of them
    way: str = ""  # of moving; empty for the one that suits
    part_way: bool = False  # they go as far as one move takes them

    def decide(self, play: Play) -> None:
        positions = game_of(*play.characters(self.who)).positions
        positions.check_map(play.state)
        positions.move(play, self)


def place(play: Play, group: Sequence[Character], where: Where) -> None:
    """One character goes on that very square. Several take the nearest free ones."""
    state, terrain = play.state, terrain_of(play.state)
    taken = occupied(state, group) if len(group) > 1 else set[Cell]()
    for who in group:
        positions = game_of(who).positions
        positions.check_map(state)
        position = on_the_ground(terrain, where, positions.size(state, who))
        if not terrain.fits(position) and not (len(group) > 1 and terrain.fits(position._replace(size=1))):
            play.forbid(who, "map.in-a-wall", square=square_text(position))
        position = free_near(terrain, position, taken) if len(group) > 1 else position
        taken.update(() if who.secret and not all(each.secret for each in group) else cells_of(position))
        play.emit(Placed(who.id, position))


def on_the_ground(terrain: Terrain, where: Where, size: int = 1) -> Position:
    """Unless `where` gives a height."""
    position = Position(where[0], where[1], 0, size)
    return position._replace(z=where[2] if len(where) > 2 else terrain.ground(position))


def occupied(state: GameState, besides: Iterable[Character] = ()) -> set[Cell]:
    """A secret character takes up no room, or the squares that others are given would show where they are."""
    ignored = {who.id for who in besides}
    present = (who for who in state.characters.values() if who.id not in ignored and not who.secret and standing(who))
    return {cell for who in present if who.position for cell in cells_of(who.position)}


def free_near(terrain: Terrain, position: Position, taken: set[Cell]) -> Position:
    """The nearest place on the same level that is not taken. With none, the squares are shared."""
    level = terrain.ground(position)
    for near in spreading(terrain, position._replace(size=1), FARTHEST_SPREAD):
        near = near._replace(size=position.size)
        if taken.isdisjoint(cells_of(near)) and terrain.fits(near) and terrain.ground(near) == level:
            return near
    return position


def nearest_on_foot(state: GameState, who: Character, aims: Sequence[Aim]) -> Aim:
    """Of a group's copies, the one with the shortest way round the walls. The first if none is near."""
    copies = [state.characters[aim] for aim in reversed(aims) if isinstance(aim, str)]
    squares = {each.position[:2]: each.id for each in copies if each.position and not each.secret}
    terrain = terrain_of(state)
    walk = spreading(terrain, who.position, FARTHEST_SOUGHT) if who.position and terrain.walls and aims[1:] else ()
    return next((squares[step[:2]] for step in walk if step[:2] in squares), aims[0])


def check_map(state: GameState) -> None:
    """Refused unless a game in play has a map under the campaign's rules."""
    mapped = [game for game in games_at(state) if game.has("positions")]
    (mapped or games_at(state))[0].positions.check_map(state)


def material_named(state: GameState, text: str) -> str:
    if not text:
        return ""
    for game in games_at(state):
        if game.has("positions"):
            return game.positions.material_named(state, text)
    raise Refusal("map.none", game=games_at(state)[0].title)
