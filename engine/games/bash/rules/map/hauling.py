"""Moving someone by Telekinesis, to where it is aimed."""

from msgspec.structs import replace

from longbox.engine.games.bash import RULEBOOK
from longbox.engine.games.bash.combat import use_power
from longbox.engine.games.bash.rules.combat.holds import holder_of, is_held_bodily
from longbox.engine.games.bash.rules.map.aiming import point_of
from longbox.engine.games.bash.rules.map.allowance import CARRIES
from longbox.engine.games.bash.rules.map.scale import alternating, apart
from longbox.engine.games.bash.rules.map.situation import out_of_reach
from longbox.engine.games.bash.rules.map.unseen_fields import cut_short, tell_if_stopped
from longbox.engine.games.bash.traits.gather import stat
from longbox.engine.games.bash.traits.occupants import ABOARD, is_thing, tied_to
from longbox.engine.games.bash.traits.questions import Act
from longbox.engine.maps.paths import Goal, Path, shortest, turns
from longbox.engine.maps.placing import free_near, occupied
from longbox.engine.maps.squares import position_of, square_text
from longbox.engine.maps.terrain import terrain_of
from longbox.engine.mechanics.effects import standing
from longbox.engine.mechanics.roles import are_friends
from longbox.engine.mechanics.stored_commands import Use
from longbox.engine.mechanics.tallies import Tally
from longbox.engine.toolkit import Character, GameState, Play, Refusal, say
from longbox.events.places import Position
from longbox.events.vocabulary import Happened, Placed

HAULED = Tally("squares moved by telekinesis", "panel")


def haul(play: Play, command: Use, act: Act) -> None:
    """Mind x2 squares a panel, round walls or over them, with both ends in range and in sight."""
    state, who, terrain = play.state, act.who, terrain_of(play.state)
    if len(act.targets) != 1 or who in act.targets:
        raise Refusal("bash.map.one-load", means=act.means.name)
    load = act.targets[0]
    if (vehicle := tied_to(state, load, ABOARD)) and vehicle.position:
        raise Refusal("bash.map.passenger", who=load.name, vehicle=vehicle.name)
    start = position_of(load)
    end = point_of(state, command.aim[0])._replace(size=start.size)
    if isinstance(command.aim[0], str):
        end = free_near(terrain, end, occupied(state, [load]))
    if not terrain.fits(end):
        play.forbid(load, "map.in-a-wall", square=square_text(end))
    if why := out_of_reach(act, command.power, start) or out_of_reach(act, command.power, end):
        play.forbid(who, why)
    speed = RULEBOOK.values(state, "telekinesis")["a_mind"] * stat(state, who, "mind")
    left = max(0, speed // _slowness(play, who, load) - HAULED.get(state, who))
    if (path := _path(state, start, end, left)) is None:
        play.forbid(who, "bash.map.hauled-too-far", load=load.name, most=left)
        path = Path((start, end), apart(state, start, end))
    farthest, before = max(apart(state, position_of(who), each) for each in (start, end)), len(play.events)
    use_power.use(play, replace(command, targets=(), aim=(), tactics={"range": str(farthest)} | command.tactics))
    if any(type(event) is Happened and event.what == "used" for event in play.events[before:]):
        taken = cut_short(state, path, lands=False)
        HAULED.add(play, who, taken.squares if state.fight else 0)
        if taken == path or taken.steps[1:]:
            end = end if taken == path else taken.steps[-1]
            play.emit(Placed(load.id, end, "carried", squares=taken.squares, path=turns(taken.steps)))
        tell_if_stopped(play, load, path)


def _slowness(play: Play, who: Character, load: Character) -> int:
    """A foe who can struggle has to be in its grip, and to have lost the contest to carry them."""
    if are_friends(who, load) or is_thing(load) or not standing(load):
        return 1
    if holder_of(play.state, load) is not who or is_held_bodily(load):
        play.forbid(who, "bash.map.no-grip", say("bash.map.grip-first", who=who.name, held=load.name), load=load.name)
    elif not CARRIES.get(play.state, who):
        play.forbid(who, "bash.map.holding", say("bash.map.carry-or-release", who=who.name, held=load.name))
    return CARRIES.get(play.state, who) or 1


def _path(state: GameState, start: Position, end: Position, most: int) -> Path | None:
    """As for a flight, it costs its length or its rising and dropping, whichever is more."""
    terrain, lowest, found = terrain_of(state), max(start.z, end.z), list[Path]()
    for height in (lowest, *(each for each in terrain.index.heights if each > lowest)):
        vertical = 2 * height - start.z - end.z
        if vertical > most:
            break
        if path := shortest(terrain, start._replace(z=height), Goal(end._replace(z=height)), alternating(state), most):
            found.append(Path(path.steps, max(path.squares, vertical)))
    return min(found, key=lambda path: path.squares, default=None)
