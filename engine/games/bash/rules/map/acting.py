"""`attack` and `use` on a map: measuring first, choosing who in a group can reach, then the usual procedure."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from msgspec.structs import replace

from longbox.engine.games.bash.combat import attacks, use_power
from longbox.engine.games.bash.combat.means import HELPFUL, prepare
from longbox.engine.games.bash.rules.map.aiming import is_field, is_field_wall
from longbox.engine.games.bash.rules.map.allowance import MOVES, ROOTED
from longbox.engine.games.bash.rules.map.scale import check_map, has_map
from longbox.engine.games.bash.rules.map.situation import MEASURED, UPRIGHT, Situation, out_of_reach, situation_of
from longbox.engine.games.bash.sides import is_minion
from longbox.engine.games.bash.traits.gather import SWITCHED, held_by, traits_of
from longbox.engine.games.bash.traits.questions import Act
from longbox.engine.games.bash.traits.tags import Tag
from longbox.engine.maps.areas import Area
from longbox.engine.maps.squares import position_of
from longbox.engine.mechanics.effects import standing
from longbox.engine.mechanics.stored_commands import Attack, Use
from longbox.engine.toolkit import Character, GameState, Play, Refusal, Wording, say
from longbox.events.refusal import Forbidden

LASTING = ("damage-field", "lingering")
C = TypeVar("C", bound=Attack | Use)


def act(play: Play, command: Attack | Use) -> None:
    state = play.state
    if not _is_mapped(state, command):
        _play_out(play, command)
    elif isinstance(command, Attack) and command.aim and Tag.SLAM in (prepared := _prepared(state, command)).means.tags:
        from longbox.engine.games.bash.rules.map.bowling import bowl

        bowl(play, command, prepared)
    elif isinstance(command, Attack):
        for each in _fronts(state, command, play.notices):
            _measure_and_play(play, each)
    elif not (command.aim and _sends(play, command)):
        _measure_and_play(play, command)


def measured(state: GameState, command: Attack) -> list[Attack]:
    """Refused where the real attack would be."""
    if not _is_mapped(state, command):
        return [command]
    found: list[Attack] = []
    for each in _fronts(state, command, []):
        prepared = _prepared(state, each)
        situation = (
            situation_of(prepared, each.using, each.aim) if prepared.who.position else Situation(prepared.targets)
        )
        if situation.objections and not command.force:
            raise Forbidden(prepared.who.name, situation.objections[0], _offer(prepared, each, situation))
        _check_catch(prepared, situation)
        found.append(_filled_in(prepared, each, situation))
    return found


def area(state: GameState, command: Attack) -> tuple[Area, Sequence[Character]]:
    check_map(state)
    held = held_by(state, state.characters[command.who[0]]).get(command.using)
    is_helpful = held is not None and "attack" not in held.qualities
    prepared = _prepared(state, Use(command.who[0], command.using) if is_helpful else command)
    if found := situation_of(prepared, command.using, command.aim).aimed:
        return found.area, found.caught
    raise Refusal("bash.map.needs-aim" if prepared.means.area else "bash.map.nothing-to-aim", means=prepared.means.name)


def _is_mapped(state: GameState, command: Attack | Use) -> bool:
    if command.aim:
        check_map(state)
    return has_map(state) and MEASURED not in command.tactics and not (isinstance(command, Use) and command.off)


def _play_out(play: Play, command: Attack | Use) -> None:
    attacks.attack(play, command) if isinstance(command, Attack) else use_power.use(play, command)


def _prepared(state: GameState, command: Attack | Use) -> Act:
    targets = [state.characters[who] for who in command.targets]
    if isinstance(command, Attack):
        prepared = prepare(state, state.characters[command.who[0]], command.using, targets, command.tactics)
        return replace(prepared, targets=tuple(targets))  # whoever takes the hit is not who was aimed at
    who = state.characters[command.who]
    held = held_by(state, who).get(command.power)
    hostile = held is not None and "attack" in held.qualities and (bool(targets) or SWITCHED not in held.qualities)
    return prepare(state, who, command.power, targets, command.tactics, hostile=hostile)


def _measure_and_play(play: Play, command: Attack | Use) -> None:
    prepared, using = _prepared(play.state, command), command.using if isinstance(command, Attack) else command.power
    who = prepared.who
    if not who.position and not command.aim:
        _play_out(play, command)
        return
    situation, before = situation_of(prepared, using, command.aim), len(play.events)
    for why in situation.objections if standing(who) else ():  # the procedure has a plainer reason for the fallen
        play.forbid(who, why, _offer(prepared, command, situation) if play.is_heard and not play.command.force else "")
    play.notices += situation.notices
    _check_catch(prepared, situation)
    if fastball := situation.fastball:
        from longbox.engine.games.bash.rules.map.unseen_fields import throw

        play.tell(fastball.thrower, "bash.slams.alley-oop", who, squares=fastball.squares)
        throw(play, who, fastball.landing)
    _play_out(play, _filled_in(prepared, command, situation))
    if who.id in play.state.characters:
        if situation.aimed and (is_field(prepared) or any(map(prepared.means.traits.has, LASTING))):
            from longbox.engine.games.bash.rules.map.zones import leave_zone

            leave_zone(play, prepared, situation.aimed, play.events[before:])
        if play.state.fight and _bars_moving(prepared):
            ROOTED.set(play, who)


def _check_catch(act: Act, situation: Situation) -> None:
    if situation.aimed and not (situation.targets or Tag.UNTARGETED in act.means.tags or is_field_wall(act)):
        raise Refusal("bash.map.catches-nobody", means=act.means.name)


def _filled_in(act: Act, command: C, situation: Situation) -> C:
    """Minions who can settle it by a duel are left to, as any option would rule that out."""
    options = situation.options(command.tactics)
    if situation.aimed and is_field_wall(act):
        options[UPRIGHT] = ""
    if all(map(is_minion, (act.who, *situation.targets))) and not (command.tactics or act.power or act.means.area):
        options = options if situation.covered or situation.objections else {}
    typed = command.targets if situation.targets == act.targets else tuple(who.id for who in situation.targets)
    return replace(command, targets=typed, aim=(), tactics=options)


def _bars_moving(act: Act) -> bool:
    twice = "attacks" in act.tactics and Tag.RANGED in act.means.tags and act.means.item
    return act.means.traits.has("immobile") or bool(twice and traits_of(act.state, act.who).has("double-taps"))


def _fronts(state: GameState, command: Attack, notices: list[Wording]) -> Iterator[Attack]:
    """A group attacks with those who can reach, each at whichever target in reach has the fewest on them."""
    attackers = [state.characters[who] for who in command.who]
    targets = [state.characters[who] for who in command.targets]
    everyone_placed = all(who.position for who in (*attackers, *targets))
    if len(attackers) == 1 or not everyone_placed or "range" in command.tactics or _prepared(state, command).means.area:
        yield command
        return
    crowds: dict[str, list[str]] = {target.id: [] for target in targets}
    for who in attackers:
        prepared = _prepared(state, replace(command, who=(who.id,)))
        near = [each.id for each in targets if not out_of_reach(prepared, command.using, position_of(each))]
        if near and MOVES.get(state, who) < 2:
            crowds[min(near, key=lambda target: len(crowds[target]))].append(who.id)
    idle = tuple(who.name for who in attackers if not any(who.id in crowd for crowd in crowds.values()))
    if len(idle) == len(attackers) or (idle and command.force):
        yield command
        return
    if idle:
        notices.append(say("bash.map.left-out", names=idle))
    for target, crowd in crowds.items():
        if crowd and all(who in state.characters for who in (target, *crowd)):
            yield replace(command, who=tuple(crowd), targets=(target,))


def _offer(act: Act, command: Attack | Use, situation: Situation) -> Wording:
    from longbox.engine.games.bash.rules.map.offers import offer

    return offer(act, command, situation)


def _sends(play: Play, command: Use) -> bool:
    """False, with nothing done, unless its aim is where someone is to go."""
    prepared = _prepared(play.state, command)
    traits = prepared.means.traits
    if traits.has("telekinesis") and (command.targets or not prepared.means.area):
        from longbox.engine.games.bash.rules.map.hauling import haul

        haul(play, command, prepared)
    elif HELPFUL in prepared.means.tags and traits.has("gateway"):
        from longbox.engine.games.bash.rules.map.gateways import open_gateway

        open_gateway(play, command, prepared)
    elif HELPFUL in prepared.means.tags and any(map(traits.has, ("teleportation", "alley-oop"))):
        from longbox.engine.games.bash.rules.map.sending import send

        send(play, command, prepared)
    else:
        return False
    return True
