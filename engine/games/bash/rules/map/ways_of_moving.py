"""Ways of moving on the map (running, flying, jumping, climbing and so on), and the shortest route by each."""

from collections.abc import Callable, Iterator
from math import inf

from msgspec import Struct
from msgspec.structs import replace

from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.combat.distances import creep, paces_of
from longbox.engine.games.bash.rules.map.scale import alternating, apart, map_figure
from longbox.engine.games.bash.traits.gather import figure, held_by, traits_of
from longbox.engine.games.bash.traits.hooks import FLOATS, PACE
from longbox.engine.games.bash.traits.occupants import is_thing
from longbox.engine.games.bash.traits.questions import Subject
from longbox.engine.maps.paths import Goal, Path, shortest, spreading
from longbox.engine.maps.terrain import OPEN_GROUND, STEPS, Terrain, terrain_of
from longbox.engine.toolkit import Character, GameState
from longbox.events.places import Position

# In the order of preference. Swimming and creeping are never chosen for anyone, as the map cannot tell when they suit.
MODES = ("run", "hover", "fly", "swing", "glide", "burrow", "jump", "climb", "teleport", "swim", "creep")
ALOFT = ("fly", "swing", "glide")  # these can end in the air
LEVEL = ("run", "hover", "burrow", "swim", "creep")
IN_MID_AIR = "in mid-air"
THROUGH_DOORS, THROUGH_WALLS = 2, 3  # levels of Ghost Form


class Locomotion(Struct, frozen=True):
    mode: str
    squares: int  # in one move
    momentum: bool = False
    power: str = ""  # that gives it
    rise: int = 0  # the most that a jump can gain


