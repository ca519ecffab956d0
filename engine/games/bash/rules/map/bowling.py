"""A Body Slam that is aimed at a square: a charge in a straight line, through every minion on the way."""

from msgspec.structs import replace

from longbox.engine.games.bash.combat import attacks
from longbox.engine.games.bash.rules.map.aiming import point_of
from longbox.engine.games.bash.rules.map.allowance import furthest
from longbox.engine.games.bash.rules.map.moving import go, switch_on_for
from longbox.engine.games.bash.rules.map.scale import alternating, apart, placed
from longbox.engine.games.bash.rules.map.ways_of_moving import direct
from longbox.engine.games.bash.sides import is_minion
from longbox.engine.games.bash.traits.questions import Act
from longbox.engine.maps.distance import heading
from longbox.engine.maps.paths import Path
from longbox.engine.maps.pushes import pushed
from longbox.engine.maps.squares import position_of
from longbox.engine.maps.terrain import terrain_of
from longbox.engine.mechanics.effects import standing
from longbox.engine.mechanics.roles import are_friends
from longbox.engine.mechanics.stored_commands import Attack
from longbox.engine.toolkit import Play, Refusal
from longbox.events.vocabulary import Damaged, Placed


def bowl(play: Play, command: Attack, act: Act) -> None:
    """The charge is the panel's move. One who stands firm and wins stops it there."""
    state, who, start = play.state, act.who, position_of(act.who)
    end = point_of(state, command.aim[-1])._replace(z=start.z)
    if command.targets or len(command.who) > 1:
        raise Refusal("bash.map.aim-or-targets")
    squares = apart(state, start._replace(size=1), end._replace(size=1))
    run = pushed(terrain_of(state), start, heading(start, end), squares, alternating(state))
    way, most = furthest(state, who, direct(state, who, start))
    if run.beyond or squares > most:
        play.forbid(who, "bash.map.no-run", squares=squares)
    pins = [
        (each, at) for each, at in placed(state) if is_minion(each) and standing(each) and not are_friends(who, each)
    ]
    met = {each.id: step for step in reversed(run.steps[1:]) for each, at in pins if not apart(state, step, at)}
    if not met:
        raise Refusal("bash.map.catches-nobody", means=act.means.name)
    if not switch_on_for(play, who, way):
        return
    before = len(play.events)
    taken = go(play, who, way, Path(run.steps, squares))
    in_order = sorted((each for each in met if met[each] in taken.steps), key=lambda each: run.steps.index(met[each]))
    options = {"moved": str(taken.squares if way.momentum else 1), "from": f"{start.x},{start.y}"} | command.tactics
    if in_order and standing(who):
        attacks.attack(play, replace(command, targets=tuple(in_order), aim=(), tactics=options))
    hurt_by = (event.by for event in play.events[before:] if type(event) is Damaged and event.who == who.id)
    if (stopper := next((each for each in hurt_by if each in met), None)) and "brace" in options:
        play.emit(Placed(who.id, met[stopper]))
