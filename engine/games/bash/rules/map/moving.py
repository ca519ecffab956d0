"""`move`: approaching, teleporting, carrying others and backing away, and checking how far each may go."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile
from math import inf

from msgspec.structs import replace

from longbox.engine.core import lifetimes
from longbox.engine.core.names import choice
from longbox.engine.games.bash.combat.act_steps import on_own_panel
from longbox.engine.games.bash.combat.attacks import perform
from longbox.engine.games.bash.combat.damage import PRONE
from longbox.engine.games.bash.combat.distances import paces_of, reach_of
from longbox.engine.games.bash.combat.means import prepare
from longbox.engine.games.bash.combat.panels import in_its_panel
from longbox.engine.games.bash.downtime.hazards import FALLING
from longbox.engine.games.bash.rules.combat.holds import held_in, holder_of, is_held_bodily, release
from longbox.engine.games.bash.rules.keys import SHIELDED
from longbox.engine.games.bash.rules.map.allowance import CARRIES, GOT_UP, LEFT, MOVES, allowance, furthest, use_up
from longbox.engine.games.bash.rules.map.scale import alternating, apart, has_map
from longbox.engine.games.bash.rules.map.unseen_fields import cut_short, tell_if_stopped
from longbox.engine.games.bash.rules.map.ways_of_moving import (
    ALOFT,
    Locomotion,
    direct,
    footing,
    is_last_resort,
    passes_walls,
    route,
    suitable,
    terrain_for,
    ways_of,
    without_doors,
)
from longbox.engine.games.bash.traits.gather import SWITCHED, figure, held_by
from longbox.engine.games.bash.traits.occupants import ABOARD, DRIVING, helm, tied_to
from longbox.engine.maps.distance import cells_of, heading
from longbox.engine.maps.paths import Goal, Path, lengths_along, shortest, spreading, turns
from longbox.engine.maps.placing import Move, free_near, occupied, on_the_ground
from longbox.engine.maps.pushes import pushed
from longbox.engine.maps.segments import middle_of
from longbox.engine.maps.sight import view
from longbox.engine.maps.squares import Aim, position_of, square_text
from longbox.engine.maps.terrain import terrain_of
from longbox.engine.mechanics import effects, fights
from longbox.engine.mechanics.effects import standing
from longbox.engine.mechanics.fights import ATTACKS
from longbox.engine.toolkit import Character, GameState, Message, Play, Refusal, Wording, say
from longbox.events.places import Position
from longbox.events.vocabulary import Happened, Placed

Plan = tuple[Locomotion, Path]


def move(play: Play, command: Move) -> None:
    """The nearest go first, so that they take the nearest free squares."""
    state = play.state
    movers = {each.id: each for each in (_mover(play, who) for who in play.characters(command.who))}
    target = _target(play, command.to)
    if isinstance(command.to, str) and len(movers) == 1 and command.to in movers:
        raise Refusal("bash.map.to-themself")
    group = sorted(movers.values(), key=lambda who: apart(state, position_of(who), target))
    fights.notice_out_of_turn(play, helm(state, group[0]))
    for who in group:
        if who.id != command.to:
            _move_one(play, who, command, is_group=len(group) > 1)
    if not play.events:
        if not play.again:
            raise Refusal("bash.map.already-there", who=group[0].name)
        play.emit(Placed(group[0].id, group[0].position))
    elif state.fight and isinstance(command.to, str) and len(group) == 1 and MOVES.get(state, group[0]) > 1:
        play.note("bash.map.two-moves")


def approach(state: GameState, who: Character, target: Position, within: int, *, alone: bool = True) -> Goal:
    """Anywhere so near, with a line of sight, and if `alone` on squares that nobody else has."""
    terrain, taken = terrain_of(state), occupied(state, [who, *held_in(state, who)]) if alone else set[object]()

    def accepts(end: Position) -> bool:
        is_free = end == who.position or taken.isdisjoint(cells_of(end))
        return is_free and view(terrain, end, target) != "blocked"

    return Goal(target, within, accepts)


def in_one_move(state: GameState, who: Character, goal: Goal, ways: Sequence[Locomotion]) -> Plan | None:
    start = position_of(who)
    for way in ways:
        if (most := allowance(state, who, way).one_move) and (path := route(state, who, way, start, goal, most)):
            return way, path
    return None


def within_a_move(state: GameState, who: Character, most: int) -> Iterator[tuple[int, int]]:
    """At their present height, by the fastest way that passes through the squares between."""
    start = position_of(who)
    way, one_move = furthest(state, who, direct(state, who, start))
    squares = min(most, one_move)
    on_foot = None if way.mode in ALOFT else footing(terrain_of(state), start)
    reached = spreading(terrain_for(state, who, way), start, squares, alternating(state), may_enter=on_foot)
    return (cell for each in reached for cell in cells_of(each))


def go(play: Play, who: Character, way: Locomotion, planned: Path) -> Path:
    """Returns as much of the path as they took."""
    state, how = play.state, say(f"bash.map.by/{way.mode}")
    path = planned if passes_walls(state, who, way) else cut_short(state, planned, lands=way.mode not in ALOFT)
    if path.steps[1:]:
        use_up(play, who, way, path.squares)
        if not held_in(state, who):
            lifetimes.moved(play, who)
        play.emit(Placed(who.id, path.steps[-1], "moved", how, path.squares, turns(path.steps)))
    if path != planned:
        tell_if_stopped(play, who, planned)
    return path


def steps_up(play: Play, who: Character, target: Position) -> bool:
    """Super Running's steps between minions, which come out of one move."""
    state, way = play.state, ways_of(play.state, who)["run"]
    moves = MOVES.get(state, who)
    left = LEFT.of(moves, way.mode).get(state, who) if moves else way.squares
    most = min(left, figure(state, who, "domino", 0))
    path = route(state, who, way, position_of(who), approach(state, who, target, reach_of(state, who)), most)
    return path is not None and go(play, who, way, path) == path


