"""Suggesting the `move` that would bring an out-of-reach attack into range."""

from longbox.engine.games.bash.combat.distances import reach_of
from longbox.engine.games.bash.rules.map.allowance import LEFT, MOVES, allowance
from longbox.engine.games.bash.rules.map.moving import approach, door_hint, in_one_move
from longbox.engine.games.bash.rules.map.scale import apart
from longbox.engine.games.bash.rules.map.situation import Situation, range_for
from longbox.engine.games.bash.rules.map.ways_of_moving import is_last_resort, suitable
from longbox.engine.games.bash.traits.questions import Act
from longbox.engine.maps.squares import position_of, square_text
from longbox.engine.mechanics.stored_commands import Attack, Use
from longbox.engine.toolkit import Wording, say


def offer(act: Act, command: Attack | Use, situation: Situation) -> Wording:
    """The one move that would bring it within range, and leave the panel its attack."""
    state, who, point = act.state, act.who, situation.unreached
    if point is None or len(situation.objections) > 1:
        return ""
    start, most = position_of(who), range_for(act, "", 0)
    within = apart(state, start, point) if most is None else most
    ways = [way for way in suitable(state, who, start) if not is_last_resort(way)]
    ways = [way for way in ways if way.mode != "teleport" or within <= reach_of(state, who)]
    plan = in_one_move(state, who, approach(state, who, point, within), ways)
    target = next((each.name for each in act.targets if each.position == point), "")
    is_group = isinstance(command, Attack) and len(command.who) > 1 and bool(who.group)
    name = who.group if is_group else who.name
    if plan is None:
        one_move = max((allowance(state, who, way).one_move for way in ways), default=0)
        if door := door_hint(state, who, point, one_move + within):
            return door
        return say("bash.map.offer/part-way", who=name, target=target) if target and one_move else ""
    if MOVES.get(state, who) and plan[1].squares > LEFT.of(MOVES.get(state, who), plan[0].mode).get(state, who):
        return ""  # a second move would leave no attack
    if target and (is_group or within == reach_of(state, who)):
        return say("bash.map.offer/beside", who=name, target=target, squares=plan[1].squares)
    return say("bash.map.offer/square", who=who.name, square=square_text(plan[1].steps[-1]), squares=plan[1].squares)