def ways_of(state: GameState, who: Character) -> dict[str, Locomotion]:
    traits, subject, paces = traits_of(state, who), Subject(state, who), paces_of(state, who)
    answers = ((answer(trait, subject), trait) for answer, trait in PACE.answers(traits))
    powers = {pace.mode: trait.name for pace, trait in answers if pace and trait.power}
    ways = {mode: Locomotion(mode, pace.squares, pace.momentum, powers.get(mode, "")) for mode, pace in paces.items()}
    leap, in_the_air = ways["jump"].squares, RULEBOOK.values(state, "super-jump")["in_the_air"]
    jump = max(0, figure(state, who, "movement", min(leap, in_the_air)))
    ways["jump"] = replace(ways["jump"], squares=jump, momentum=IN_MID_AIR in ways, rise=leap // 2)
    ways["creep"] = Locomotion("creep", creep(state, who))
    if "teleport" in ways and held_by(state, who)[ways["teleport"].power].barred:
        del ways["teleport"]
    if is_thing(who):
        afloat = FLOATS.holds(traits, subject)
        return {mode: way for mode, way in ways.items() if way.power or mode == ("swim" if afloat else "run")}
    return {mode: ways[mode] for mode in MODES if mode in ways}


def suitable(state: GameState, who: Character, start: Position) -> list[Locomotion]:
    """The best first. An ordinary jump or climb comes last, for where no other way leads."""
    ways = [way for way in ways_of(state, who).values() if is_thing(who) or way.mode not in ("swim", "creep")]
    aloft = start.z > terrain_of(state).ground(start)
    return sorted(ways, key=lambda way: (is_last_resort(way), aloft and way.mode not in ALOFT))


def direct(state: GameState, who: Character, start: Position) -> list[Locomotion]:
    """The suitable ways that pass through the squares between, with no ordinary jump or climb."""
    return [way for way in suitable(state, who, start) if way.mode != "teleport" and not is_last_resort(way)]


def is_last_resort(way: Locomotion) -> bool:
    return way.mode in ("jump", "climb") and not way.power


def terrain_for(state: GameState, who: Character, way: Locomotion) -> Terrain:
    """Without whatever they pass through."""
    if passes_walls(state, who, way):
        return OPEN_GROUND
    terrain = terrain_of(state)
    return terrain if traits_of(state, who).level("ghost-form") < THROUGH_DOORS else without_doors(terrain)


def passes_walls(state: GameState, who: Character, way: Locomotion) -> bool:
    return way.mode == "burrow" or traits_of(state, who).level("ghost-form") >= THROUGH_WALLS


def without_doors(terrain: Terrain) -> Terrain:
    doors = {number: {0} for number, wall in enumerate(terrain.walls) if wall.door}
    return Terrain(terrain.index, terrain.gaps | doors, terrain.fences)


def footing(terrain: Terrain, start: Position) -> Callable[[Position], bool] | None:
    """Whether a walker may step there, which they may not off the edge of a roof."""
    level = terrain.ground(start)
    return (lambda step: terrain.ground(step) == level) if level else None


def route(
    state: GameState, who: Character, way: Locomotion, start: Position, goal: Goal, most: float = inf
) -> Path | None:
    """Its steps are at the height where it passes over things, but for the first and the last."""
    solid, terrain = terrain_of(state), terrain_for(state, who, way)

    def end_at(step: Position) -> Position:
        if goal.within is None:
            return goal.target
        if way.mode in LEVEL:
            return step
        z = max(_height_near(start, goal) if way.mode in ALOFT else 0, solid.ground(step))
        return step._replace(z=z)

    def will_do(step: Position) -> bool:
        end = end_at(step)
        near = apart(state, end, goal.target) <= (goal.within or 0)
        return near and solid.fits(end) and (not goal.accepts or goal.accepts(end))

    if way.mode == "teleport":
        ends = [goal.target] if goal.within is None else map(end_at, filter(will_do, _around(solid, start, goal)))
        paths = (Path((start, end), apart(state, start, end)) for end in ends)
        best = min(paths, key=lambda path: path.squares, default=None)
        return best if best and best.squares <= most else None
    best = None
    for height in _cruising_heights(terrain, way, start, goal, most):
        on_foot = footing(solid, start) if way.mode in LEVEL else None
        wanted = replace(goal, accepts=will_do)
        path = shortest(terrain, start._replace(z=height), wanted, alternating(state), most, may_enter=on_foot)
        if path is None:
            continue
        end = end_at(path.steps[-1])
        vertical = abs(height - start.z) + abs(height - end.z)
        squares = path.squares + vertical if way.mode == "climb" else max(path.squares, vertical)
        if squares <= most and _can_end(state, solid, way, start, end, path.squares):
            best, most = Path((start, *path.steps[1:-1], end), squares), squares - 1
    return best


def _around(terrain: Terrain, start: Position, goal: Goal) -> Iterator[Position]:
    reach = (goal.within or 0) + goal.target.size + start.size
    return (each._replace(size=start.size) for each in spreading(terrain, goal.target._replace(size=1), reach))


def _height_near(start: Position, goal: Goal) -> int:
    """The least change of height that brings the goal within reach."""
    if goal.within is None:
        return goal.target.z
    low, high = goal.target.z - goal.within - start.size + 1, goal.target.z + goal.target.size - 1 + goal.within
    return max(0, low, min(start.z, high))


def _cruising_heights(terrain: Terrain, way: Locomotion, start: Position, goal: Goal, most: float) -> list[int]:
    needed = _height_near(start, goal)
    if way.mode in LEVEL:
        return [start.z] if needed == start.z else []
    if way.mode == "glide":
        return [start.z] if needed <= start.z else []
    lowest, highest = max(start.z, needed), start.z + min(most, way.rise if way.mode == "jump" else inf)
    return [
        height for height in (lowest, *(each for each in terrain.index.heights if each > lowest)) if height <= highest
    ]


def _can_end(state: GameState, terrain: Terrain, way: Locomotion, start: Position, end: Position, across: int) -> bool:
    if way.mode == "glide":
        return across <= map_figure(state, "glide") * (start.z - end.z)
    if way.mode in (*ALOFT, *LEVEL) or end.z == terrain.ground(end):
        return True
    return len(terrain.exits(*end)) < len(STEPS) if way.mode == "climb" else bool(way.power)