def is_beside(state: GameState, one: Position, other: Position) -> bool:
    return not has_map(state) or apart(state, one, other) <= 1


def dive_in(play: Play, who: Character, target: Position) -> None:
    """Whoever takes a hit for another gets beside them, in one move."""
    state, start = play.state, position_of(who)
    if is_beside(state, start, target):
        return
    if (plan := in_one_move(state, who, approach(state, who, target, 1), direct(state, who, start))) is None:
        play.forbid(who, "bash.map.cannot-dive")
    elif switch_on_for(play, who, plan[0]):
        go(play, who, *plan)
        if not is_beside(state, position_of(who), target):
            play.tell(who, "bash.map.falls-short")


def back_away(play: Play, who: Character, source: Character) -> None:
    """Someone who is repelled goes one run straight away, and stops unhurt at a wall or the edge of a roof."""
    state, start, terrain = play.state, position_of(who), terrain_of(play.state, unseen=True)
    if not source.position or ABOARD in who.effects or _held_back(state, who, teleports=False):
        return
    if (direction := heading(source.position, start)) == (0, 0):
        play.note("bash.map.which-way", who=who.name)
        return
    run = pushed(terrain, start, direction, paces_of(state, who)["run"].squares, alternating(state))
    steps = tuple(takewhile(footing(terrain, start) or bool, run.steps))
    if steps[1:]:
        play.emit(Placed(who.id, steps[-1], "moved", say("bash.map.by/repelled"), len(steps) - 1, turns(steps)))


def teleport(play: Play, who: Character, power: str, party: Sequence[Character], end: Position) -> None:
    """The power's own rules say whether it works, and who goes."""
    state, before, squares = play.state, len(play.events), apart(play.state, position_of(who), end)
    if not terrain_of(state).fits(end):
        play.forbid(who, "map.in-a-wall", square=square_text(end))
    options = {} if play.again else {"range": str(squares)}
    perform(play, prepare(state, who, power, party, options, hostile=False))
    gone = [event.who for event in play.events[before:] if type(event) is Happened and event.what == "teleported"]
    for nth, each in enumerate(each for each in play.characters(gone) if each.position):
        arrival = end._replace(size=position_of(each).size)
        arrival = free_near(terrain_of(state), arrival, occupied(state, [each])) if nth else arrival
        play.emit(Placed(each.id, arrival, "teleported"))
    use_up(play, who, Locomotion("teleport", max(1, squares)), squares if who.id in gone else 0)


def break_holds(play: Play, who: Character) -> None:
    """A bodily hold does not stretch."""
    state = play.state
    for victim in (who, *held_in(state, who)):
        holder = holder_of(state, victim)
        if holder and holder.position and victim.position and is_held_bodily(victim):
            too_far = apart(state, holder.position, victim.position) > reach_of(state, holder)
            if too_far or view(terrain_of(state), holder.position, victim.position) == "blocked":
                release(play, victim, say("bash.map.parted"))


def _mover(play: Play, who: Character) -> Character:
    """A driver moves their vehicle."""
    vehicle = tied_to(play.state, who, DRIVING)
    if vehicle and vehicle.position:
        return vehicle
    if (ridden := tied_to(play.state, who, ABOARD)) and ridden.position:
        raise Refusal("bash.map.passenger", who=who.name, vehicle=ridden.name)
    return who


def _target(play: Play, to: Aim) -> Position:
    return position_of(play.character(to)) if isinstance(to, str) else on_the_ground(terrain_of(play.state), to)


def _move_one(play: Play, who: Character, command: Move, *, is_group: bool) -> None:
    state, start = play.state, position_of(who)
    if PRONE.key in who.effects and standing(who) and not (command.way and "creep".startswith(command.way)):
        effects.end(play, who, PRONE.key, say("bash.conditions.gets-up"))
        GOT_UP.set(play, who, int(bool(state.fight)))
    ways = _ways(state, who, command.way)
    goals = _goals(play, who, command.to, ways[0], is_group=is_group)
    target, within, accepts = goals[0].target, goals[0].within, goals[0].accepts
    if start == target if within is None else apart(state, start, target) <= within and accepts and accepts(start):
        return
    if why := _held_back(state, who, teleports=any(way.mode == "teleport" for way in ways)):
        play.forbid(who, why)
    elif SHIELDED in who.effects and not _under_a_dome(state, who):
        ways = [way for way in ways if way.mode == "teleport"]
    burden, slowness = _burden(play, who)
    ways = [replace(way, squares=way.squares // slowness) for way in ways]
    if command.part_way:
        plan = _part_way(state, who, goals, ways)
        if plan is None and is_group:
            return
    else:
        plan = next(filter(None, (_best(state, who, goal, ways) for goal in goals)), None)
    way, path = plan or _beyond_the_rules(play, who, goals[-1], ways, command)
    if way.mode == "teleport":
        teleport(play, who, way.power, (), path.steps[-1])
    elif switch_on_for(play, who, way):
        path = go(play, who, way, path)
        for each in burden if path.steps[1:] else ():
            play.emit(Placed(each.id, _beside(state, position_of(each), start, path.steps[-1]), "carried"))


def _ways(state: GameState, who: Character, typed: str) -> list[Locomotion]:
    if not typed:
        return suitable(state, who, position_of(who))
    ways = ways_of(state, who)
    return [ways[choice(typed, ways, say("bash.map.way-of", who=who.name))]]


def _goals(play: Play, who: Character, to: Aim, way: Locomotion, *, is_group: bool) -> list[Goal]:
    """The best first. Someone who is aloft keeps their height unless another is given."""
    state, start, terrain = play.state, position_of(who), terrain_of(play.state)
    if isinstance(to, str):
        target = position_of(play.character(to))
        return [approach(state, who, target, reach_of(state, who), alone=alone) for alone in (True, False)]
    end = on_the_ground(terrain, to, start.size)
    if len(to) == 2 and way.mode in ("fly", "swing") and start.z > terrain.ground(start):
        end = end._replace(z=max(start.z, end.z))
    if is_group:
        end = free_near(terrain, end, occupied(state, [who]))
    if not terrain.fits(end):
        play.forbid(who, "map.in-a-wall", square=square_text(end))
    return [Goal(end)]


def _held_back(state: GameState, who: Character, *, teleports: bool) -> Message | None:
    driver, lost = helm(state, who), who.effects.get(fights.PANEL_LOST)
    if not standing(who) or not standing(driver):
        return say("bash.map.is-down")
    if lost and on_own_panel(state, who) and in_its_panel(state, who, lost):
        return say("bash.conditions.lost-panel")
    if teleports:
        return None
    if FALLING in who.effects:
        return say("bash.map.is-falling")
    return say("bash.map.in-a-field") if SHIELDED in who.effects and not _under_a_dome(state, who) else None


def _under_a_dome(state: GameState, who: Character) -> bool:
    """Its fence then says where they can go."""
    return any(
        zone.fence and position_of(who)[:2] in zone.cells for each in state.characters.values() for zone in each.zones
    )


def _burden(play: Play, who: Character) -> tuple[list[Character], int]:
    """Those whom they hold bodily, and how many times slower that makes them."""
    state = play.state
    burden = [each for each in held_in(state, who) if each.position and is_held_bodily(each)]
    slowness = CARRIES.get(state, who)
    if not slowness and (struggling := next(filter(standing, burden), None)):
        play.forbid(who, "bash.map.holding", say("bash.map.carry-or-release", who=who.name, held=struggling.name))
    return burden, slowness or 1


def _beside(state: GameState, carried: Position, start: Position, end: Position) -> Position:
    """On the same side of their carrier as before, unless a wall or a drop is there."""
    terrain = terrain_of(state)
    same_side = carried._replace(x=carried.x + end.x - start.x, y=carried.y + end.y - start.y, z=end.z)
    is_safe = terrain.fits(same_side) and terrain.ground(same_side) == terrain.ground(end)
    return same_side if is_safe and view(terrain, end, same_side) == "clear" else end._replace(size=carried.size)


def _best(state: GameState, who: Character, goal: Goal, ways: Sequence[Locomotion]) -> Plan | None:
    """One move if any way does it in one; else two; else top speed."""
    start, usual = position_of(who), [way for way in ways if not is_last_resort(way) or len(ways) == 1]
    if plan := in_one_move(state, who, goal, usual):
        return plan
    for way in usual:
        spare = allowance(state, who, way)
        most = spare.one_move if way.mode == "teleport" else max(spare.whole_panel, spare.top_speed)
        path = route(state, who, way, start, goal, most) if most > spare.one_move else None
        if path and (path.squares <= spare.whole_panel or _is_straight(state, path)):
            return way, path
    for way in [way for way in ways if way not in usual]:
        path = route(state, who, way, start, goal, allowance(state, who, way).whole_panel)
        if path and any(step.z != start.z for step in (*path.steps, goal.target)):
            return way, path
    return None


def _is_straight(state: GameState, path: Path) -> bool:
    start, end = path.steps[0], path.steps[-1]
    level = start._replace(z=max(start.z, end.z))
    across = max(abs(end.x - start.x), abs(end.y - start.y))
    return pushed(terrain_of(state), level, heading(start, end), across).beyond is None


def _part_way(state: GameState, who: Character, goals: Sequence[Goal], ways: Sequence[Locomotion]) -> Plan | None:
    """The whole way if one move does it. Otherwise along the shortest path, by the fastest way that keeps to one."""
    start, usual = position_of(who), [way for way in ways if not is_last_resort(way) or len(ways) == 1]
    if plan := in_one_move(state, who, goals[0], usual):
        return plan
    steady = [way for way in usual if way.mode not in ("teleport", "glide")]
    if not steady:
        return None
    way, most = furthest(state, who, steady)
    solid, target = terrain_of(state), goals[0].target
    on_foot = None if way.mode in ALOFT else footing(solid, start)
    goal = goals[-1] if start.z == target.z else replace(goals[-1], accepts=None)
    whole = shortest(terrain_for(state, who, way), start, goal, alternating(state), may_enter=on_foot)
    if whole is None:
        return None
    taken, rise = occupied(state, [who]), max(-most, min(most, target.z - start.z)) if way.mode in ALOFT else 0
    for place, squares in reversed(list(enumerate(lengths_along(whole, alternating(state))))):
        end = whole.steps[place]._replace(z=max(start.z + rise, solid.ground(whole.steps[place])))
        if squares <= most and end != start and solid.fits(end) and (end.z or taken.isdisjoint(cells_of(end))):
            return way, Path((*whole.steps[: max(1, place)], end), max(squares, abs(end.z - start.z)))
    return None


def _beyond_the_rules(play: Play, who: Character, goal: Goal, ways: Sequence[Locomotion], command: Move) -> Plan:
    """Refused, unless it is forced, or was played before the past changed."""
    state, start = play.state, position_of(who)
    ways = sorted(ways, key=lambda way: (is_last_resort(way), -allowance(state, who, way).whole_panel))
    found = ((way, route(state, who, way, start, goal, inf)) for way in ways)
    way, path = next(((way, path) for way, path in found if path), (ways[0], None))
    if path is None:
        play.forbid(who, "bash.map.no-way", door_hint(state, who, goal.target))
        end = goal.target._replace(size=start.size)
        return way, Path((start, end), apart(state, start, end))
    spare = allowance(state, who, way)
    most = spare.one_move if way.mode == "teleport" else spare.whole_panel
    if not way.squares:
        why = say("bash.map.cannot-move")
    elif not most:
        why = say("bash.map.no-move-left", attacked=bool(ATTACKS.get(state, helm(state, who))))
    else:
        mode = say(f"bash.map.mode/{way.mode}")
        why = say("bash.map.too-far", most=most, mode=mode, squares=path.squares, more=bool(MOVES.get(state, who)))
    if play.again and not play.command.force:
        play.notices_again.append(say("bash.map.kept", who=who.name, square=square_text(path.steps[-1]), why=why))
    else:
        hint = say("bash.map.go-part-way", fighting=bool(state.fight)) if most and not command.part_way else ""
        play.forbid(who, why, hint and (door_hint(state, who, goal.target, most + (goal.within or 0)) or hint))
    return way, path


def door_hint(state: GameState, who: Character, target: Position, most: int = 0) -> Wording:
    """Names the first closed door on the way, if only closed doors keep them from walking there, or within `most`."""
    terrain, goal = terrain_of(state), Goal(target, 0)
    start = position_of(who)._replace(z=max(position_of(who).z, target.z))
    if not any(wall.door for wall in terrain.walls):
        return ""
    around = shortest(terrain, start, goal, alternating(state))
    if around and around.squares <= most:
        return ""
    path = shortest(without_doors(terrain), start, goal, alternating(state), most if around else inf)
    for step, following in pairwise(path.steps if path else ()):
        for number, _ in terrain.in_the_way(step, following):
            return say("bash.map.door-closed", square=square_text(middle_of(terrain.walls[number])))
    return ""


def switch_on_for(play: Play, who: Character, way: Locomotion) -> bool:
    """Moving by a power switches it on, at its usual cost. False if it fails to work."""
    held = held_by(play.state, who).get(way.power)
    if held and not held.on and SWITCHED in held.qualities and not (play.again and not standing(who)):
        perform(play, prepare(play.state, who, way.power, hostile=False))
        return f"{SWITCHED}:{way.power}" in who.effects or not held.power.limitations
    return True
